// A world, or a region of it, as the viewer holds it: filled from a snapshot or a state, then kept up by deltas.

import type { Cell, Creature, Delta, Game, MapPatch, Point, Region, State } from "undercroft-client";
import { figureOf, KING } from "../art/figures";
import { Actor, Walker } from "./actor";
import { Ground } from "./ground";
import type { Lore } from "./lore";

export interface Contents {
  seq: number;
  tick: number;
  game: Game;
  region: Region;
  patches: MapPatch[];
  creatures: Creature[];
}

export function contentsOf({ seq, tick, game, map, creatures }: State): Contents {
  const { x, y, width, height } = map;
  return { seq, tick, game, region: { x, y, width, height }, patches: [map], creatures };
}

export function pointOf([x, y]: Cell): Point {
  return { x, y };
}

function looksAlike(a: Creature, b: Creature): boolean {
  return a.species === b.species && (a.statuses === b.statuses || String(a.statuses) === String(b.statuses));
}

export class Scene {
  readonly actors = new Map<number, Actor>();
  readonly ground: Ground;
  seq: number;
  tick: number;
  game: Game;
  king: Walker | null;

  /** Creatures that were in `before`, under the same rules, walk on from where they stood there. */
  constructor(
    readonly lore: Lore,
    contents: Contents,
    before?: Scene | null,
  ) {
    this.seq = contents.seq;
    this.tick = contents.tick;
    this.game = contents.game;
    this.ground = new Ground(contents.region, contents.patches, lore, contents.tick);
    this.king = before?.king ?? null;
    const now = performance.now();
    const known = before?.lore === lore ? before.actors : undefined;
    for (const creature of contents.creatures) this.update(creature, known?.get(creature.id), now);
    this.moveKing(now);
  }

  /** `tickMs` is how long a tick lasts on the clock, if the world keeps time. */
  apply(delta: Delta, tickMs?: number): void {
    const now = performance.now();
    this.seq = delta.seq;
    this.tick = delta.tick;
    this.game = delta.game;
    this.ground.advanceTo(delta.tick);
    for (const cell of delta.cells) this.ground.set(cell);
    for (const creature of delta.creatures) {
      const known = this.actors.get(creature.id);
      const actor = this.update(creature, known, now);
      if (!known) actor.bornAt = now;
    }
    for (const { dx, dy, ticks, ids } of delta.steps) {
      // Several steps in one frame may have gone round a corner, and keep the short slide that any move gets.
      if (tickMs === undefined || Math.abs(dx) > 1 || Math.abs(dy) > 1) continue;
      for (const id of ids) this.actors.get(id)?.spreadStrideOver(ticks * tickMs);
    }
    for (const id of delta.removed) this.actors.delete(id);
    this.moveKing(now);
  }

  creaturesOn({ x, y }: Point): Creature[] {
    return this.topmostFirst(({ creature }) => creature.x === x && creature.y === y);
  }

  /** Those drawn at a place. */
  creaturesUnder(place: Point): Creature[] {
    const isUnder = ({ x, y }: Point): boolean =>
      Math.abs(x + 0.5 - place.x) <= 0.5 && Math.abs(y + 0.5 - place.y) <= 0.5;
    return this.topmostFirst((actor) => isUnder(actor) || isUnder(actor.creature));
  }

  private topmostFirst(isWanted: (actor: Actor) => boolean): Creature[] {
    return [...this.actors.values()]
      .filter(isWanted)
      .sort(
        (a, b) =>
          Number(b.isHero) - Number(a.isHero) || b.figure.layer - a.figure.layer || a.creature.id - b.creature.id,
      )
      .map(({ creature }) => creature);
  }

  private update(creature: Creature, known: Actor | undefined, now: number): Actor {
    const { lore } = this;
    const actor =
      known ?? new Actor(creature, lore.appearanceOf(creature), lore.species(creature.species).side === "hero");
    if (!looksAlike(actor.creature, creature)) actor.figure = figureOf(lore.appearanceOf(creature));
    actor.creature = creature;
    actor.moveTo(creature, now);
    this.actors.set(creature.id, actor);
    return actor;
  }

  private moveKing(now: number): void {
    const cell = this.game.king && pointOf(this.game.king);
    this.king = cell && (this.king ?? new Walker(cell, KING));
    if (cell) this.king?.moveTo(cell, now);
  }
}
