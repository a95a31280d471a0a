// Draws thousands of figures by writing their pixels into one picture. A call of drawImage costs some microseconds
// however small the image, which makes this ten times as fast for a crowd, and slower for a handful.

import { POSE_SIZE } from "../art/figures";
import { newCanvas, Pixels } from "../art/pixels";
import { TILE_SIZE } from "../art/tiles";
import type { Frame } from "./frame";

/** Wide enough that no figure in view overhangs the picture, so that no write needs clipping. */
const MARGIN_CELLS = 2;
const LEAST_OPAQUE = 100;

/** A figure's opaque pixels, and where each lies in the picture from the corner of the figure's cell. */
interface Stamp {
  offsets: Int32Array;
  colours: Uint32Array;
}

export class Crowd {
  /** The side of a cell in the picture: as on screen, but never finer than the art. */
  private unit = 0;
  private picture = new Pixels(1, 1);
  private context = newCanvas(1, 1);
  private stamps = new WeakMap<HTMLCanvasElement, Stamp>();
  private left = 0;
  private top = 0;

  begin({ view, cell }: Frame): void {
    const unit = Math.min(cell, TILE_SIZE);
    const [width, height] = [view.width, view.height].map((cells) => Math.ceil(cells + 2 * MARGIN_CELLS) * unit) as [
      number,
      number,
    ];
    const { picture } = this;
    const fits = unit === this.unit && width <= picture.width && height <= picture.height;
    if (!fits || picture.data.length > 2 * width * height) {
      this.unit = unit;
      // A cell to spare, since a pan makes the view a cell wider and narrower by turns.
      this.picture = new Pixels(width + unit, height + unit);
      this.context = newCanvas(width + unit, height + unit);
      this.stamps = new WeakMap();
    }
    this.picture.data.fill(0);
    this.left = view.x - MARGIN_CELLS;
    this.top = view.y - MARGIN_CELLS;
  }

  /** The place must be one that the frame shows, and a pose must always come with the same scale. */
  add(pose: HTMLCanvasElement, scale: number, x: number, y: number): void {
    const { offsets, colours } = this.stamps.get(pose) ?? this.cutStamp(pose, scale);
    const { data, width } = this.picture;
    const corner = Math.round((y - this.top) * this.unit) * width + Math.round((x - this.left) * this.unit);
    for (let index = 0; index < offsets.length; index++) data[corner + (offsets[index] ?? 0)] = colours[index] ?? 0;
  }

  finish(frame: Frame): void {
    const { picture, context } = this;
    const scale = frame.cell / this.unit;
    context.putImageData(picture.imageData(), 0, 0);
    frame.context.drawImage(
      context.canvas,
      frame.left(this.left),
      frame.top(this.top),
      picture.width * scale,
      picture.height * scale,
    );
  }

  private cutStamp(pose: HTMLCanvasElement, scale: number): Stamp {
    const side = Math.round((this.unit * POSE_SIZE * scale) / TILE_SIZE);
    const overhang = (side - this.unit) >> 1;
    const rise = side - this.unit - Math.round(this.unit / TILE_SIZE);
    const shrunk = newCanvas(side, side);
    shrunk.imageSmoothingQuality = "high";
    shrunk.drawImage(pose, 0, 0, side, side);
    const pixels = new Uint32Array(shrunk.getImageData(0, 0, side, side).data.buffer);
    const opaque = [...pixels.entries()].filter(([, pixel]) => pixel >>> 24 >= LEAST_OPAQUE);
    const stamp = {
      offsets: Int32Array.from(
        opaque,
        ([at]) => (Math.floor(at / side) - rise) * this.picture.width + (at % side) - overhang,
      ),
      colours: Uint32Array.from(opaque, ([, pixel]) => pixel | 0xff000000),
    };
    this.stamps.set(pose, stamp);
    return stamp;
  }
}
