// Small images as arrays of packed pixels, and the few operations that the art needs.

import { INK_COLOUR, PALETTE } from "./palette";

/** A colour in the byte order of ImageData: red lowest. Zero is transparent. */
export type Pixel = number;

export function pixelOf(hex: string): Pixel {
  const rgb = Number.parseInt(hex.slice(1), 16);
  return (0xff000000 | ((rgb & 0xff) << 16) | (rgb & 0xff00) | (rgb >> 16)) >>> 0;
}

export function mix(from: Pixel, to: Pixel, share: number): Pixel {
  const channel = (shift: number): number => {
    const start = (from >>> shift) & 0xff;
    return Math.round(start + (((to >>> shift) & 0xff) - start) * share) << shift;
  };
  return (0xff000000 | channel(16) | channel(8) | channel(0)) >>> 0;
}

export const INK = pixelOf(INK_COLOUR);
export const LIGHT = pixelOf("#fff6dc");

/** A steady number from 0 to 1 for a place, so that texture needs no stored randomness. */
export function noise(x: number, y: number, salt = 0): number {
  let hash = Math.imul(x, 374761393) ^ Math.imul(y, 668265263) ^ Math.imul(salt + 1, 1442695041);
  hash = Math.imul(hash ^ (hash >>> 13), 1274126177);
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
}

export class Pixels {
  readonly data: Uint32Array<ArrayBuffer>;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.data = new Uint32Array(width * height);
  }

  /** Reads rows of palette letters; `recolour` overrides some of the letters. */
  static parse(drawing: string, recolour: Record<string, Pixel> = {}): Pixels {
    const rows = drawing.trim().split(/\s+/);
    const image = new Pixels(Math.max(...rows.map((row) => row.length)), rows.length);
    return image.paint((x, y) => {
      const letter = rows[y]?.[x] ?? ".";
      const colour = PALETTE[letter];
      return recolour[letter] ?? (colour ? pixelOf(colour) : 0);
    });
  }

  at(x: number, y: number): Pixel {
    const inside = x >= 0 && y >= 0 && x < this.width && y < this.height;
    return inside ? (this.data[y * this.width + x] ?? 0) : 0;
  }

  /** Replaces every pixel by what `colourAt` makes of it. */
  paint(colourAt: (x: number, y: number, old: Pixel) => Pixel): this {
    for (let y = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++) {
        this.data[y * this.width + x] = colourAt(x, y, this.at(x, y));
      }
    }
    return this;
  }

  stamp(image: Pixels, left = 0, top = 0): this {
    return this.paint((x, y, old) => image.at(x - left, y - top) || old);
  }

  /** A copy that is a pixel larger all round, with a line along the shape's edge. */
  outlined(line = INK): Pixels {
    return new Pixels(this.width + 2, this.height + 2).paint((x, y) => {
      const touches = this.at(x - 2, y - 1) || this.at(x, y - 1) || this.at(x - 1, y - 2) || this.at(x - 1, y);
      return this.at(x - 1, y - 1) || (touches ? line : 0);
    });
  }

  imageData(): ImageData {
    return new ImageData(new Uint8ClampedArray(this.data.buffer), this.width, this.height);
  }

  canvas(): HTMLCanvasElement {
    const context = newCanvas(this.width, this.height);
    context.putImageData(this.imageData(), 0, 0);
    return context.canvas;
  }
}

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  return context;
}

export function newCanvas(width: number, height: number): CanvasRenderingContext2D {
  return contextOf(Object.assign(document.createElement("canvas"), { width, height }));
}
