// Where a fork came from, and what was changed in it.

import type { JSX } from "preact";
import { linkTo } from "../route";
import { Section } from "../ui/controls";
import { pretty } from "../ui/files";
import type { Session } from "../world/session";
import { clock, counted } from "../world/words";

export function Origin({ session: { world, parent } }: { session: Session }): JSX.Element | null {
  if (!world.parent) return null;
  const { id, tick, rules, seed } = world.parent;
  return (
    <Section title="Forked">
      <p>
        From {parent ? <a href={linkTo({ world: id, tick })}>{parent.name || id}</a> : `the world ${id}`} at{" "}
        {clock(tick)}, tick {counted(tick)}
        {seed !== undefined && `, on seed ${seed}`}
        {rules ? ", with these rules changed:" : "."}
      </p>
      {rules && <pre class="code blurb">{pretty(rules)}</pre>}
    </Section>
  );
}
