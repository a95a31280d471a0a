// Draws who is on the map: things, creatures, heroes, the king and the entrance.

import type { Point } from "undercroft-client";
import { LAYERS, POSE_SIZE, poseIndex } from "../art/figures";
import { ENTRANCE_ART } from "../art/icons";
import { INK_COLOUR } from "../art/palette";
import type { Actor, Walker } from "../world/actor";
import { pointOf, type Scene } from "../world/scene";
import { Crowd } from "./crowd";
import type { Frame } from "./frame";

const SMALLEST_DRAWN_CELL = 7;
/** However far out the view is, heroes, the king and the entrance are drawn this many pixels high. */
const SMALLEST_FIGURE = 14;
const SMALLEST_CROWD = 500;
const MOST_HEALTH_BARS = 300;
const MOST_GLOWS = 60;
const BREATH_MS = 500;
const FLASH_MS = 110;
const BIRTH_MS = 300;
/** Monsters lose HP all the time, so theirs shows only for a while after a hit. */
const WOUND_SHOWN_MS = 4000;
const HOP_CELLS = 0.1;

const crowd = new Crowd();

export function healthColour(share: number): string {
  return share > 0.5 ? "#72d25c" : share > 0.25 ? "#ffdc5e" : "#e64c40";
}

function hopOf({ progress }: Walker): number {
  return progress * (1 - progress) * 4 * HOP_CELLS;
}

function drawPose(frame: Frame, walker: Walker, image: CanvasImageSource, scale: number): void {
  const side = Math.round((frame.cell * POSE_SIZE * scale) / 16);
  const bottom = frame.top(walker.y + 17 / 16 - hopOf(walker));
  frame.context.drawImage(image, frame.left(walker.x + 0.5) - (side >> 1), bottom - side, side, side);
}

function poseOf({ cell, now }: Frame, actor: Actor): HTMLCanvasElement {
  const { figure } = actor;
  if (cell < SMALLEST_DRAWN_CELL && !actor.isHero) return figure.dot;
  if (now - actor.hitAt < FLASH_MS) return figure.flash;
  const crouches = actor.progress === 1 && Math.floor(now / BREATH_MS + actor.creature.id / 2) % 2 === 0;
  return figure.poses[poseIndex(actor.facesLeft, crouches)] ?? figure.dot;
}

function badgesOf({ cell }: Frame, { figure, facesLeft }: Actor): HTMLCanvasElement | undefined {
  return cell >= SMALLEST_DRAWN_CELL && figure.badges.length > 0 ? figure.badges[Number(facesLeft)] : undefined;
}

function drawActors(frame: Frame, actors: Actor[]): void {
  if (actors.length >= SMALLEST_CROWD) {
    crowd.begin(frame);
    for (const actor of actors) {
      const y = actor.y - hopOf(actor);
      const badges = badgesOf(frame, actor);
      crowd.add(poseOf(frame, actor), actor.figure.scale, actor.x, y);
      if (badges) crowd.add(badges, 1, actor.x, y);
    }
    crowd.finish(frame);
    return;
  }
  for (const actor of actors) {
    const size = actor.figure.scale * Math.min(1, Math.max(0.2, (frame.now - actor.bornAt) / BIRTH_MS));
    const least = actor.isHero ? SMALLEST_FIGURE / frame.cell : 0;
    drawPose(frame, actor, poseOf(frame, actor), Math.max(size, least));
    const badges = badgesOf(frame, actor);
    if (badges) drawPose(frame, actor, badges, 1);
  }
}

function drawHealth(frame: Frame, actor: Actor): void {
  const { context, dot } = frame;
  const share = actor.creature.hp / actor.creature.max_hp;
  const width = Math.round(frame.cell * 0.75);
  const left = frame.left(actor.x + 0.5) - (width >> 1);
  const top = frame.top(actor.y + (actor.figure.headroom - 3) / 16);
  context.fillStyle = INK_COLOUR;
  context.fillRect(left - dot, top - dot, width + 2 * dot, 3 * dot + 1);
  context.fillStyle = healthColour(share);
  context.fillRect(left, top, Math.ceil(width * Math.min(1, share)), dot + 1);
}

function drawKing(frame: Frame, king: Walker, carrier: Actor | undefined): void {
  const { context } = frame;
  const standing = king.figure.poses[poseIndex(false, Math.floor(frame.now / BREATH_MS / 2) % 2 === 0)];
  if (!standing) return;
  if (!carrier) {
    drawPose(frame, king, standing, Math.max(1, SMALLEST_FIGURE / frame.cell));
    return;
  }
  // He lies on his back on a rope behind the carrier, kicking.
  const behind = carrier.facesLeft ? 1 : -1;
  const at = { x: carrier.x + behind * 0.7, y: carrier.y + 0.15 };
  const side = Math.round((frame.cell * POSE_SIZE) / 16);
  context.save();
  context.translate(frame.left(at.x + 0.5), frame.top(at.y + 0.5));
  context.rotate((behind * Math.PI) / 2 + Math.sin(frame.now / 90) * 0.08);
  context.drawImage(standing, -side / 2, -side / 2, side, side);
  context.restore();
  frame.line([{ x: at.x, y: at.y - 0.3 }, { x: at.x, y: at.y + 0.25 }, carrier], "#c6aa7c");
}

function drawLight(frame: Frame, { x, y }: Point, colour: string): void {
  const [left, top, reach] = [frame.left(x + 0.5), frame.top(y + 0.5), frame.cell * 3];
  const light = frame.context.createRadialGradient(left, top, 0, left, top, reach);
  light.addColorStop(0, `${colour}66`);
  light.addColorStop(1, `${colour}00`);
  frame.context.fillStyle = light;
  frame.context.fillRect(left - reach, top - reach, 2 * reach, 2 * reach);
}

function drawEntrance(frame: Frame, scene: Scene): void {
  if (!scene.game.entrance) return;
  const { x, y } = pointOf(scene.game.entrance);
  drawLight(frame, { x, y }, "#ffe9a8");
  frame.art(ENTRANCE_ART, { x: x + 0.5, y: y + 0.5 }, Math.max(1, SMALLEST_FIGURE / frame.cell));
}

/** Returns whether anyone in view is in motion. */
export function drawCast(frame: Frame, scene: Scene, selected?: number): boolean {
  const heroes: Actor[] = [];
  const layers = Array.from({ length: LAYERS }, (): Actor[] => []);
  const wounded: Actor[] = [];
  const glowing: Actor[] = [];
  let isMoving = scene.king?.place(frame.now) ?? false;
  drawEntrance(frame, scene);
  for (const actor of scene.actors.values()) {
    const moves = actor.place(frame.now);
    if (!frame.shows(actor.x, actor.y)) continue;
    isMoving ||= moves;
    (actor.isHero ? heroes : layers[actor.figure.layer])?.push(actor);
    if (actor.figure.glow) glowing.push(actor);
    if (actor.isHero || frame.now - actor.hitAt < WOUND_SHOWN_MS || actor.creature.id === selected) wounded.push(actor);
  }
  for (const actor of glowing.slice(-MOST_GLOWS)) drawLight(frame, actor, actor.figure.glow ?? "");
  drawActors(frame, ([] as Actor[]).concat(...layers));
  if (scene.king) drawKing(frame, scene.king, scene.actors.get(scene.game.carrier));
  drawActors(frame, heroes);
  if (frame.cell < SMALLEST_DRAWN_CELL) return isMoving;
  for (const actor of wounded.slice(-MOST_HEALTH_BARS)) drawHealth(frame, actor);
  return isMoving;
}
