// The ecosystem in figures: population over time, the food pyramid, deaths by cause and the books.

import type { JSX } from "preact";
import type { Metrics, Resource } from "undercroft-client";
import type { KeeperProps } from "../dungeon/hud";
import { Portrait } from "../ui/art";
import { Section } from "../ui/controls";
import { Loaded, useFetched } from "../ui/fetched";
import type { Lore, Species } from "../world/lore";
import { counted, titled } from "../world/words";
import { Population } from "./population";

const FIGURES_REST_MS = 1000;
const CAUSES = ["starved", "eaten", "slain", "poked", "withered", "removed"];
const RESOURCES: Resource[] = ["nutrient", "mana"];
const HELD = { soil: "In soil", carried: "Carried", lost: "Lost" };
const RECEIVED = { initial: "At the start", brought: "Brought by heroes", granted: "Granted" };

interface Figures {
  lore: Lore;
  count(metric: string): number;
}

function Pyramid({ lore, count, families }: Figures & { families: Species[] }): JSX.Element {
  const levels = lore.foodLevels();
  const size = ({ family }: Species): number => count(`family.${family}`);
  const most = Math.max(1, ...families.map(size));
  const topDown = families.toSorted(
    (a, b) => (levels.get(b.family) ?? 0) - (levels.get(a.family) ?? 0) || size(a) - size(b),
  );
  return (
    <ol class="pyramid">
      {topDown.map((head) => (
        <li key={head.family} aria-label={head.family}>
          <Portrait of={head} />
          <span class="clipped">{titled(head.family)}</span>
          <span class="tier" style={{ width: `${Math.sqrt(size(head) / most) * 100}%`, background: head.colour }} />
          <b>{counted(size(head))}</b>
        </li>
      ))}
    </ol>
  );
}

function Deaths({ lore, count }: Figures): JSX.Element {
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

function Books({ count }: Figures): JSX.Element {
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

function Tables({ lore, metrics }: { lore: Lore; metrics: Metrics }): JSX.Element {
  const families = lore.familiesSeen(metrics);
  const figures = { lore, count: (metric: string): number => Number(metrics[metric] ?? 0) };
  return (
    <>
      {families.length > 0 && (
        <Section title="Food pyramid">
          <Pyramid {...figures} families={families} />
        </Section>
      )}
      <Section title="Deaths by cause">
        <Deaths {...figures} />
      </Section>
      <Section title="The books">
        <Books {...figures} />
      </Section>
    </>
  );
}

export function LifePanel({ keeper, scene }: KeeperProps): JSX.Element {
  const { api, past } = keeper.session;
  const present = useFetched(api.summary, past ? null : "present", { refresh: scene.seq, restMs: FIGURES_REST_MS });
  return (
    <>
      <Population keeper={keeper} scene={scene} />
      <Loaded<{ metrics?: Metrics }> from={past ? { value: past } : present} waiting="Counting…">
        {({ metrics = {} }) => <Tables lore={scene.lore} metrics={metrics} />}
      </Loaded>
    </>
  );
}
