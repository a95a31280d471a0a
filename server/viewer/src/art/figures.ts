// Turns the drawings into poses ready to draw, and makes up a figure for a species that has no drawing.

import { INK, LIGHT, mix, newCanvas, Pixels, pixelOf } from "./pixels";
import { ANIMALS, STAND_IN } from "./sprites/animals";
import { MANA_CHAIN } from "./sprites/mana-chain";
import { NUTRIENT_CHAIN } from "./sprites/nutrient-chain";
import { PEOPLE } from "./sprites/people";
import { BARRIER, PLATE } from "./sprites/things";

/** The side of a pose in pixels: a 16-pixel cell and room for an outline. */
export const POSE_SIZE = 18;

export interface Appearance {
  name: string;
  glyph: string;
  colour: string;
  /** Its own art, as rows of palette letters. */
  drawing?: string;
  /** What stands in for it, if it is a thing. */
  thing?: "barrier" | "plate";
}

export interface Figure {
  /** Indexed by `poseIndex`. */
  poses: HTMLCanvasElement[];
  /** Centred in its square, for panels. */
  portrait: HTMLCanvasElement;
  /** All white, for the instant of a hit. */
  flash: HTMLCanvasElement;
  /** How far the head is below the top of a pose, in pixels. */
  headroom: number;
  /** A thing is drawn under whoever stands on it. */
  isThing: boolean;
  /** A square of its colour, for when a cell is too small to hold a drawing. */
  dot: HTMLCanvasElement;
}

export function poseIndex(facesLeft: boolean, crouches: boolean): number {
  return (facesLeft ? 2 : 0) + (crouches ? 1 : 0);
}

const DRAWINGS = new Map(Object.entries({ ...NUTRIENT_CHAIN, ...MANA_CHAIN, ...PEOPLE, ...ANIMALS }));
const THINGS = { barrier: BARRIER, plate: PLATE };
const FEET_ROWS = 3;

function standIn({ glyph, colour, thing }: Appearance): Pixels {
  const skin = pixelOf(colour);
  const body = Pixels.parse(thing ? THINGS[thing] : STAND_IN, {
    w: mix(skin, LIGHT, 0.4),
    W: skin,
    s: mix(skin, INK, 0.35),
  });
  const context = newCanvas(body.width, body.height);
  context.font = "9px monospace";
  context.textAlign = "center";
  context.fillText(glyph, body.width / 2, thing ? (body.height >> 1) + 3 : 12);
  const coverage = context.getImageData(0, 0, body.width, body.height).data;
  const isDark = ((skin >>> 8) & 0xff) < 110;
  const lettering = isDark ? LIGHT : INK;
  return body.paint((x, y, old) => ((coverage[(y * body.width + x) * 4 + 3] ?? 0) > 90 ? lettering : old));
}

function pose(body: Pixels, mirrored: boolean, crouches: boolean): Pixels {
  const posed = new Pixels(body.width, body.height).paint((x, y) => {
    const sinks = crouches && y < body.height - FEET_ROWS + 1;
    return body.at(mirrored ? body.width - 1 - x : x, sinks ? y - 1 : y);
  });
  const image = posed.outlined();
  return new Pixels(POSE_SIZE, POSE_SIZE).stamp(image, (POSE_SIZE - image.width) >> 1, POSE_SIZE - 1 - image.height);
}

function makeFigure(appearance: Appearance): Figure {
  const drawing = appearance.drawing ?? DRAWINGS.get(appearance.name);
  const body = drawing ? Pixels.parse(drawing) : standIn(appearance);
  // A mirrored glyph would read as another letter.
  const sides = [false, drawing !== undefined && !appearance.thing];
  return {
    poses: sides.flatMap((mirrored) =>
      [false, true].map((crouches) => pose(body, mirrored, crouches && !appearance.thing).canvas()),
    ),
    portrait: new Pixels(POSE_SIZE, POSE_SIZE)
      .stamp(body.outlined(), (POSE_SIZE - 2 - body.width) >> 1, (POSE_SIZE - 1 - body.height) >> 1)
      .canvas(),
    flash: pose(body, false, false)
      .paint((_x, _y, old) => (old ? LIGHT : 0))
      .canvas(),
    isThing: appearance.thing !== undefined,
    headroom: POSE_SIZE - 3 - body.height,
    dot: new Pixels(POSE_SIZE, POSE_SIZE)
      .stamp(
        new Pixels(16, 16).paint(() => pixelOf(appearance.colour)),
        1,
        1,
      )
      .canvas(),
  };
}

const figures = new Map<string, Figure>();

export function figureOf(appearance: Appearance): Figure {
  const { name, glyph, colour, thing, drawing } = appearance;
  const key = `${name} ${glyph} ${colour} ${thing} ${drawing}`;
  const figure = figures.get(key) ?? makeFigure(appearance);
  figures.set(key, figure);
  return figure;
}

export const KING: Appearance = { name: "king", glyph: "K", colour: "#ffdc5e" };
