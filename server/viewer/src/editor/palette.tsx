// The editor's brushes.

import type { JSX } from "preact";
import type { Resource } from "undercroft-client";
import { KING } from "../art/figures";
import { ENTRANCE_ART } from "../art/icons";
import { Look } from "../art/tiles";
import { Art, Icon, Portrait, Tile } from "../ui/art";
import { Section } from "../ui/controls";
import { lookOfSoilWith } from "../world/ground";
import type { Lore, Species } from "../world/lore";
import { titled } from "../world/words";
import type { Brush, Paint } from "./brush";
import type { Draft } from "./draft";

export interface EditorProps {
  draft: Draft;
  brush: Brush;
}

type Swatch = [label: string, picture: JSX.Element, paint: Paint];

const HINTS: Readonly<Record<Paint["kind"], string>> = {
  terrain: "Drag to paint. The right button, or two fingers, pan.",
  soil: "Drag over soil to set what it holds.",
  landmark: "Click where it goes.",
  creature: "Click to place one.",
  route: "Click a placed creature, then each waypoint in turn.",
  erase: "Click or drag over creatures.",
  pan: "Drag to move the map.",
};

export function hintFor({ paint }: Brush): string {
  return HINTS[paint.kind];
}

function groundSwatches(): Swatch[] {
  const terrains = ["floor", "soil", "bedrock", "crawlway", "lichen"] as const;
  return [
    ...terrains.map(
      (terrain): Swatch => [titled(terrain), <Tile key={terrain} look={Look[terrain]} />, { kind: "terrain", terrain }],
    ),
    ["Entrance", <Art key="entrance" image={ENTRANCE_ART} />, { kind: "landmark", name: "entrance" }],
    ["King", <Portrait key="king" of={KING} />, { kind: "landmark", name: "king" }],
    ["Pan", <Icon key="pan" name="hand" />, { kind: "pan" }],
  ];
}

function soilSwatches(lore: Lore): Swatch[] {
  const swatch = (resource: Resource, amount: number): Swatch => {
    const look = lookOfSoilWith(lore, resource, amount);
    return [
      amount ? `${amount} ${resource}` : "Empty",
      <Tile key={look} look={look} />,
      { kind: "soil", resource, amount },
    ];
  };
  const tiers = (resource: Resource): Swatch[] =>
    lore.tiers(resource).map(({ at_least }) => swatch(resource, at_least));
  return [swatch("nutrient", 0), ...tiers("nutrient"), ...tiers("mana")];
}

function speciesSwatches(list: Species[]): Swatch[] {
  return list.map((species) => [
    titled(species.name),
    <Portrait key={species.name} of={species} />,
    { kind: "creature", species: species.name },
  ]);
}

function creatureSwatches(lore: Lore): Swatch[] {
  return [
    ["Route", <Icon key="route" name="flag" />, { kind: "route" }],
    ["Remove", <Icon key="erase" name="cross" />, { kind: "erase" }],
    ...speciesSwatches(lore.allSpecies.filter(({ thing }) => !thing)),
  ];
}

export function PalettePanel({ draft, brush }: EditorProps): JSX.Element {
  const { paint } = brush;
  const lore = draft.scene?.lore;
  if (!lore) return <p class="muted">There is nothing to paint on until the file is valid.</p>;
  const things = lore.allSpecies.filter(({ thing }) => thing);
  const take = (next: Paint): void => {
    brush.paint = next;
    draft.changed.raise();
  };
  const swatches = (list: Swatch[]): JSX.Element => (
    <div class="swatches">
      {list.map(([label, picture, its]) => (
        <button
          key={label}
          type="button"
          class="button"
          title={label}
          aria-pressed={JSON.stringify(its) === JSON.stringify(paint)}
          onClick={() => take(its)}
        >
          {picture}
          <span class="clipped">{label}</span>
        </button>
      ))}
    </div>
  );
  return (
    <>
      <Section title="Ground">{swatches(groundSwatches())}</Section>
      <Section title="What soil holds">
        {swatches(soilSwatches(lore))}
        {paint.kind === "soil" && (
          <label class="row">
            <span class="grow muted">Or any amount of {paint.resource}</span>
            <input
              type="number"
              min={0}
              value={paint.amount}
              onInput={(event) => take({ ...paint, amount: event.currentTarget.valueAsNumber || 0 })}
            />
          </label>
        )}
      </Section>
      {things.length > 0 && <Section title="Things">{swatches(speciesSwatches(things))}</Section>}
      <Section title="Creatures">{swatches(creatureSwatches(lore))}</Section>
    </>
  );
}
