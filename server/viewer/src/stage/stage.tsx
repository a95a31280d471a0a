// The canvas that shows a map, for the dungeon and the editor alike: its frame loop, cursor, keys and zoom buttons.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Point } from "undercroft-client";
import { contextOf } from "../art/pixels";
import { SymbolButton } from "../ui/button";
import { type Bindings, useKeys } from "../ui/keys";
import type { Camera } from "./camera";
import { Frame } from "./frame";
import { cellOf, Gestures, type Hand } from "./gestures";

/** What a stage shows. */
export interface Painter {
  /** Changes whenever there is something new to draw. */
  revision(): string;
  /** Returns whether anything is still in motion. */
  paint(frame: Frame, cursor: Point | null): boolean;
}

interface StageProps {
  camera: Camera;
  painter: Painter;
  hand: Hand;
  /** What to say of the cell under the cursor. */
  describe(cell: Point): ComponentChildren;
  /** Each time that this changes to something, the map takes the focus and so comes into view. */
  summons?: unknown;
  children?: ComponentChildren;
}

export const ARROWS: Readonly<Record<string, Point>> = {
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
};
const PAN_KEYS: Readonly<Record<string, string>> = { w: "ArrowUp", s: "ArrowDown", a: "ArrowLeft", d: "ArrowRight" };
const RIM = [
  ["#08060c", 8],
  ["#474c66", 6],
  ["#17111f", 2],
] as const;
const PAN_PIXELS = 80;
const ZOOM_STEP = 1.3;
/** A still scene is drawn only this often, for its idle animation. */
const IDLE_FRAME_MS = 250;

/** A band of stone round the cells in view. It shows only where they end at the map's edge. */
function drawRim(frame: Frame): void {
  const { context, view, cell } = frame;
  for (const [colour, width] of RIM) {
    context.strokeStyle = colour;
    context.lineWidth = 2 * Math.round(width * devicePixelRatio);
    context.strokeRect(frame.left(view.x), frame.top(view.y), view.width * cell, view.height * cell);
  }
}

