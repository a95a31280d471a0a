// The ecosystem in figures: population over time, the food pyramid, deaths by cause and the books.

import type { JSX } from "preact";
import type { Resource } from "undercroft-client";
import type { MeasuredProps } from "../dungeon/hud";
import { Portrait } from "../ui/art";
import { Section } from "../ui/controls";
import { Loaded } from "../ui/fetched";
import { countOf } from "../world/metrics";
import { counted, titled } from "../world/words";
import { Population } from "./population";
import { type Figures, Pyramid } from "./pyramid";

const CAUSES = ["starved", "eaten", "slain", "poked", "withered", "removed"];
const RESOURCES: Resource[] = ["nutrient", "mana"];
const HELD = { soil: "In soil", carried: "Carried", lost: "Lost" };
const RECEIVED = { initial: "At the start", brought: "Brought by heroes", granted: "Granted" };

function Deaths({ lore, metrics }: Figures): JSX.Element {
  const count = (metric: string): number => countOf(metrics, metric);
  const dead = lore.allSpecies.filter(({ name }) => count(`deaths.${name}`) > 0);
  const causes = CAUSES.filter((cause) => dead.some(({ name }) => count(`deaths.${name}.${cause}`) > 0));
  if (dead.length === 0) return <p class="muted">Nobody has died yet.</p>;
  return (
    <table>
      <thead>
        <tr>
          <td />
          {causes.map((cause) => (
            <th key={cause}>{cause}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {dead.map((species) => (
          <tr key={species.name}>
            <th scope="row">
              <Portrait of={species} scale={1} /> {titled(species.name)}
            </th>
            {causes.map((cause) => (
              <td key={cause}>{counted(count(`deaths.${species.name}.${cause}`))}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Books({ metrics }: Figures): JSX.Element {
  const count = (metric: string): number => countOf(metrics, metric);
  const total = (resource: Resource, entries: object): number =>
    Object.keys(entries).reduce((sum, entry) => sum + count(`${resource}.${entry}`), 0);
  const row = (label: string, amount: (resource: Resource) => number, look = ""): JSX.Element => (
    <tr key={label} class={look}>
      <th scope="row">{label}</th>
      {RESOURCES.map((resource) => (
        <td key={resource}>{counted(amount(resource))}</td>
      ))}
    </tr>
  );
  const side = (entries: Record<string, string>, sum: string): JSX.Element[] => [
    ...Object.entries(entries).map(([entry, label]) => row(label, (resource) => count(`${resource}.${entry}`))),
    row(sum, (resource) => total(resource, entries), "total"),
  ];
  const isBalanced = RESOURCES.every((resource) => total(resource, HELD) === total(resource, RECEIVED));
  return (
    <>
      <table>
        <thead>
          <tr>
            <td />
            {RESOURCES.map((resource) => (
              <th key={resource}>{resource}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {side(RECEIVED, "Came in")}
          {side(HELD, "Accounted for")}
        </tbody>
      </table>
      <p class={isBalanced ? "muted" : "mistake"}>
        {isBalanced ? "The books balance, to the unit." : "The books do not balance."}
      </p>
    </>
  );
}

export function LifePanel({ keeper, scene, metrics }: MeasuredProps): JSX.Element {
  const tables = (figures: Figures): JSX.Element => (
    <>
      <Pyramid {...figures} />
      <Section title="Deaths by cause">
        <Deaths {...figures} />
      </Section>
      <Section title="The books">
        <Books {...figures} />
      </Section>
    </>
  );
  return (
    <>
      <Population keeper={keeper} scene={scene} />
      <Loaded from={metrics} waiting="Counting…">
        {(value) => tables({ lore: scene.lore, metrics: value })}
      </Loaded>
    </>
  );
}
