// Turns the drawings into poses ready to draw, and makes up a figure for a species that has no drawing.

import { INK, LIGHT, mix, newCanvas, type Pixel, Pixels, pixelOf } from "./pixels";
import { ANIMALS, STAND_IN } from "./sprites/animals";
import { LATER_FORMS } from "./sprites/later-forms";
import { MANA_CHAIN } from "./sprites/mana-chain";
import { NUTRIENT_CHAIN } from "./sprites/nutrient-chain";
import { PEOPLE } from "./sprites/people";
import { PIP, STATUS_BADGES } from "./sprites/statuses";
import { BARRIER, PLATE, THINGS } from "./sprites/things";

/** The side of a pose in pixels: a 16-pixel cell and room for an outline. */
export const POSE_SIZE = 18;
export const LAYERS = 4;

export interface Appearance {
  name: string;
  glyph: string;
  colour: string;
  /** Its own art, as rows of palette letters. */
  drawing?: string;
  /** What stands in for it, if it is a thing. */
  thing?: "barrier" | "plate";
  /** From 0, the young, to 1, the prime; undefined for what does not grow. */
  maturity?: number;
  /** The colour of a status that will pass. */
  tint?: string;
  badges?: Badge[];
}

interface Badge {
  name: string;
  colour: string;
}

export interface Figure {
  /** Indexed by `poseIndex`. */
  poses: HTMLCanvasElement[];
  /** Centred in its square, for panels. */
  portrait: HTMLCanvasElement;
  /** All white, for the instant of a hit. */
  flash: HTMLCanvasElement;
  /** How far the head is below the top of its cell, in pixels. */
  headroom: number;
  /** Of several on a cell, the highest is drawn on top: things, then the herd, those that grow, and what glows. */
  layer: number;
  /** A square of its colour, for when a cell is too small to hold a drawing. */
  dot: HTMLCanvasElement;
  /** How large it is drawn, where 1 fills a cell. */
  scale: number;
  /** The colour of the light that it gives. */
  glow: string | undefined;
  /** To lay over it at full size, when it faces right and left; none if it has no status to show. */
  badges: HTMLCanvasElement[];
}

export function poseIndex(facesLeft: boolean, crouches: boolean): number {
  return (facesLeft ? 2 : 0) + (crouches ? 1 : 0);
}

const DRAWINGS = new Map(
  Object.entries({ ...NUTRIENT_CHAIN, ...LATER_FORMS, ...MANA_CHAIN, ...PEOPLE, ...ANIMALS, ...THINGS }),
);
const GLOWS = new Map(Object.entries({ rune: "#c98aff", torch: "#ffb347", demon: "#ff4a3c" }));
const STAND_IN_THINGS = { barrier: BARRIER, plate: PLATE };
const FEET_ROWS = 3;
const YOUNG_SCALE = 0.7;
const PRIME_SCALE = 1.15;
const TINT_SHARE = 0.4;
const MOST_BADGES = 3;
const MOST_KEPT = 2000;

/** Size alone is hard to judge from far, so the grown have a silver edge, and those in their prime a golden one. */
function edgeOf({ maturity = 0 }: Appearance): Pixel {
  return maturity === 1 ? pixelOf("#ffdc5e") : maturity > 0.5 ? pixelOf("#b9c4d8") : 0;
}

function badgeOf({ name, colour }: Badge): Pixels {
  const drawing = STATUS_BADGES.get(name)?.drawing;
  return (drawing ? Pixels.parse(drawing) : Pixels.parse(PIP, { w: pixelOf(colour) })).outlined();
}

/** Down the side of its back from its head, where they leave its face clear. */
function badgeColumn(badges: Pixels[], head: number, facesLeft: boolean): HTMLCanvasElement {
  const column = new Pixels(POSE_SIZE, POSE_SIZE);
  const length = badges.reduce((sum, { height }) => sum + height - 1, 1);
  let top = Math.max(0, Math.min(head - 1, POSE_SIZE - length));
  for (const badge of badges) {
    column.stamp(badge, facesLeft ? POSE_SIZE - badge.width : 0, top);
    top += badge.height - 1;
  }
  return column.canvas();
}

function standIn({ glyph, colour, thing }: Appearance): Pixels {
  const skin = pixelOf(colour);
  const body = Pixels.parse(thing ? STAND_IN_THINGS[thing] : STAND_IN, {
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

function pose(body: Pixels, edge: Pixel, mirrored: boolean, crouches: boolean): Pixels {
  const posed = new Pixels(body.width, body.height).paint((x, y) => {
    const sinks = crouches && y < body.height - FEET_ROWS + 1;
    return body.at(mirrored ? body.width - 1 - x : x, sinks ? y - 1 : y);
  });
  const image = posed.outlined().outlined(edge);
  return new Pixels(POSE_SIZE, POSE_SIZE).stamp(image, (POSE_SIZE - image.width) >> 1, POSE_SIZE - image.height);
}

function makeFigure(appearance: Appearance): Figure {
  const drawing = appearance.drawing ?? DRAWINGS.get(appearance.name);
  const body = drawing ? Pixels.parse(drawing) : standIn(appearance);
  const { maturity, tint, badges = [] } = appearance;
  const glow = appearance.drawing ? undefined : GLOWS.get(appearance.name);
  const scale = maturity === undefined ? 1 : YOUNG_SCALE + maturity * (PRIME_SCALE - YOUNG_SCALE);
  const headroom = Math.round(POSE_SIZE - 2 - (body.height + 1) * scale);
  const marks = badges.slice(0, MOST_BADGES).map(badgeOf);
  const edge = edgeOf(appearance);
  if (tint) body.paint((_x, _y, old) => old && mix(old, pixelOf(tint), TINT_SHARE));
  // A mirrored glyph would read as another letter.
  const sides = [false, drawing !== undefined && !appearance.thing];
  return {
    poses: sides.flatMap((mirrored) =>
      [false, true].map((crouches) => pose(body, edge, mirrored, crouches && !appearance.thing).canvas()),
    ),
    portrait: new Pixels(POSE_SIZE, POSE_SIZE)
      .stamp(body.outlined().outlined(edge), (POSE_SIZE - 4 - body.width) >> 1, (POSE_SIZE - 3 - body.height) >> 1)
      .canvas(),
    flash: pose(body, edge, false, false)
      .paint((_x, _y, old) => (old ? LIGHT : 0))
      .canvas(),
    layer: glow ? 3 : maturity !== undefined ? 2 : appearance.thing ? 0 : 1,
    scale,
    glow,
    badges: marks.length > 0 ? [false, true].map((facesLeft) => badgeColumn(marks, headroom, facesLeft)) : [],
    headroom,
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
  const { name, glyph, colour, thing, drawing, maturity, tint, badges = [] } = appearance;
  const key = JSON.stringify([name, glyph, colour, thing, drawing, maturity, tint, badges.slice(0, MOST_BADGES)]);
  const figure = figures.get(key) ?? makeFigure(appearance);
  if (figures.size >= MOST_KEPT) figures.clear();
  figures.set(key, figure);
  return figure;
}

export const KING: Appearance = { name: "king", glyph: "K", colour: "#ffdc5e" };
