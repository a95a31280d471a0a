// The food pyramid: each family's numbers and health, and how near it is to its later forms.

import type { JSX } from "preact";
import type { Metrics } from "undercroft-client";
import { Portrait } from "../ui/art";
import { Bar, Section } from "../ui/controls";
import type { Lore, Species } from "../world/lore";
import { countOf } from "../world/metrics";
import { counted, plain, titled } from "../world/words";

export interface Figures {
  lore: Lore;
  metrics: Metrics;
}

/** With fewer prey than this for each eater, a level is wider than the one under it can long bear. */
const LEAST_PREY_EACH = 2;

function healthOf(size: number, prey: number | undefined): [words: string, look: string] {
  if (size === 0) return ["died out", "mistake"];
  if (prey === undefined) return ["", ""];
  if (prey === 0) return ["nothing to eat", "mistake"];
  return prey < size * LEAST_PREY_EACH ? ["short of prey", "warning"] : ["enough prey", "valid"];
}

export function Pyramid({ lore, metrics }: Figures): JSX.Element | null {
  const [levels, diets] = [lore.foodLevels(), lore.diets()];
  const sizeOf = (family: string): number => countOf(metrics, `family.${family}`);
  const families = lore.familiesSeen(metrics);
  if (families.length === 0) return null;
  const most = Math.max(1, ...families.map(({ family }) => sizeOf(family)));
  const eaten = new Set([...diets.values()].flatMap((diet) => [...diet]));
  // Those outside the food chain come last.
  const levelOf = ({ family }: Species): number => levels.get(family) || (eaten.has(family) ? 0 : -1);
  const topDown = families.toSorted((a, b) => levelOf(b) - levelOf(a) || sizeOf(a.family) - sizeOf(b.family));
  const row = (head: Species): JSX.Element => {
    const [size, diet] = [sizeOf(head.family), [...(diets.get(head.family) ?? [])]];
    const prey = diet.length > 0 ? diet.reduce((sum, family) => sum + sizeOf(family), 0) : undefined;
    const [health, look] = healthOf(size, prey);
    return (
      <li key={head.family} aria-label={head.family}>
        <Portrait of={head} />
        <span class="clipped">
          {titled(head.family)} <small class={look}>{health}</small>
        </span>
        <span class="tier" style={{ width: `${Math.sqrt(size / most) * 100}%`, background: head.colour }} />
        <b>{counted(size)}</b>
      </li>
    );
  };
  return (
    <Section title="Food pyramid">
      <ol class="pyramid">{topDown.map(row)}</ol>
    </Section>
  );
}

export function LaterForms({ lore, metrics }: Figures): JSX.Element | null {
  const levels = lore.foodLevels();
  const forms = lore.allSpecies
    .filter(({ evolution }) => evolution)
    .sort((a, b) => (levels.get(a.family) ?? 0) - (levels.get(b.family) ?? 0) || a.family.localeCompare(b.family));
  if (forms.length === 0) return null;
  const isUnlocked = ({ evolution }: Species): boolean =>
    evolution !== undefined && countOf(metrics, `counter.${evolution.counter}`) >= evolution.at;
  const row = (form: Species): JSX.Element => {
    const isOvertaken = !isUnlocked(form) && forms.some((other) => other.family === form.family && isUnlocked(other));
    const { counter = "", at = 1, cause = "" } = form.evolution ?? {};
    const [count, alive] = [countOf(metrics, `counter.${counter}`), countOf(metrics, `population.${form.name}`)];
    const progress = count < at ? `${counted(count)} of ${counted(at)}` : alive > 0 ? `${alive} alive` : "unlocked";
    return (
      <li key={form.name} class={isOvertaken ? "overtaken" : ""} aria-label={plain(form.name)}>
        <details>
          <summary class="row">
            <Portrait of={form} />
            <span class="grow">
              <span class="row">
                <span class="grow clipped">
                  {titled(form.name)} <span class="muted">by {plain(cause)}</span>
                </span>
                <b>{progress}</b>
              </span>
              <Bar share={count / at} colour={count < at ? "#8b6fc0" : "#ffdc5e"} />
            </span>
          </summary>
          <p class="muted">{lore.rulesOf(form.name).description}</p>
        </details>
      </li>
    );
  };
  return (
    <Section title="Later forms">
      <ul class="forms">{forms.map(row)}</ul>
    </Section>
  );
}
