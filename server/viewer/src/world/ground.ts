// The cells of the region that the viewer holds, and how each one looks.

import type { ChangedCell, MapPatch, Region, Resource, Terrain } from "undercroft-client";
import { Look } from "../art/tiles";
import type { Lore } from "./lore";

export const CHUNK_CELLS = 16;
/** How far a cell's change shows in its neighbours' edges and gloom. */
const LOOK_REACH = 2;

export const TERRAIN_GLYPHS: Readonly<Record<Terrain, string>> = { bedrock: "X", soil: "#", crawlway: "_", floor: "." };
const TERRAINS = Object.keys(TERRAIN_GLYPHS) as Terrain[];
const GLYPHS = Object.values(TERRAIN_GLYPHS).join("");

// Shared by all grounds, so that a picture cached from one is never taken for another's.
let lastRevision = 0;

/** The lowest tier has two looks, so that soil can be seen nearing the next. */
function soilLook(lore: Lore, nutrient: number, mana: number): number {
  const release = lore.release(nutrient, mana);
  if (!release) return Look.soil;
  const next = lore.tiers(release.resource)[1]?.at_least ?? Number.POSITIVE_INFINITY;
  const richness = release.rank > 0 ? Math.min(3, release.rank + 1) : Math.max(nutrient, mana) * 2 >= next ? 1 : 0;
  return Look[release.resource] + richness;
}

/** The look of soil that holds only the one resource. */
export function lookOfSoilWith(lore: Lore, resource: Resource, amount: number): number {
  return resource === "mana" ? soilLook(lore, 0, amount) : soilLook(lore, amount, 0);
}

export class Ground {
  readonly looks: Uint8Array;
  readonly nutrient: Int32Array;
  readonly mana: Int32Array;
  revision = ++lastRevision;
  private readonly firstRevision = this.revision;
  private readonly terrain: Uint8Array;
  private readonly chunkRevisions = new Map<string, number>();
  /** The cells whose lichen has been eaten, by index. */
  private readonly bare = new Map<number, ChangedCell>();

  constructor(
    readonly region: Region,
    patches: MapPatch[],
    private readonly lore: Lore,
    private tick: number,
  ) {
    const area = region.width * region.height;
    this.looks = new Uint8Array(area);
    this.terrain = new Uint8Array(area);
    this.nutrient = new Int32Array(area);
    this.mana = new Int32Array(area);
    for (const patch of patches) this.fill(patch);
  }

  /** -1 outside the region. */
  indexOf(x: number, y: number): number {
    const column = x - this.region.x;
    const row = y - this.region.y;
    const inside = column >= 0 && row >= 0 && column < this.region.width && row < this.region.height;
    return inside ? row * this.region.width + column : -1;
  }

  lookAt(x: number, y: number): number | undefined {
    const index = this.indexOf(x, y);
    return index < 0 ? undefined : this.looks[index];
  }

  terrainAt(x: number, y: number): Terrain | undefined {
    return TERRAINS[this.terrain[this.indexOf(x, y)] ?? -1];
  }

  holdings(x: number, y: number): { nutrient: number; mana: number } {
    const index = this.indexOf(x, y);
    return { nutrient: this.nutrient[index] ?? 0, mana: this.mana[index] ?? 0 };
  }

  isOpen(x: number, y: number): boolean {
    return (this.lookAt(x, y) ?? Look.bedrock) < Look.bedrock;
  }

  touchesOpenCell(x: number, y: number): boolean {
    return this.isOpen(x - 1, y) || this.isOpen(x + 1, y) || this.isOpen(x, y - 1) || this.isOpen(x, y + 1);
  }

  chunkRevision(left: number, top: number): number {
    return this.chunkRevisions.get(`${left},${top}`) ?? this.firstRevision;
  }

  set(cell: ChangedCell): void {
    const { x, y } = cell;
    const [lookWas, wasOpen] = [this.lookAt(x, y), this.isOpen(x, y)];
    this.write(cell);
    if (this.lookAt(x, y) === lookWas) return;
    this.revision = ++lastRevision;
    const chunkStart = (at: number): number => at - (at % CHUNK_CELLS);
    for (const down of this.isOpen(x, y) === wasOpen ? [0] : [-LOOK_REACH, LOOK_REACH]) {
      for (const across of down === 0 ? [0] : [-LOOK_REACH, LOOK_REACH]) {
        this.chunkRevisions.set(`${chunkStart(x + across)},${chunkStart(y + down)}`, this.revision);
      }
    }
  }

  /** Lichen regrows by the clock, and no delta says so. */
  advanceTo(tick: number): void {
    this.tick = tick;
    for (const cell of this.bare.values()) {
      if (cell.lichen <= tick) this.set(cell);
    }
  }

  private fill(patch: MapPatch): void {
    patch.rows.forEach((glyphs, row) => {
      for (let column = 0; column < patch.width; column++) {
        const at = row * patch.width + column;
        this.write({
          x: patch.x + column,
          y: patch.y + row,
          terrain: TERRAINS[GLYPHS.indexOf(glyphs.charAt(column))] ?? "bedrock",
          nutrient: patch.nutrient[at] ?? 0,
          mana: patch.mana[at] ?? 0,
          lichen: patch.lichen[at] ?? -1,
        });
      }
    });
  }

  private write(cell: ChangedCell): void {
    const index = this.indexOf(cell.x, cell.y);
    if (index < 0) return;
    this.terrain[index] = TERRAINS.indexOf(cell.terrain);
    this.nutrient[index] = cell.nutrient;
    this.mana[index] = cell.mana;
    const hasLichen = cell.lichen >= 0 && cell.lichen <= this.tick;
    if (cell.terrain === "soil") this.looks[index] = soilLook(this.lore, cell.nutrient, cell.mana);
    else this.looks[index] = hasLichen ? Look.lichen : Look[cell.terrain];
    if (cell.lichen > this.tick) this.bare.set(index, cell);
    else this.bare.delete(index);
  }
}
