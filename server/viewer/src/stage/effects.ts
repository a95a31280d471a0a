// Short-lived decoration: flying bits, rising numbers and icons, and bolts of magic.

import type { Point } from "undercroft-client";
import { type IconName, iconOf } from "../art/icons";
import type { Frame } from "./frame";

interface Effect {
  at: Point;
  startedAt: number;
  lastsMs: number;
  /** `age` runs from 0 to 1. */
  draw(frame: Frame, age: number): void;
}

const MOST_EFFECTS = 160;
const BITS_PER_BURST = 9;
const SAYING_MS = 850;
const TALLEST_SAYING_PIXELS = 30;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Effects {
  private live: Effect[] = [];

  /** Bits fly out of a cell and fall; with a negative `gravity` they float up. */
  burst(at: Point, colours: readonly string[], gravity = 0.9): void {
    if (calm.matches) return;
    const turn = Math.random() * Math.PI;
    this.add(at, 520, (frame, age) => {
      const size = Math.max(1, Math.round(frame.dot * 2.6 * (1 - age * 0.7)));
      for (let bit = 0; bit < BITS_PER_BURST; bit++) {
        const angle = turn + (bit * 2 * Math.PI) / BITS_PER_BURST;
        const reach = Math.sqrt(age) * (0.45 + (bit % 3) * 0.16);
        const y = at.y + 0.5 + Math.sin(angle) * reach + gravity * age * (age - 0.5);
        frame.context.fillStyle = colours[bit % colours.length] ?? "";
        frame.context.fillRect(frame.left(at.x + 0.5 + Math.cos(angle) * reach), frame.top(y), size, size);
      }
    });
  }

  /** What is said at once on one cell is stacked, so that all of it can be read. */
  say(at: Point, text: string, colour: string): void {
    const since = performance.now() - SAYING_MS / 3;
    const earlier = this.live.filter(
      (other) => other.lastsMs === SAYING_MS && other.startedAt > since && other.at.x === at.x && other.at.y === at.y,
    ).length;
    this.add(at, SAYING_MS, (frame, age) => {
      if (!frame.isClose) return;
      const height = Math.min(0.8, (TALLEST_SAYING_PIXELS * devicePixelRatio) / frame.cell);
      frame.label(text, { x: at.x + 0.5, y: at.y - Math.sqrt(age) * 0.6 - earlier * height * 0.7 }, height, colour);
    });
  }

  raise(at: Point, icon: IconName): void {
    this.add(at, 900, (frame, age) => frame.art(iconOf(icon), { x: at.x + 0.5, y: at.y + 0.2 - age * 0.7 }, 0.75));
  }

  bolt(from: Point, to: Point, colour: string): void {
    this.add(to, 260, (frame) => frame.line([from, to], colour));
  }

  ring(at: Point, colour: string, radius = 0.8): void {
    this.add(at, 450, (frame, age) => {
      const { context } = frame;
      context.beginPath();
      context.arc(frame.left(at.x + 0.5), frame.top(at.y + 0.5), frame.cell * radius * Math.sqrt(age), 0, 2 * Math.PI);
      context.lineWidth = frame.dot;
      context.strokeStyle = colour;
      context.stroke();
    });
  }

  /** Returns whether any is still going. */
  draw(frame: Frame): boolean {
    this.live = this.live.filter((effect) => frame.now < effect.startedAt + effect.lastsMs);
    for (const effect of this.live) {
      if (!frame.shows(effect.at.x, effect.at.y)) continue;
      const age = Math.max(0, (frame.now - effect.startedAt) / effect.lastsMs);
      frame.context.globalAlpha = Math.min(1, (1 - age) * 3);
      effect.draw(frame, age);
    }
    frame.context.globalAlpha = 1;
    return this.live.length > 0;
  }

  private add(at: Point, lastsMs: number, draw: Effect["draw"]): void {
    if (this.live.length < MOST_EFFECTS) this.live.push({ at, startedAt: performance.now(), lastsMs, draw });
  }
}
