// The scenario's name and seed, its waves, and a fresh map.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Portrait } from "../ui/art";
import { Button, SymbolButton } from "../ui/button";
import { Field, Section } from "../ui/controls";
import { announce } from "../ui/toasts";
import type { Lore } from "../world/lore";
import { clock, TICKS_PER_SECOND, titled } from "../world/words";
import type { Path } from "./document";
import type { Draft } from "./draft";
import type { EditorProps } from "./palette";
import { withoutCreatures } from "./roster";
import { Setting } from "./setting";

interface Wave {
  at?: number;
  level?: number;
  party?: string[];
  repeat?: unknown;
}

const LAYOUTS = ["solid", "open", "maze", "caves", "rooms"];
/** The keys of a map that say where things are. The others say what its soil is like, and hold for any map. */
const LAYOUT_KEYS = ["rows", "generate", "cells", "entrance", "king"];
const TICKS_BETWEEN_WAVES = 90 * TICKS_PER_SECOND;

function Waves({ draft, lore }: { draft: Draft; lore: Lore }): JSX.Element {
  const waves = draft.list<Wave>(["waves"]);
  const heroes = lore.allSpecies.filter(({ side }) => side === "hero").map(({ name }) => name);
  const add = (path: Path, item: unknown): void => {
    draft.beginChange();
    draft.add(path, item);
  };
  const last = waves.at(-1);
  const addWave = (): void => {
    add(["waves"], {
      at: (last?.at ?? 0) + TICKS_BETWEEN_WAVES,
      level: last?.level,
      party: last?.party ?? heroes.slice(0, 1),
      repeat: last?.repeat,
    });
    // Only the last wave may repeat.
    if (last?.repeat) draft.set(["waves", waves.length - 1, "repeat"], undefined);
  };
  const row = (wave: Wave, index: number): JSX.Element => {
    const party = Array.isArray(wave.party) ? wave.party.map(String) : [];
    return (
      <li key={index} class="stack wave">
        <div class="row">
          <div class="grow">
            <Setting
              draft={draft}
              path={["waves", index, "at"]}
              label={`Wave ${index + 1} at ${clock(Number(wave.at) || 0)}, tick`}
            />
          </div>
          <SymbolButton
            symbol="close"
            label={`Remove wave ${index + 1}`}
            onClick={() => draft.change(["waves", index], undefined)}
          />
        </div>
        <div class="row wrap">
          {party.map((name, place) => (
            <Button
              key={`${place} ${name}`}
              look="tall square"
              title={`Remove this ${name}`}
              onClick={() => draft.change(["waves", index, "party", place], undefined)}
            >
              <Portrait of={lore.species(name)} />
            </Button>
          ))}
          <select
            aria-label={`Add a hero to wave ${index + 1}`}
            value=""
            onChange={(event) => add(["waves", index, "party"], event.currentTarget.value)}
          >
            <option value="">Add…</option>
            {heroes.map((name) => (
              <option key={name} value={name}>
                {titled(name)}
              </option>
            ))}
          </select>
        </div>
        <Setting draft={draft} path={["waves", index, "level"]} label={`Level of wave ${index + 1}`} fallback={0} />
        {wave === last && (
          <Setting
            draft={draft}
            path={["waves", index, "repeat", "ticks"]}
            label="Repeat for ever, every (ticks)"
            write={(ticks) => draft.set(["waves", index, "repeat", ...(ticks === undefined ? [] : ["ticks"])], ticks)}
          />
        )}
      </li>
    );
  };
  return (
    <Section title="Waves">
      <ol class="stack">{waves.map(row)}</ol>
      <p>
        <Button onClick={addWave}>Add a wave</Button>
      </p>
    </Section>
  );
}

function NewMap({ draft }: { draft: Draft }): JSX.Element {
  const [generate, setGenerate] = useState({
    kind: "solid",
    width: String(draft.size.width),
    height: String(draft.size.height),
  });
  const replace = (): void => {
    const size = { width: Number(generate.width), height: Number(generate.height) };
    const kept = Object.entries(draft.get(["map"]) ?? {}).filter(([key]) => !LAYOUT_KEYS.includes(key));
    const cleared = withoutCreatures(draft.text, ({ x }) => x !== undefined);
    announce(
      `The old map is gone${cleared === draft.text ? "" : ", with the creatures placed on it"}. Undo brings it back.`,
    );
    draft.beginChange();
    draft.setText(cleared);
    draft.set(["map"], { generate: { ...generate, ...size }, ...Object.fromEntries(kept) });
  };
  return (
    <Section title="A fresh map">
      <div class="row">
        <Field label="Kind">
          {(id) => (
            <select
              id={id}
              value={generate.kind}
              onChange={(event) => setGenerate({ ...generate, kind: event.currentTarget.value })}
            >
              {LAYOUTS.map((kind) => (
                <option key={kind}>{kind}</option>
              ))}
            </select>
          )}
        </Field>
        {(["width", "height"] as const).map((side) => (
          <Field key={side} label={titled(side)}>
            {(id) => (
              <input
                id={id}
                type="number"
                min={3}
                value={generate[side]}
                onInput={(event) => setGenerate({ ...generate, [side]: event.currentTarget.value })}
              />
            )}
          </Field>
        ))}
      </div>
      <p>
        <Button onClick={replace}>Replace the map</Button>
      </p>
    </Section>
  );
}

export function SetupPanel({ draft }: EditorProps): JSX.Element {
  if (!draft.scene || !draft.isWellFormed) return <p class="muted">The form needs a valid file.</p>;
  return (
    <>
      <div>
        <Setting draft={draft} path={["name"]} label="Name" type="text" />
        <Setting draft={draft} path={["description"]} label="What to watch" type="text" />
        <Setting draft={draft} path={["seed"]} label="Seed" fallback={1} />
      </div>
      <Waves draft={draft} lore={draft.scene.lore} />
      <NewMap draft={draft} />
    </>
  );
}
