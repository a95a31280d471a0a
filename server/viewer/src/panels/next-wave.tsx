// Who comes next, when, and what hurts them.

import type { JSX } from "preact";
import { Portrait } from "../ui/art";
import { Section } from "../ui/controls";
import type { Lore } from "../world/lore";
import type { Scene } from "../world/scene";
import { clock, titled } from "../world/words";

/** Armour that is less uneven than this is not worth a plan. */
const TELLING_GAP = 15;

export function headcounts(party: string[]): [species: string, count: number][] {
  return [...new Set(party)].map((name) => [name, party.filter((other) => other === name).length]);
}

function weaknessOf(lore: Lore, name: string): string | undefined {
  const { defence = 0, resistance = 0 } = lore.rulesOf(name);
  if (Math.abs(defence - resistance) < TELLING_GAP) return undefined;
  return defence > resistance ? "Use magic" : "Use claws";
}

export function NextWave({ scene: { game, lore, tick } }: { scene: Scene }): JSX.Element | null {
  const { next_wave: wave, next_wave_tick: due } = game;
  if (!wave || due === null) return null;
  const time = due > tick ? `at ${clock(due)}` : "as soon as this one is over";
  return (
    <Section title="Next wave">
      <p class="muted">{`Wave ${game.wave + 1} comes ${time}${wave.level > 0 ? `, at level ${wave.level}` : ""}.`}</p>
      <ul class="lesson stack">
        {headcounts(wave.party).map(([name, count]) => {
          const weakness = weaknessOf(lore, name);
          return (
            <li key={name}>
              <Portrait of={lore.species(name)} />
              <p>
                <b>{`${titled(name)}${count > 1 ? ` × ${count}` : ""}`}</b>{" "}
                {weakness && <span class="badge">{weakness}</span>} {lore.rulesOf(name).description}
              </p>
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
