// A lesson's strip above the map: its goal, its par, and the hints that it has said so far.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../ui/button";
import { failureOf, useFetched } from "../ui/fetched";
import { eventsUpTo, type Stretch } from "../world/history";
import { clock } from "../world/words";
import type { KeeperProps } from "./hud";

const MOST_HINTS = 50;

function Hints({ hints }: { hints: string[] }): JSX.Element {
  const [back, setBack] = useState(0);
  return (
    <div class="row hint">
      <p class="grow" role="status">
        {hints.at(-1 - back)}
      </p>
      {hints.length > 1 && (
        <Button repeats label="The hint before" onClick={() => setBack((back + 1) % hints.length)}>
          {`${hints.length - back}/${hints.length}`}
        </Button>
      )}
    </div>
  );
}

export function Lesson({
  keeper: { session },
  scene: { tick, game },
  par,
}: KeeperProps & { par: number }): JSX.Element {
  const { api, recent } = session;
  const ask = (): Promise<Stretch> => eventsUpTo(api, recent.since, MOST_HINTS, { types: ["say"] });
  const { value: earlier, error } = useFetched(ask, "hints", { refresh: recent.revision });
  const later = recent.events.filter((event) => event.type === "say" && event.tick > (earlier?.to ?? -1));
  const hints = [...(earlier?.events ?? []), ...later].flatMap((event) =>
    event.tick <= tick ? (event.text ?? []) : [],
  );
  return (
    <section class="brief" aria-label="The lesson">
      <p>
        <b>Goal</b> {session.description}{" "}
        <span class={tick > par && game.outcome === "undecided" ? "badge warning" : "badge"}>Par {clock(par)}</span>
      </p>
      {error ? (
        <p class="mistake">{failureOf(error)}</p>
      ) : (
        hints.length > 0 && <Hints key={hints.length} hints={hints} />
      )}
    </section>
  );
}
