// The server's worlds, to search, rename and return to.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Client, Game, World } from "undercroft-client";
import { linkTo } from "../route";
import { Button, SymbolButton } from "../ui/button";
import { Section } from "../ui/controls";
import { DeleteDialog, Dialog, Form } from "../ui/dialog";
import { Loaded, useFetched } from "../ui/fetched";
import { NameField } from "../ui/name-field";
import { clock, dated, OUTCOMES, waveOf } from "../world/words";
import { WorldThumbnail } from "./thumbnail";
import { byInterest } from "./visits";

const REFRESH_MS = 3000;

/** Outlasts the screen, so that the list is as it was left on coming back. */
let lastView = { search: "", shown: 6 };

function progressOf({ running, outcome, tick }: World): string {
  return `${outcome !== "undecided" ? OUTCOMES[outcome] : running ? "Running" : "Paused"} · ${clock(tick)}`;
}

function originOf({ id, created, parent }: World): string {
  const fork = parent && `fork of ${parent.id} at ${clock(parent.tick)}${parent.rules ? ", patched" : ""}`;
  return [created && dated(created), id, fork].filter(Boolean).join(" · ");
}

function RenameDialog({ client, world, onClose }: { client: Client; world: World; onClose(): void }): JSX.Element {
  const [name, setName] = useState(world.name);
  return (
    <Dialog title="Rename this world" onClose={onClose}>
      <Form action="Rename" onSubmit={() => client.world(world.id).setPace({ name }).then(onClose)}>
        <NameField name={name} onInput={setName} />
      </Form>
    </Dialog>
  );
}

function Row({ client, world, onChange }: { client: Client; world: World; onChange(): void }): JSX.Element {
  const [dialog, setDialog] = useState<"delete" | "rename" | null>(null);
  const [game, setGame] = useState<Game | null>(null);
  const { id, name } = world;
  const close = (): void => {
    setDialog(null);
    onChange();
  };
  return (
    <li class="plate row">
      <WorldThumbnail client={client} world={world} onSeen={setGame} />
      <div class="grow">
        <a class="clipped" title={name} href={linkTo({ world: id })}>
          {name || id}
        </a>
        <p>
          {progressOf(world)}
          {game && game.wave > 0 && ` · wave ${waveOf(game.wave, game)}`}
        </p>
        <p class="muted">{originOf(world)}</p>
      </div>
      <div class="stack">
        <SymbolButton symbol="pencil" label={`Rename world ${id}`} onClick={() => setDialog("rename")} />
        <SymbolButton symbol="close" label={`Delete world ${id}`} onClick={() => setDialog("delete")} />
      </div>
      {dialog === "rename" && <RenameDialog client={client} world={world} onClose={close} />}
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
    words.every((word) => `${world.name} ${progressOf(world)} ${originOf(world)}`.toLowerCase().includes(word));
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
