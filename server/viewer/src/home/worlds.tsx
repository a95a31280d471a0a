// The server's worlds, to search and to return to.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Client, World } from "undercroft-client";
import { linkTo } from "../route";
import { Button, SymbolButton } from "../ui/button";
import { Section } from "../ui/controls";
import { DeleteDialog } from "../ui/dialog";
import { Loaded, useFetched } from "../ui/fetched";
import { clock, OUTCOMES } from "../world/words";
import { WorldThumbnail } from "./thumbnail";
import { byInterest } from "./visits";

const REFRESH_MS = 3000;

/** Outlasts the screen, so that the list is as it was left on coming back. */
let lastView = { search: "", shown: 6 };

function factsOf({ id, running, outcome, tick }: World): string {
  return [outcome !== "undecided" ? OUTCOMES[outcome] : running ? "Running" : "Paused", clock(tick), id].join(" · ");
}

function Row({ client, world, onChange }: { client: Client; world: World; onChange(): void }): JSX.Element {
  const [dialog, setDialog] = useState<"delete" | null>(null);
  const { id, name } = world;
  const close = (): void => {
    setDialog(null);
    onChange();
  };
  return (
    <li class="plate row">
      <WorldThumbnail client={client} world={world} />
      <div class="grow">
        <a class="clipped" href={linkTo({ world: id })}>
          {name || id}
        </a>
        <p class="muted">{factsOf(world)}</p>
      </div>
      <SymbolButton symbol="close" label={`Delete world ${id}`} onClick={() => setDialog("delete")} />
      {dialog === "delete" && (
        <DeleteDialog what={`${name} (${id}), with its history`} run={client.world(id).delete} onClose={close} />
      )}
    </li>
  );
}

export function Worlds({ client }: { client: Client }): JSX.Element | null {
  const [beat, setBeat] = useState(0);
  const [view, setView] = useState(lastView);
  lastView = view;
  const listed = useFetched(client.worlds, "worlds", { refresh: beat });
  const refresh = (): void => setBeat((count) => count + 1);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || refresh(), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  if (!listed.error && !listed.value?.length) return null;

  const words = view.search.toLowerCase().split(/\s+/);
  const matches = (world: World): boolean =>
    words.every((word) => `${world.name} ${factsOf(world)}`.toLowerCase().includes(word));
  const list = (worlds: World[]): JSX.Element => (
    <>
      {worlds.length === 0 && <p class="muted">No world matches that.</p>}
      <ul class="worlds">
        {worlds.slice(0, view.shown).map((world) => (
          <Row key={world.id} client={client} world={world} onChange={refresh} />
        ))}
      </ul>
      {worlds.length > view.shown && (
        <p>
          <Button onClick={() => setView({ ...view, shown: view.shown * 10 })}>Show more of the {worlds.length}</Button>
        </p>
      )}
    </>
  );
  return (
    <Section title="Your worlds">
      <input
        type="search"
        aria-label="Search worlds"
        placeholder="Search"
        value={view.search}
        onInput={(event) => setView({ ...view, search: event.currentTarget.value })}
      />
      <Loaded from={listed} waiting="">
        {(worlds) => list(byInterest(worlds.filter(matches)))}
      </Loaded>
    </Section>
  );
}
