// A copy of a world, or of a region of it, kept up from the messages of a stream in either form.

import type * as Api from "./types.js";

type Parts<Message> = [Message, ...Message[]];
type Whole<Message extends { type: string }> = { type: Message["type"]; parts: Parts<Message> };
/** A message whose last part has come. */
export type Update = Whole<Api.Hello> | Whole<Api.Snapshot> | Whole<Api.Delta> | Whole<Api.Status>;

const TERRAIN: Record<string, Api.Terrain> = { "#": "soil", X: "bedrock", ".": "floor", _: "crawlway" };

/** The compact form gives each id as its distance from the one before. */
function idsOf(entry: { ids: number[] } | { gaps: number[] }): number[] {
  let id = 0;
  return "ids" in entry ? entry.ids : entry.gaps.map((gap) => (id += gap));
}

export class Mirror {
  hello: Api.Hello | undefined;
  seq = -1;
  tick = -1;
  game: Api.Game | undefined;
  pace: Api.Pace | undefined;
  region: Api.Region = { x: 0, y: 0, width: 0, height: 0 };
  /** By id. A creature that changes is replaced, so one that you keep stays as it was. */
  readonly creatures = new Map<number, Api.Creature>();
  private patches: Api.MapPatch[] = [];
  private readonly changedCells = new Map<number, Api.ChangedCell>();
  private parts: Api.ServerMessage[] = [];

  /** Undefined outside the region. */
  cell(x: number, y: number): Api.ChangedCell | undefined {
    const patch = this.patches.find((p) => x >= p.x && x < p.x + p.width && y >= p.y && y < p.y + p.height);
    const terrain = patch && TERRAIN[patch.rows[y - patch.y]?.[x - patch.x] ?? ""];
    if (!terrain) return undefined;
    const index = (y - patch.y) * patch.width + x - patch.x;
    const [nutrient = 0, mana = 0, lichen = -1] = [patch.nutrient[index], patch.mana[index], patch.lichen[index]];
    return this.changedCells.get(this.indexOf(x, y)) ?? { x, y, terrain, nutrient, mana, lichen };
  }

  /** Takes any message from the server, and gives what it completed. A delta comes back as one part, in the full form. */
  receive(message: Api.ServerMessage): Update | undefined {
    this.parts.push(message);
    if ("more" in message && message.more) return undefined;
    const parts = this.parts.splice(0);
    switch (message.type) {
      case "hello":
        this.hello = { ...message, species: (parts as Api.Hello[]).flatMap((part) => part.species) };
        return { type: "hello", parts: parts as Parts<Api.Hello> };
      case "snapshot":
        this.restart(parts as Parts<Api.Snapshot>);
        return { type: "snapshot", parts: parts as Parts<Api.Snapshot> };
      case "delta":
        return { type: "delta", parts: [this.advance(parts as Parts<Api.Delta | Api.CompactDelta>)] };
      case "status":
        this.pace = { running: message.running, speed: message.speed, stopped: message.stopped };
        return { type: "status", parts: [message] };
      default:
        return undefined;
    }
  }

  /** Forgets a message whose last part will never come. */
  interrupt(): void {
    this.parts = [];
  }

  private indexOf(x: number, y: number): number {
    return (y - this.region.y) * this.region.width + x - this.region.x;
  }

  private restart(parts: Parts<Api.Snapshot>): void {
    const [{ seq, tick, game, region, running, speed, stopped }] = parts;
    Object.assign(this, { seq, tick, game, region, pace: { running, speed, stopped } });
    this.patches = parts.map((part) => part.map);
    this.changedCells.clear();
    this.creatures.clear();
    for (const creature of parts.flatMap((part) => part.creatures)) this.creatures.set(creature.id, creature);
  }

  /** The creatures that a compact delta changes without giving them whole. */
  private expand(parts: (Api.Delta | Api.CompactDelta)[]): Map<number, Api.Creature> {
    const changed = new Map<number, Api.Creature>();
    // One that is not held is arriving, and comes whole.
    const copiesOf = (entry: { gaps: number[] }): Api.Creature[] =>
      idsOf(entry).flatMap((id) => {
        const held = this.creatures.get(id);
        if (held && !changed.has(id)) changed.set(id, { ...held });
        return changed.get(id) ?? [];
      });
    for (const part of parts) {
      for (const step of part.steps ?? []) {
        for (const creature of "gaps" in step ? copiesOf(step) : []) {
          creature.x += step.dx;
          creature.y += step.dy;
        }
      }
      for (const { gaps, ...values } of ("changes" in part && part.changes) || []) {
        for (const creature of copiesOf({ gaps })) Object.assign(creature, values);
      }
    }
    return changed;
  }

  private advance(parts: Parts<Api.Delta | Api.CompactDelta>): Api.Delta {
    const [{ seq, tick, missed = null, game = this.game }] = parts;
    if (!game) throw new Error("A delta came before any snapshot.");
    Object.assign(this, { seq, tick, game });
    const changed = this.expand(parts);
    const removed = parts.flatMap((part) => part.removed ?? []);
    const cells = parts.flatMap((part) => part.cells ?? []);
    const events = parts.flatMap((part) => part.events ?? []);
    const steps = parts.flatMap((part) =>
      (part.steps ?? []).map((step) => ({ dx: step.dx, dy: step.dy, ticks: step.ticks, ids: idsOf(step) })),
    );
    for (const creature of parts.flatMap((part) => part.creatures ?? [])) changed.set(creature.id, creature);
    for (const [id, creature] of changed) this.creatures.set(id, creature);
    for (const id of removed) this.creatures.delete(id);
    for (const cell of cells) this.changedCells.set(this.indexOf(cell.x, cell.y), cell);
    const creatures = [...changed.values()];
    return { type: "delta", seq, tick, missed, game, creatures, removed, cells, events, steps, more: false };
  }
}
