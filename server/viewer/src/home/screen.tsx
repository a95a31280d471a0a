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
import { clock, counted } from "../world/words";
import { Banner } from "./banner";
import { bestOf, courseOf, isLesson, nextLesson } from "./course";
import { Drafts } from "./drafts";
import { ScenarioThumbnail } from "./thumbnail";
import { Worlds } from "./worlds";

const FEATURED = ["first-raid", "garden"];

function inShowingOrder(scenarios: ScenarioEntry[]): ScenarioEntry[] {
  const rank = ({ name }: ScenarioEntry): number =>
    FEATURED.includes(name) ? FEATURED.indexOf(name) : FEATURED.length;
  return scenarios.toSorted((a, b) => rank(a) - rank(b));
}

function Result({ entry }: { entry: ScenarioEntry }): JSX.Element | null {
  const { ticks, isUnderPar, score } = bestOf(entry);
  const said = isLesson(entry)
    ? ticks !== undefined && `Done in ${clock(ticks)}`
    : score !== undefined && `Best ${counted(score)}`;
  if (!said) return null;
  return (
    <span class="row valid" title={isUnderPar ? "Within par" : undefined}>
      {ticks !== undefined && <Icon name={isUnderPar ? "star" : "tick"} />} {said}
    </span>
  );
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
        <ScenarioThumbnail client={client} source={{ name }} />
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
        <Result entry={entry} />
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

  const [course, lesson] = [courseOf(scenarios), nextLesson(scenarios)];
  const others = scenarios.filter((entry) => !course.includes(entry));
  const builtIn = inShowingOrder(others.filter((entry) => entry.built_in));
  const saved = others.filter((entry) => !entry.built_in);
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
          {lesson && (
            <Button look="primary large" title={lesson.title} onClick={() => playScenario(client, lesson)}>
              <Icon name="heart" /> {lesson === course[0] ? "Learn to play" : "Next lesson"}
            </Button>
          )}
          <Button look={lesson ? "large" : "primary large"} onClick={() => playScenario(client, { name: "campaign" })}>
            <Icon name="crown" /> Play the campaign
          </Button>
          <Button look="large" onClick={() => playScenario(client, { name: "first-raid" })}>
            <Icon name="swords" /> Watch a raid
          </Button>
          <a class="button large" href={linkTo({ edit: "" })}>
            <Icon name="pick" /> Build your own
          </a>
        </div>
      </Banner>
      <Worlds client={client} />
      <Drafts />
      {cards("Your scenarios", saved)}
      {cards("Learn, then play", course)}
      {cards("Scenarios", builtIn)}
      <div class="drop">
        Drop a scenario, a recording or a level anywhere on this page
        <div class="row wrap">
          <FileButton label="Choose a file" open={(...files) => playFile(client, ...files)} />
          <FileButton label="Edit a file" open={(...files) => editFile(client, ...files)} />
        </div>
      </div>
      <DropTarget hint="Drop a scenario or a recording to play it" open={(...files) => playFile(client, ...files)} />
      <footer class="row wrap muted">
        All that this page does, it does through the public API.
        <a href="licences.txt">Licences</a>
      </footer>
      {deletion && <DeleteDialog {...deletion} onClose={() => setDeletion(null)} />}
    </main>
  );
}
