// What a click or a stroke on the editor's map writes into the scenario.

import type { Cell, Point, Resource, Terrain } from "undercroft-client";
import { cellOf, type Hand } from "../stage/gestures";
import { announce, complain } from "../ui/toasts";
import { TERRAIN_GLYPHS } from "../world/ground";
import type { Draft } from "./draft";
import { entriesOf, type Placed, withCreature, withOneFewer, withoutCreatures, withPinned } from "./roster";

type Landmark = "entrance" | "king";

export type Paint =
  | { kind: "terrain"; terrain: Terrain | "lichen" }
  | { kind: "soil"; resource: Resource; amount: number }
  | { kind: "landmark"; name: Landmark }
  | { kind: "creature"; species: string }
  | { kind: "route" | "erase" | "pan" };

interface Patch extends Point {
  width?: number;
  height?: number;
  terrain?: Terrain;
  nutrient?: number;
  mana?: number;
  lichen?: number;
}

const CELLS = ["map", "cells"];
const LANDMARK_GLYPHS = { entrance: "E", king: "K" };
/** A larger group that is placed at random is thinned, not written out creature by creature. */
const MOST_PINNED = 100;

function isAt(thing: Partial<Point>, { x, y }: Point): boolean {
  return thing.x === x && thing.y === y;
}

export class Brush implements Hand {
  paint: Paint = { kind: "terrain", terrain: "floor" };
  /** The cell of the creature whose route is being drawn. */
  routed: Point | null = null;

  constructor(private readonly draft: Draft) {}

  strokesFrom(): boolean {
    return ["terrain", "soil", "erase"].includes(this.paint.kind);
  }

  tap(place: Point): void {
    this.stroke(cellOf(place), true);
  }

  stroke(cell: Point, isFirst: boolean): void {
    const { paint, draft } = this;
    if (paint.kind === "pan") return;
    if (!draft.isWellFormed) {
      complain("Mend the file first: it cannot be painted on as it is.");
      return;
    }
    if (isFirst) draft.beginChange();
    try {
      this.apply(paint, cell);
    } catch (refusal) {
      complain(refusal);
    }
  }

  /** Throws, with the text unchanged, where that would lose something unseen. */
  private apply(paint: Paint, cell: Point): void {
    if (paint.kind === "terrain")
      this.lay(cell, paint.terrain === "lichen" ? { terrain: "floor", lichen: 0 } : { terrain: paint.terrain });
    else if (paint.kind === "soil") this.enrich(cell, paint.resource, paint.amount);
    else if (paint.kind === "landmark") this.moveLandmark(cell, paint.name);
    else if (paint.kind === "creature") this.place(cell, paint.species);
    else if (paint.kind === "route") this.extendRoute(cell);
    else this.erase(cell);
  }

  private get rows(): string[] | null {
    const rows = this.draft.get(["map", "rows"]);
    return Array.isArray(rows) ? rows.map(String) : null;
  }

  private landmarkAt({ x, y }: Point): Landmark | undefined {
    const { draft, rows } = this;
    return (["entrance", "king"] as const).find((name) => {
      const cell = (draft.get(["map", name]) ?? (rows ? null : draft.scene?.game[name])) as Cell | null;
      return rows?.[y]?.[x]?.toUpperCase() === LANDMARK_GLYPHS[name] || (cell?.[0] === x && cell[1] === y);
    });
  }

  private setGlyph({ x, y }: Point, glyph: string): void {
    const row = this.rows?.[y];
    if (row) this.draft.set(["map", "rows", y], row.slice(0, x) + glyph + row.slice(x + 1));
  }

