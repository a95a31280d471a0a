// Which part of the map is on screen. Places are in cells, and screen positions in CSS pixels.

import type { Point, Region } from "undercroft-client";
import { TILE_SIZE } from "../art/tiles";

const LARGEST_CELL = 128;
const LARGEST_FITTED_CELL = 64;
/** How far past the map's edge the view may go, to bring its last cells clear of the buttons. */
const OVERSHOOT_PIXELS = 60;
/** A finger cannot hit a smaller cell, so a touch screen opens this close, as any screen does on a large map. */
const CLOSE_CELL = 24;
/** However far out the view goes, it spans no more cells than this, so a large map is never asked for whole. */
const WIDEST_VIEW_CELLS = 320;

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

export class Camera {
  centre: Point = { x: 0, y: 0 };
  cellSize = 32;
  width = 0;
  height = 0;
  /** Rises with every move, so that a painter can tell whether it has anything new to draw. */
  revision = 0;
  private mapWidth = 1;
  private mapHeight = 1;
  private home: Point | null = null;
  /** Until someone pans or zooms, the view keeps fitting the map as the window changes. */
  private fitted = true;
  /** The view opens close where the whole map would have smaller cells than this. */
  private leastOpeningCell = 0;

  /** `home` is where the view opens on a map too large to show whole. One that is played opens no finer than its art. */
  showMap(width: number, height: number, home: Point | null, isPlayed = false): void {
    if (width === this.mapWidth && height === this.mapHeight) return;
    this.mapWidth = width;
    this.mapHeight = height;
    this.home = home;
    const isTouched = home !== null && matchMedia("(pointer: coarse)").matches;
    this.leastOpeningCell = isTouched ? CLOSE_CELL : isPlayed ? TILE_SIZE : 0;
    this.frame();
  }

  resize(width: number, height: number): void {
    this.width = width;
    this.height = height;
    if (this.fitted) this.frame();
    else this.revision++;
  }

  fit(): void {
    this.leastOpeningCell = 0;
    this.frame();
  }

  lookAt({ x, y }: Point): void {
    const size = this.drawnCellSize();
    const along = (at: number, length: number, screen: number): number => {
      const margin = Math.min(Math.max(0, screen / 2 - OVERSHOOT_PIXELS) / size, length / 2);
      return clamp(at, margin, length - margin);
    };
    this.centre = { x: along(x, this.mapWidth, this.width), y: along(y, this.mapHeight, this.height) };
    this.fitted = false;
    this.revision++;
  }

  panBy(right: number, down: number): void {
    const size = this.drawnCellSize();
    this.lookAt({ x: this.centre.x + right / size, y: this.centre.y + down / size });
  }

  /** Keeps whatever is under `pivot` where it is. */
  zoomBy(factor: number, pivot: Point = { x: this.width / 2, y: this.height / 2 }): void {
    const before = this.placeAt(pivot);
    const least = Math.max(this.smallestCell(), Math.min(this.wholeMapCell(), LARGEST_FITTED_CELL) * 0.7);
    this.cellSize = clamp(this.cellSize * factor, least, LARGEST_CELL);
    const after = this.placeAt(pivot);
    this.lookAt({ x: this.centre.x + before.x - after.x, y: this.centre.y + before.y - after.y });
  }

  /** Pans just enough to have a cell well on screen. */
  reveal({ x, y }: Point): void {
    const size = this.drawnCellSize();
    const reachX = Math.max(0, this.width / size / 2 - 2);
    const reachY = Math.max(0, this.height / size / 2 - 2);
    const shiftX = x + 0.5 - clamp(x + 0.5, this.centre.x - reachX, this.centre.x + reachX);
    const shiftY = y + 0.5 - clamp(y + 0.5, this.centre.y - reachY, this.centre.y + reachY);
    const showsAll = this.cellSize <= this.wholeMapCell() && this.fitted;
    if (!showsAll && (shiftX || shiftY)) this.lookAt({ x: this.centre.x + shiftX, y: this.centre.y + shiftY });
  }

  /** A cell covers a whole number of the screen's own pixels, or seams would show between cells. */
  drawnCellSize(): number {
    return Math.max(1, Math.floor(this.cellSize * devicePixelRatio)) / devicePixelRatio;
  }

  placeAt({ x, y }: Point): Point {
    const size = this.drawnCellSize();
    return { x: this.centre.x + (x - this.width / 2) / size, y: this.centre.y + (y - this.height / 2) / size };
  }

  screenAt({ x, y }: Point): Point {
    const size = this.drawnCellSize();
    return { x: (x - this.centre.x) * size + this.width / 2, y: (y - this.centre.y) * size + this.height / 2 };
  }

  holds({ x, y }: Point): boolean {
    return x >= 0 && y >= 0 && x < this.mapWidth && y < this.mapHeight;
  }

  /** The cells on screen, and `margin` more on each side, as far as the map goes. */
  view(margin = 0): Region {
    const from = this.placeAt({ x: 0, y: 0 });
    const to = this.placeAt({ x: this.width, y: this.height });
    const x = clamp(Math.floor(from.x) - margin, 0, this.mapWidth - 1);
    const y = clamp(Math.floor(from.y) - margin, 0, this.mapHeight - 1);
    const right = clamp(Math.ceil(to.x) + margin, x + 1, this.mapWidth);
    const bottom = clamp(Math.ceil(to.y) + margin, y + 1, this.mapHeight);
    return { x, y, width: right - x, height: bottom - y };
  }

  private frame(): void {
    const middle = { x: this.mapWidth / 2, y: this.mapHeight / 2 };
    const isLarge = this.wholeMapCell() < Math.max(this.smallestCell(), this.leastOpeningCell);
    this.cellSize = isLarge ? CLOSE_CELL : Math.min(this.wholeMapCell(), LARGEST_FITTED_CELL);
    this.lookAt((isLarge && this.home) || middle);
    this.fitted = true;
  }

  private wholeMapCell(): number {
    return Math.min(this.width / (this.mapWidth + 0.5), this.height / (this.mapHeight + 0.5));
  }

  private smallestCell(): number {
    return Math.ceil((Math.max(this.width, this.height) / WIDEST_VIEW_CELLS) * devicePixelRatio) / devicePixelRatio;
  }
}
