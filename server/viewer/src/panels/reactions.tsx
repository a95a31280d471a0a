// The reactions that have fired for a creature, each with what sets it off.

import type { JSX } from "preact";
import type { Inspection } from "undercroft-client";
import { Section } from "../ui/controls";
import type { Lore } from "../world/lore";
import type { Session } from "../world/session";
import { clock, plain, some, triggerOf } from "../world/words";

export function Reactions({
  session,
  lore,
  mind,
}: {
  session: Session;
  lore: Lore;
  mind: Inspection;
}): JSX.Element | null {
  if (mind.reactions.length === 0) return null;
  return (
    <Section title="Reactions">
      <ol class="entries">
        {mind.reactions.map(({ name, tick, count }) => {
          const reaction = lore.reactionOf(mind, name);
          return (
            <li key={name}>
              <time title={`Tick ${tick}`}>{clock(tick)}</time>
              <button type="button" class="link" onClick={() => session.lookBack(tick)}>
                <b>{plain(name)}</b> has fired {some(count, "time")}
                {reaction && <span class="muted">: {triggerOf(reaction)}</span>}
              </button>
            </li>
          );
        })}
      </ol>
    </Section>
  );
}
