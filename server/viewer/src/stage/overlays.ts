// What the debugger draws over the map: amounts in the soil, and the inside of one creature's head.

import type { Cell, Inspection, Resource } from "undercroft-client";
import { iconOf } from "../art/icons";
import type { Ground } from "../world/ground";
import { pointOf } from "../world/scene";
import type { Frame } from "./frame";

export const OVERLAY_COLOURS = {
  path: "#ffdc5e",
  trail: "#7fd8f0",
  deadEnd: "#ff7a6b",
  window: "#c9a2ff",
  route: "#f7f3e8",
};

const RESOURCE_COLOURS: Readonly<Record<Resource, string>> = { nutrient: "#5fbf4a", mana: "#4f9cf5" };
const FULL_BLOCK = 20;

/** Dims the map, and shows each block's amount as brightness and, from near, as a number. */
export function drawAmounts(frame: Frame, ground: Ground, resource: Resource): void {
  const { context, view, cell } = frame;
  context.fillStyle = "#0b0810c8";
  context.fillRect(frame.left(view.x), frame.top(view.y), view.width * cell, view.height * cell);
  for (let y = view.y; y < view.y + view.height; y++) {
    for (let x = view.x; x < view.x + view.width; x++) {
      const amount = ground[resource][ground.indexOf(x, y)] ?? 0;
      if (amount === 0) continue;
      context.globalAlpha = 0.12 + 0.88 * Math.min(1, amount / FULL_BLOCK);
      frame.fillCell({ x, y }, RESOURCE_COLOURS[resource]);
      context.globalAlpha = 1;
      if (frame.isClose) frame.label(String(amount), { x: x + 0.5, y: y + 0.5 }, 0.66, "#f7f3e8");
    }
  }
}

export function drawRoute(frame: Frame, route: readonly Cell[]): void {
  const waypoints = route.map(pointOf);
  frame.line([...waypoints, ...waypoints.slice(0, 1)], `${OVERLAY_COLOURS.route}55`, true);
  waypoints.forEach(({ x, y }, index) => {
    frame.art(iconOf("flag"), { x: x + 0.5, y: y + 0.5 });
    if (frame.isClose) frame.label(String(index + 1), { x: x + 0.75, y: y + 0.78 }, 0.5, OVERLAY_COLOURS.route);
  });
}

function drawWindow(frame: Frame, window: NonNullable<Inspection["window"]>): void {
  const { context, cell } = frame;
  const showsEstimate = cell >= 40 * devicePixelRatio;
  for (const place of window.cells) {
    if (!frame.shows(place.x, place.y)) continue;
    frame.fillCell(place, `${OVERLAY_COLOURS.window}26`);
    const text = showsEstimate ? `${place.cost}+${place.estimate}` : String(place.cost);
    if (frame.isClose)
      frame.label(text, { x: place.x + 0.5, y: place.y + 0.5 }, showsEstimate ? 0.4 : 0.6, OVERLAY_COLOURS.window);
  }
  context.lineWidth = frame.dot;
  context.strokeStyle = OVERLAY_COLOURS.window;
  context.strokeRect(frame.left(window.x), frame.top(window.y), window.width * cell, window.height * cell);
}

export function drawMind(frame: Frame, mind: Inspection): void {
  frame.line(mind.trail.map(pointOf), OVERLAY_COLOURS.trail);
  for (const [x, y] of mind.dead_ends) {
    if (frame.shows(x, y)) frame.art(iconOf("cross"), { x: x + 0.5, y: y + 0.5 }, 0.6);
  }
  drawRoute(frame, mind.route);
  frame.line([mind, ...mind.path.map(pointOf)], OVERLAY_COLOURS.path, true);
  if (mind.window) drawWindow(frame, mind.window);
  if (mind.goal) frame.brackets(pointOf(mind.goal), OVERLAY_COLOURS.path);
}