function startFrame(canvas: HTMLCanvasElement, camera: Camera, now: number): Frame {
  const [width, height] = [Math.round(camera.width * devicePixelRatio), Math.round(camera.height * devicePixelRatio)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const corner = camera.screenAt({ x: 0, y: 0 });
  const origin = { x: Math.round(corner.x * devicePixelRatio), y: Math.round(corner.y * devicePixelRatio) };
  const cell = Math.round(camera.drawnCellSize() * devicePixelRatio);
  const context = contextOf(canvas);
  context.clearRect(0, 0, width, height);
  const frame = new Frame(context, cell, origin, camera.view(), now);
  drawRim(frame);
  return frame;
}

function runFrames(
  canvas: HTMLCanvasElement,
  camera: Camera,
  painter: Painter,
  cursor: () => Point | null,
): () => void {
  let drawn = { what: "", at: 0, isMoving: false };
  const draw = (now: number): void => {
    request = requestAnimationFrame(draw);
    const what = `${camera.revision} ${painter.revision()} ${cursor()?.x} ${cursor()?.y}`;
    if (what === drawn.what && !drawn.isMoving && now - drawn.at < IDLE_FRAME_MS) return;
    drawn = { what, at: now, isMoving: painter.paint(startFrame(canvas, camera, now), cursor()) };
  };
  let request = requestAnimationFrame(draw);
  return () => cancelAnimationFrame(request);
}

function cameraKeys(camera: Camera): Bindings {
  const pans = Object.entries(PAN_KEYS).map(([key, arrow]) => {
    const { x = 0, y = 0 } = ARROWS[arrow] ?? {};
    return [key, () => camera.panBy(x * PAN_PIXELS, y * PAN_PIXELS)];
  });
  const zoomIn = (): void => camera.zoomBy(ZOOM_STEP);
  const zoomOut = (): void => camera.zoomBy(1 / ZOOM_STEP);
  return { ...Object.fromEntries(pans), "+": zoomIn, "=": zoomIn, "-": zoomOut, 0: () => camera.fit() };
}

function Tip({ camera, cell, children }: { camera: Camera; cell: Point; children: ComponentChildren }): JSX.Element {
  const { x, y } = camera.screenAt({ x: cell.x + 0.5, y: cell.y + 0.5 });
  const gap = camera.drawnCellSize() / 2 + 10;
  const across = x < camera.width / 2 ? { left: `${x + gap}px` } : { right: `${camera.width - x + gap}px` };
  const down = y < camera.height / 2 ? { top: `${y + gap}px` } : { bottom: `${camera.height - y + gap}px` };
  return (
    <div class="tip plate" role="tooltip" style={{ ...across, ...down }}>
      {children}
    </div>
  );
}

export function Stage({ camera, painter, hand, describe, summons, children }: StageProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [cursor, setCursor] = useState<Point | null>(null);
  const latest = useRef({ hand, cursor });
  latest.current = { hand, cursor };
  /** Where the cursor was last seen, and where the keys bring it back. */
  const parked = useRef<Point | null>(null);
  parked.current = cursor ?? parked.current;

  useLayoutEffect(() => {
    const element = canvas.current;
    if (!element) return;
    const hover = (cell: Point | null): void =>
      setCursor((old) => (old?.x === cell?.x && old?.y === cell?.y ? old : cell && camera.holds(cell) ? cell : null));
    const listening = new AbortController();
    new Gestures(camera, () => latest.current.hand, hover).attach(element, listening.signal);
    const measure = (): void => camera.resize(element.clientWidth, element.clientHeight);
    const sizes = new ResizeObserver(measure);
    sizes.observe(element);
    measure();
    if (document.activeElement === document.body) element.focus({ preventScroll: true });
    const stopFrames = runFrames(element, camera, painter, () => latest.current.cursor);
    return () => {
      listening.abort();
      sizes.disconnect();
      stopFrames();
    };
  }, [camera, painter]);

  useLayoutEffect(() => {
    if (!summons) return;
    canvas.current?.focus({ preventScroll: true });
    canvas.current?.scrollIntoView({ block: "nearest" });
  }, [summons]);

  const moveCursor = (step: Point, strokes: boolean): void => {
    const from = parked.current;
    const to = from ? { x: from.x + step.x, y: from.y + step.y } : cellOf(camera.centre);
    canvas.current?.focus();
    if (!camera.holds(to)) return;
    camera.reveal(to);
    latest.current.cursor = parked.current = to;
    setCursor(to);
    if (strokes && from && hand.strokesFrom(to, false)) hand.stroke(to, true, false);
  };
  // A cursor that is hidden is shown before anything is done at it.
  const enter = (): void => {
    const at = latest.current.cursor;
    if (at) hand.tap({ x: at.x + 0.5, y: at.y + 0.5 }, false);
    else moveCursor({ x: 0, y: 0 }, false);
  };
  const moves = Object.entries(ARROWS).map(([key, step]) => [
    key,
    ({ shiftKey }: KeyboardEvent) => moveCursor(step, shiftKey),
  ]);
  useKeys({ ...cameraKeys(camera), ...Object.fromEntries(moves), Enter: enter }, "map");

  return (
    <main class="stage">
      <canvas
        ref={canvas}
        tabIndex={0}
        aria-label="Map. Arrow keys move the cursor, and Enter uses the tool."
        onBlur={() => setCursor(null)}
      />
      <div aria-live="polite">
        {cursor && (
          <Tip camera={camera} cell={cursor}>
            {describe(cursor)}
          </Tip>
        )}
      </div>
      <div class="zoom">
        <SymbolButton repeats symbol="plus" label="Zoom in" onClick={() => camera.zoomBy(ZOOM_STEP)} />
        <SymbolButton repeats symbol="minus" label="Zoom out" onClick={() => camera.zoomBy(1 / ZOOM_STEP)} />
        <SymbolButton symbol="fit" label="Fit the map" onClick={() => camera.fit()} />
      </div>
      {children}
    </main>
  );
}