  /** Terrain goes into the rows where there are any; all else is a patch in `cells`, which replaces the cell's last. */
  private lay(cell: Point, contents: Omit<Patch, "x" | "y"> & { terrain: Terrain }): void {
    const { draft } = this;
    const { terrain, ...held } = contents;
    const isArea = ({ width = 1, height = 1 }: Patch): boolean => width * height > 1;
    const needsPatch = !this.rows || draft.list<Patch>(CELLS).some((patch) => patch.terrain && isArea(patch));
    const patch = needsPatch ? contents : held;
    const hadPatches = draft.list(CELLS).length > 0;
    const landmark = this.landmarkAt(cell);
    if (landmark && terrain !== "floor") throw new Error(`The ${landmark} is here. Move that first.`);
    if (terrain !== "floor" && this.removePlaced(cell))
      announce("A creature that stood there is removed. Undo brings it back.");
    if (!landmark) this.setGlyph(cell, TERRAIN_GLYPHS[terrain]);
    draft.removeFrom<Patch>(CELLS, (old) => isAt(old, cell) && !isArea(old));
    if (Object.keys(patch).length > 0) draft.add(CELLS, { ...cell, ...patch });
    else if (hadPatches && draft.list(CELLS).length === 0) draft.set(CELLS, undefined);
    draft.scene?.ground.set({ nutrient: 0, mana: 0, lichen: -1, ...cell, ...contents });
  }

  private enrich(cell: Point, resource: Resource, amount: number): void {
    if (this.draft.scene?.ground.terrainAt(cell.x, cell.y) !== "soil") return;
    this.lay(cell, { terrain: "soil", nutrient: 0, mana: 0, [resource]: amount });
  }

  private moveLandmark(cell: Point, name: Landmark): void {
    const occupant = this.landmarkAt(cell);
    if (occupant === name) return;
    if (occupant) throw new Error(`The ${occupant} is here. Move that first.`);
    const glyph = LANDMARK_GLYPHS[name];
    this.rows?.forEach((row, y) => {
      if (row.includes(glyph)) this.setGlyph({ x: row.indexOf(glyph), y }, TERRAIN_GLYPHS.floor);
    });
    this.lay(cell, { terrain: "floor" });
    this.setGlyph(cell, glyph);
    this.draft.set(["map", name], this.rows ? undefined : [cell.x, cell.y]);
  }

  private place(cell: Point, species: string): void {
    const { draft } = this;
    if (!draft.scene?.ground.isOpen(cell.x, cell.y)) this.lay(cell, { terrain: "floor" });
    draft.setText(withCreature(draft.text, { species, ...cell }));
    this.routed = cell;
  }

  /** Returns whether anyone was placed there by hand. */
  private removePlaced(cell: Point): boolean {
    const { draft } = this;
    if (!draft.list<Placed>(["creatures"]).some((each) => isAt(each, cell))) return false;
    draft.setText(withoutCreatures(draft.text, (each) => isAt(each, cell)));
    return true;
  }

  /** One that was placed at random has no entry of its own, so the rest of its group are first pinned where they are. */
  private erase(cell: Point): void {
    const { draft } = this;
    if (this.removePlaced(cell) || !draft.isShown) return;
    const id = draft.scene?.creaturesOn(cell)[0]?.id ?? 0;
    const entry = entriesOf(draft.text).find(({ first, last }) => first <= id && id <= last);
    if (!entry) return;
    const count = entry.last - entry.first + 1;
    const group = Array.from({ length: Math.min(count, MOST_PINNED) }, (_, index) => entry.first + index);
    const cells = group.flatMap((each) => draft.scene?.actors.get(each)?.creature ?? []);
    if (cells.length === count) {
      draft.setText(withoutCreatures(withPinned(draft.text, entry, cells), (each) => isAt(each, cell)));
    } else {
      draft.setText(withOneFewer(draft.text, entry));
      announce(`These are placed at random, so there is now one fewer: ${count - 1}.`);
    }
  }

  private extendRoute(cell: Point): void {
    const { draft, routed } = this;
    const placed = draft.list<Placed>(["creatures"]);
    const walker = routed && placed.findLast((each) => isAt(each, routed));
    const clicked = placed.findLast((each) => isAt(each, cell));
    if (clicked && clicked !== walker) this.routed = cell;
    else if (!walker) complain("First click a creature that was placed by hand.");
    else if (!draft.scene?.ground.isOpen(cell.x, cell.y)) complain("A waypoint must be on open ground.");
    else draft.add(["creatures", placed.indexOf(walker), "route"], [cell.x, cell.y]);
    draft.changed.raise();
  }
}

export function routeOf({ route }: Placed): Cell[] {
  return Array.isArray(route) ? route.filter(Array.isArray) : [];
}
