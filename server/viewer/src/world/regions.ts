// Which part of a map to ask the server for.

import type { Region } from "undercroft-client";
import type { Camera } from "../stage/camera";

const LARGEST_WHOLE_MAP_CELLS = 200 * 200;
const MARGIN_CELLS = 24;
/** After zooming in, a region this many times larger than is needed is given up. */
const MOST_WASTE = 4;

export function isHeldWhole(width: number, height: number): boolean {
  return width * height <= LARGEST_WHOLE_MAP_CELLS;
}

function covers(outer: Region, inner: Region): boolean {
  const coversAcross = outer.x <= inner.x && outer.x + outer.width >= inner.x + inner.width;
  return coversAcross && outer.y <= inner.y && outer.y + outer.height >= inner.y + inner.height;
}

/** `held` itself while it will do for what the camera shows, and otherwise a region with room to pan. */
export function regionFor(camera: Camera, held: Region): Region {
  const wanted = camera.view(MARGIN_CELLS);
  const isWasteful = held.width * held.height > MOST_WASTE * wanted.width * wanted.height;
  return covers(held, camera.view(MARGIN_CELLS / 4)) && !isWasteful ? held : wanted;
}
