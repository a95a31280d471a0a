// What happened up to the tick on screen, newest first, a page at a time.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { WorldEvent } from "undercroft-client";
import type { KeeperProps } from "../dungeon/hud";
import type { Keeper } from "../dungeon/keeper";
import { Icon, Portrait } from "../ui/art";
import { Button } from "../ui/button";
import { type Fetched, Loaded, useFetched } from "../ui/fetched";
import { eventsUpTo, type Stretch } from "../world/history";
import type { Session } from "../world/session";
import { clock, counted, ENDINGS, TOPICS, type Topic, tell, topicOf, typesOf } from "../world/words";

const PAGE_ROWS = 80;
/** A page ends with a whole tick, unless that tick alone has more events than this. */
const MOST_ROWS = 400;

/** The events that lead up to a tick, or to the present: the stream's as far back as they go, and then the server's. */
function useEvents(session: Session, types: string[], upTo: number | undefined): Fetched<Stretch> {
  const { recent } = session;
  const streamed = upTo === undefined ? recent.events.filter(({ type }) => types.includes(type)) : [];
  const to = upTo ?? recent.since;
  const suffices = streamed.length >= PAGE_ROWS || types.length === 0;
  const { value, error } = useFetched(
    () => eventsUpTo(session.api, to, PAGE_ROWS, { types }),
    suffices ? null : `${types} ${upTo === undefined}`,
    { refresh: upTo ?? recent.revision, restMs: 300 },
  );
  if (suffices) return { value: { from: types.length > 0 ? to + 1 : 0, to, events: streamed } };
  // While the next answer is on its way, the last one's rows may stand, but for those of later ticks.
  const events = (value?.events ?? []).filter(({ tick }) => tick <= to).concat(streamed);
  const isKnown = value && (value.to === to || events.length > 0);
  return { value: isKnown ? { ...value, events } : undefined, error };
}

function lastPageOf(stretch: Stretch): Stretch {
  const from = stretch.events.at(-PAGE_ROWS)?.tick;
  return from === undefined ? stretch : { ...stretch, from, events: stretch.events.filter(({ tick }) => tick >= from) };
}

/** One who dies or leaves is shown a tick before, while he is still there. */
function goToEvent(keeper: Keeper, { tick, type, id, x, y }: WorldEvent): void {
  keeper.session.lookBack(ENDINGS.includes(type) ? tick - 1 : tick);
  keeper.visit(id, x === undefined || y === undefined ? undefined : { x, y });
}

function Rows({ keeper, scene, page: { events, from } }: KeeperProps & { page: Stretch }): JSX.Element {
  return (
    <>
      {events.length === 0 && <p class="muted">Nothing of these kinds since {from > 0 ? clock(from) : "the start"}.</p>}
      <ol class="entries" aria-label="Events">
        {events
          .slice(-MOST_ROWS)
          .toReversed()
          .map((event) => (
            <li key={event} class={topicOf(event) === "Story" ? "story" : ""}>
              <time title={`Tick ${event.tick}`}>{clock(event.tick)}</time>
              {event.species ? (
                <Portrait of={scene.lore.species(event.species)} scale={1} />
              ) : (
                <Icon name="flag" scale={1.5} />
              )}
              <button type="button" class="link" onClick={() => goToEvent(keeper, event)}>
                {tell(event)}
              </button>
            </li>
          ))}
      </ol>
      {events.length > MOST_ROWS && <p class="muted">Tick {counted(from)} has more events than fit here.</p>}
    </>
  );
}

export function LogPanel({ keeper, scene }: KeeperProps): JSX.Element {
  const { session } = keeper;
  const [hidden, setHidden] = useState<Topic[]>([]);
  /** The last tick of each older page that has been turned to. */
  const [turned, setTurned] = useState<number[]>([]);
  useLayoutEffect(() => setTurned([]), [session.sought, hidden]);
  const types = TOPICS.filter((topic) => !hidden.includes(topic)).flatMap(typesOf);
  const { value, error } = useEvents(session, types, turned.at(-1) ?? session.past?.scene.tick);
  const page = value && lastPageOf(value);
  const toggle = (topic: Topic): void =>
    setHidden(hidden.includes(topic) ? hidden.filter((each) => each !== topic) : [...hidden, topic]);
  return (
    <div class="stack">
      <div class="row wrap">
        {TOPICS.map((topic) => (
          <Button key={topic} pressed={!hidden.includes(topic)} onClick={() => toggle(topic)}>
            {topic}
          </Button>
        ))}
      </div>
      <div class="row">
        <Button repeats disabled={turned.length === 0} onClick={() => setTurned(turned.slice(0, -1))}>
          Newer
        </Button>
        <Button repeats disabled={!page?.from} onClick={() => page && setTurned([...turned, page.from - 1])}>
          Older
        </Button>
      </div>
      <Loaded from={{ value: page, error }} waiting="Reading the history…">
        {(rows) => <Rows keeper={keeper} scene={scene} page={rows} />}
      </Loaded>
    </div>
  );
}
