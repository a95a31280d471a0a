// A creature on screen: what the server last said of it, and where it is on its way there.

import type { Creature, Point } from "undercroft-client";
import { type Appearance, type Figure, figureOf } from "../art/figures";
import { noise } from "../art/pixels";

const LONGEST_STRIDE_MS = 420;
const LONGEST_TIMED_STRIDE_MS = 6000;
const SHORTEST_STRIDE_MS = 50;
const LONGEST_SLIDE_CELLS = 3;
const LUNGE_MS = 200;
const LUNGE_CELLS = 0.35;
/** Each stands a little off centre, so that several on one cell can be told apart. */
const STAGGER_CELLS = 0.22;

export const LONG_AGO = Number.NEGATIVE_INFINITY;

export class Walker {
  /** Where it is drawn, as of the last `place`. */
  x: number;
  y: number;
  /** How far through its stride it is, from 0 to 1. */
  progress = 1;
  facesLeft = false;
  figure: Figure;
  private from: Point;
  private movedAt = LONG_AGO;
  private strideMs = LONGEST_STRIDE_MS;
  private lunge = { x: 0, y: 0, at: LONG_AGO };

  constructor(
    private cell: Point,
    appearance: Appearance,
    private readonly stagger: Point = { x: 0, y: 0 },
  ) {
    this.from = cell;
    this.x = cell.x + stagger.x;
    this.y = cell.y + stagger.y;
    this.figure = figureOf(appearance);
  }

  moveTo(cell: Point, now: number): void {
    const last = this.cell;
    const distance = Math.abs(cell.x - last.x) + Math.abs(cell.y - last.y);
    if (distance === 0) return;
    this.place(now);
    const slides = distance <= LONGEST_SLIDE_CELLS;
    this.from = slides ? { x: this.x - this.stagger.x, y: this.y - this.stagger.y } : cell;
    // Unless the stream gives its time, a stride takes as long as the last one did, so that it keeps up at any speed.
    this.strideMs = Math.min(Math.max(now - this.movedAt, SHORTEST_STRIDE_MS), LONGEST_STRIDE_MS);
    this.movedAt = now;
    this.cell = cell;
    if (cell.x !== last.x) this.facesLeft = cell.x < last.x;
  }

  /** So that it arrives just as it steps again. */
  spreadStrideOver(ms: number): void {
    this.strideMs = Math.min(Math.max(ms, SHORTEST_STRIDE_MS), LONGEST_TIMED_STRIDE_MS);
  }

  lungeAt(target: Point, now: number): void {
    this.lunge = { x: Math.sign(target.x - this.cell.x), y: Math.sign(target.y - this.cell.y), at: now };
    if (this.lunge.x !== 0) this.facesLeft = this.lunge.x < 0;
  }

  /** Returns whether it is in motion. */
  place(now: number): boolean {
    const { from, cell, lunge, stagger } = this;
    const progress = Math.min(1, Math.max(0, (now - this.movedAt) / this.strideMs));
    const lunged = (now - lunge.at) / LUNGE_MS;
    const reach = lunged < 1 ? Math.sin(Math.max(0, lunged) * Math.PI) * LUNGE_CELLS : 0;
    this.progress = progress;
    this.x = from.x + (cell.x - from.x) * progress + lunge.x * reach + stagger.x;
    this.y = from.y + (cell.y - from.y) * progress + lunge.y * reach + stagger.y;
    return progress < 1 || lunged < 1;
  }
}

export class Actor extends Walker {
  hitAt = LONG_AGO;
  bornAt = LONG_AGO;

  constructor(
    public creature: Creature,
    appearance: Appearance,
    readonly isHero: boolean,
  ) {
    const off = (salt: number): number => (appearance.thing ? 0 : (noise(creature.id, salt) - 0.5) * STAGGER_CELLS);
    super(creature, appearance, { x: off(0) * (isHero ? 2 : 1), y: off(1) / 2 });
    this.facesLeft = creature.facing === "left";
  }
}
