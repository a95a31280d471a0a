// The first screen: scenarios to start, worlds and drafts to return to, and a place to drop a file.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Client, ScenarioEntry } from "undercroft-client";
import { editFile, playFile } from "../dropped";
import { playScenario } from "../dungeon/start";
import { linkTo } from "../route";
import { useAction } from "../ui/action";
import { Icon } from "../ui/art";
import { Button, SymbolButton } from "../ui/button";
import { Section } from "../ui/controls";
import { DeleteDialog, type Deletion } from "../ui/dialog";
import { DropTarget, FileButton } from "../ui/drop";
import { useFetched } from "../ui/fetched";
import { Notice, useTitle } from "../ui/notice";
import { Banner } from "./banner";
import { Drafts } from "./drafts";
import { ScenarioThumbnail } from "./thumbnail";
import { Worlds } from "./worlds";

const FEATURED = ["first-raid", "campaign", "garden"];

function inShowingOrder(scenarios: ScenarioEntry[]): ScenarioEntry[] {
  const rank = ({ name }: ScenarioEntry): number =>
    FEATURED.includes(name) ? FEATURED.indexOf(name) : FEATURED.length;
  return scenarios.toSorted((a, b) => rank(a) - rank(b));
}

interface CardProps {
  client: Client;
  entry: ScenarioEntry;
  onDelete(deletion: Deletion): void;
}

function ScenarioCard({ client, entry, onDelete }: CardProps): JSX.Element {
  const { name, description } = entry;
  const title = entry.title || name;
  const [play] = useAction(() => playScenario(client, { name }));
  return (
    <li class="card plate" aria-label={title}>
      <button type="button" class="thumbnail" tabIndex={-1} aria-hidden="true" onClick={play}>
        <ScenarioThumbnail client={client} name={name} />
      </button>
      <div class="stack">
        <h2>{title}</h2>
        <p class="muted">{description}</p>
      </div>
      <div class="row">
        <Button look="primary" onClick={play}>
          Play
        </Button>
        <a class="button" href={linkTo({ edit: name })}>
          Edit
        </a>
        <span class="grow" />
        {!entry.built_in && (
          <SymbolButton
            symbol="close"
            label={`Delete ${title}`}
            onClick={() => onDelete({ what: title, run: () => client.deleteScenario(name) })}
          />
        )}
      </div>
    </li>
  );
}

export function HomeScreen({ client }: { client: Client }): JSX.Element {
  const [deletion, setDeletion] = useState<Deletion | null>(null);
  const { value: scenarios, error } = useFetched(client.scenarios, "scenarios", { refresh: deletion });
  useTitle("");
  if (!scenarios) return <Notice error={error} />;

  const builtIn = inShowingOrder(scenarios.filter((entry) => entry.built_in));
  const saved = scenarios.filter((entry) => !entry.built_in);
  const cards = (title: string, entries: ScenarioEntry[]): JSX.Element | false =>
    entries.length > 0 && (
      <Section title={title}>
        <ul class="cards">
          {entries.map((entry) => (
            <ScenarioCard key={entry.name} client={client} entry={entry} onDelete={setDeletion} />
          ))}
        </ul>
      </Section>
    );
  return (
    <main class="home">
      <Banner>
        <div class="row wrap">
          <Button look="primary large" onClick={() => playScenario(client, { name: "first-raid" })}>
            <Icon name="swords" /> Watch a raid
          </Button>
          <Button look="large" onClick={() => playScenario(client, { name: "campaign" })}>
            <Icon name="crown" /> Play the campaign
          </Button>
          <a class="button large" href={linkTo({ edit: "" })}>
            <Icon name="pick" /> Build your own
          </a>
        </div>
      </Banner>
      <Worlds client={client} />
      <Drafts />
      {cards("Your scenarios", saved)}
      {cards("Scenarios", builtIn)}
      <div class="drop">
        Drop a scenario or a recording anywhere on this page
        <div class="row wrap">
          <FileButton label="Choose a file" open={(file) => playFile(client, file)} />
          <FileButton label="Edit a file" open={(file) => editFile(client, file)} />
        </div>
      </div>
      <DropTarget hint="Drop a scenario or a recording to play it" open={(file) => playFile(client, file)} />
      <footer class="row wrap muted">
        All that this page does, it does through the public API.
        <a href="licences.txt">Licences</a>
      </footer>
      {deletion && <DeleteDialog {...deletion} onClose={() => setDeletion(null)} />}
    </main>
  );
}
