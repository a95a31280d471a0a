// One frame being drawn: the canvas, the time, and how cells map to the screen's own pixels.

import type { Point, Region } from "undercroft-client";

import { lettering } from "./lettering";

export class Frame {
  constructor(
    readonly context: CanvasRenderingContext2D,
    /** The side of a cell in pixels. */
    readonly cell: number,
    /** Where the map's top left corner falls. */
    readonly origin: Point,
    readonly view: Region,
    readonly now: number,
  ) {}

  left(x: number): number {
    return Math.round(this.origin.x + x * this.cell);
  }

  top(y: number): number {
    return Math.round(this.origin.y + y * this.cell);
  }

  /** One pixel of the art, and never less than one of the screen. */
  get dot(): number {
    return Math.max(1, Math.round(this.cell / 16));
  }

  /** Whether a cell is large enough to carry a number. */
  get isClose(): boolean {
    return this.cell >= 20 * devicePixelRatio;
  }

  shows(x: number, y: number): boolean {
    const { view } = this;
    return x > view.x - 1 && y > view.y - 1 && x < view.x + view.width && y < view.y + view.height;
  }

  fillCell({ x, y }: Point, colour: string): void {
    this.context.fillStyle = colour;
    this.context.fillRect(this.left(x), this.top(y), this.cell, this.cell);
  }

  /** Outlined text, centred on a place; `height` is in cells. */
  label(text: string, { x, y }: Point, height: number, colour: string): void {
    const picture = lettering(text, Math.round(height * this.cell), colour);
    this.context.drawImage(picture, this.left(x) - (picture.width >> 1), this.top(y) - (picture.height >> 1));
  }

  /** A line through the middles of cells. */
  line(cells: readonly Point[], colour: string, dashed = false): void {
    const { context, dot } = this;
    context.beginPath();
    for (const { x, y } of cells) context.lineTo(this.left(x + 0.5), this.top(y + 0.5));
    context.lineJoin = "miter";
    context.setLineDash(dashed ? [dot * 2, dot * 2] : []);
    context.lineWidth = Math.max(2, dot * 1.5);
    context.strokeStyle = colour;
    context.stroke();
    context.setLineDash([]);
  }

  /** Four corner marks round a cell. */
  brackets({ x, y }: Point, colour: string): void {
    const { context, cell } = this;
    const thick = Math.max(2, this.dot);
    const arm = Math.max(4, Math.round(cell / 3.5));
    const [left, top, side] = [this.left(x) - thick, this.top(y) - thick, cell + 2 * thick];
    context.fillStyle = colour;
    for (const right of [0, 1]) {
      for (const bottom of [0, 1]) {
        context.fillRect(left + right * (side - arm), top + bottom * (side - thick), arm, thick);
        context.fillRect(left + right * (side - thick), top + bottom * (side - arm), thick, arm);
      }
    }
  }

  /** Draws art at its own scale, with its middle on a place. */
  art(image: HTMLCanvasElement, { x, y }: Point, scale = 1): void {
    const width = Math.round((image.width * this.cell * scale) / 16);
    const height = Math.round((image.height * this.cell * scale) / 16);
    this.context.drawImage(image, this.left(x) - (width >> 1), this.top(y) - (height >> 1), width, height);
  }
}
