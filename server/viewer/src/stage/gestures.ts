// Turns mouse, pen and touch into pans, zooms, taps and strokes.

import type { Point } from "undercroft-client";
import type { Camera } from "./camera";

/** What the tool in hand does with the map. Places have fractions; cells are whole. */
export interface Hand {
  /** Whether a drag from this cell is a stroke. Any other drag pans. */
  strokesFrom(cell: Point, byTouch: boolean): boolean;
  stroke(cell: Point, isFirst: boolean, byTouch: boolean): void;
  tap(place: Point, byTouch: boolean): void;
}

const TAP_SLOP_PIXELS = 6;

export function cellOf({ x, y }: Point): Point {
  return { x: Math.floor(x), y: Math.floor(y) };
}

/** The cells after `from` up to `to`, each beside the last, so that a quick drag digs an unbroken tunnel. */
function cellsBetween(from: Point, to: Point): Point[] {
  const [across, down] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  const cells: Point[] = [];
  for (let stepsX = 0, stepsY = 0; stepsX < across || stepsY < down; ) {
    if ((stepsX + 0.5) * down < (stepsY + 0.5) * across) stepsX++;
    else stepsY++;
    cells.push({ x: from.x + stepsX * Math.sign(to.x - from.x), y: from.y + stepsY * Math.sign(to.y - from.y) });
  }
  return cells;
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export class Gestures {
  private readonly pointers = new Map<number, Point>();
  private drag: "undecided" | "stroke" | "pan" = "pan";
  private byTouch = false;

  constructor(
    private readonly camera: Camera,
    private readonly hand: () => Hand,
    private readonly hover: (cell: Point | null) => void,
  ) {}

  /** Listens until `signal` aborts. */
  attach(element: HTMLElement, signal: AbortSignal): void {
    const position = (event: MouseEvent): Point => {
      const box = element.getBoundingClientRect();
      return { x: event.clientX - box.left, y: event.clientY - box.top };
    };
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      react: (event: HTMLElementEventMap[Type]) => void,
    ): void => element.addEventListener(type, react, { signal, passive: false });
    on("pointerdown", (event) => {
      element.setPointerCapture(event.pointerId);
      this.byTouch = event.pointerType === "touch";
      this.pointers.set(event.pointerId, position(event));
      this.drag = this.pointers.size === 1 && event.button === 0 ? "undecided" : "pan";
    });
    on("pointermove", (event) => this.move(event.pointerId, position(event)));
    on("pointerup", (event) => this.release(event.pointerId, position(event)));
    on("pointercancel", (event) => this.pointers.delete(event.pointerId));
    on("pointerleave", (event) => event.pointerType !== "touch" && this.hover(null));
    on("contextmenu", (event) => event.preventDefault());
    on("wheel", (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      this.camera.zoomBy(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0018)), position(event));
    });
  }

  private cellAt(position: Point): Point {
    return cellOf(this.camera.placeAt(position));
  }

  private move(id: number, to: Point): void {
    const from = this.pointers.get(id);
    if (this.drag !== "pan" || !from) this.hover(this.cellAt(to));
    if (!from) return;
    if (this.drag === "undecided") {
      if (distance(from, to) < TAP_SLOP_PIXELS) return;
      this.beginDrag(this.cellAt(from));
    }
    this.pointers.set(id, to);
    const other = [...this.pointers].find(([otherId]) => otherId !== id)?.[1];
    if (other) this.pinch(other, from, to);
    else if (this.drag === "pan") this.camera.panBy(from.x - to.x, from.y - to.y);
    else this.extendStroke(this.cellAt(from), this.cellAt(to));
  }

  private beginDrag(cell: Point): void {
    this.drag = this.camera.holds(cell) && this.hand().strokesFrom(cell, this.byTouch) ? "stroke" : "pan";
    if (this.drag === "stroke") this.hand().stroke(cell, true, this.byTouch);
    else this.hover(null);
  }

  private extendStroke(from: Point, to: Point): void {
    for (const cell of cellsBetween(from, to)) {
      if (this.camera.holds(cell)) this.hand().stroke(cell, false, this.byTouch);
    }
  }

  private pinch(still: Point, from: Point, to: Point): void {
    this.camera.panBy((from.x - to.x) / 2, (from.y - to.y) / 2);
    const middle = { x: (still.x + to.x) / 2, y: (still.y + to.y) / 2 };
    this.camera.zoomBy(Math.max(1, distance(still, to)) / Math.max(1, distance(still, from)), middle);
  }

  private release(id: number, position: Point): void {
    const wasTap = this.pointers.delete(id) && this.drag === "undecided";
    const place = this.camera.placeAt(position);
    if (!wasTap || !this.camera.holds(place)) return;
    this.hover(cellOf(place));
    this.hand().tap(place, this.byTouch);
  }
}
