// What has happened lately, newest first.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { WorldEvent } from "../client/types";
import type { KeeperProps } from "../dungeon/hud";
import { Icon, Portrait } from "../ui/art";
import { Button } from "../ui/controls";
import { useFetched } from "../ui/fetched";
import type { Session } from "../world/session";
import { clock, TICKS_PER_SECOND, TOLD_EVENTS, TOPICS, type Topic, tell, topicOf } from "../world/words";

const MOST_SHOWN = 80;
const LOOK_BACK_TICKS = 60 * TICKS_PER_SECOND;

/** The events that lead up to a tick. Pages come oldest first, so a busy world is asked for less time. */
async function eventsUpTo(session: Session, tick: number, span = LOOK_BACK_TICKS): Promise<WorldEvent[]> {
  const page = await session.api.events({ from: Math.max(0, tick - span), to: tick, types: TOLD_EVENTS, limit: 2000 });
  return page.next_cursor === null || span === 0 ? page.items : eventsUpTo(session, tick, Math.floor(span / 8));
}

export function LogPanel({ keeper, scene }: KeeperProps): JSX.Element {
  const { session } = keeper;
  const [hidden, setHidden] = useState<Topic[]>([]);
  const upTo = session.past ? scene.tick : session.log.since;
  const { value: earlier = [] } = useFetched(() => eventsUpTo(session, upTo), upTo, 300);
  const streamed = session.past ? [] : session.log.events;
  const firstStreamed = streamed[0]?.tick ?? upTo + 1;
  const events = earlier.filter(({ tick }) => tick <= upTo && tick < firstStreamed).concat(streamed);
  const shown = events.filter((event) => !hidden.includes(topicOf(event))).slice(-MOST_SHOWN);
  const toggle = (topic: Topic): void =>
    setHidden(hidden.includes(topic) ? hidden.filter((each) => each !== topic) : [...hidden, topic]);
  return (
    <div class="stack">
      <div class="row">
        {TOPICS.map((topic) => (
          <Button key={topic} pressed={!hidden.includes(topic)} onClick={() => toggle(topic)}>
            {topic}
          </Button>
        ))}
      </div>
      {shown.length === 0 && <p class="muted">Nothing has happened lately.</p>}
      <ol class="entries" aria-label="Events">
        {shown.toReversed().map((event) => (
          <li key={event} class={topicOf(event) === "Story" ? "story" : ""}>
            <time title={`Tick ${event.tick}`}>{clock(event.tick)}</time>
            {event.species ? (
              <Portrait of={scene.lore.species(event.species)} scale={1} />
            ) : (
              <Icon name="flag" scale={1.5} />
            )}
            <button
              type="button"
              class="link"
              onClick={() =>
                keeper.visit(event.id, event.x === undefined ? undefined : { x: event.x, y: event.y ?? 0 })
              }
            >
              {tell(event)}
            </button>
          </li>
        ))}
      </ol>
    </div>
  );
}
