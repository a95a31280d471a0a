// Acts out events: a lunge and a number for a hit, a heart for a meal, sparks for a birth, a skull for a death.

import type { Point, WorldEvent } from "undercroft-client";
import type { Scene } from "../world/scene";
import { plain } from "../world/words";
import type { Effects } from "./effects";

const SOIL_BITS = ["#9d6439", "#c6aa7c", "#613c29"];
const SPARKS = ["#fff6dc", "#ffdc5e"];
/** At high speed a frame brings more than anyone could follow. */
const MOST_ACTED_EVENTS = 60;

function actBlow(effects: Effects, scene: Scene, event: WorldEvent, at: Point): void {
  const now = performance.now();
  const victim = scene.actors.get(event.target ?? 0);
  if (event.type === "eat") effects.raise(at, "heart");
  if (!victim) return;
  const target = victim.creature;
  if (event.type !== "damage") scene.actors.get(event.id ?? 0)?.lungeAt(target, now);
  if (event.type === "eat") return;
  victim.hitAt = now;
  effects.say(target, String(event.amount ?? 0), victim.isHero ? "#ff7a6b" : "#fff6dc");
  if (Math.abs(target.x - at.x) + Math.abs(target.y - at.y) > 1)
    effects.bolt(at, target, scene.lore.species(event.species ?? "").colour);
}

function act(effects: Effects, scene: Scene, event: WorldEvent, at: Point): void {
  const { colour, evolution } = scene.lore.species(event.species ?? "");
  switch (event.type) {
    case "attack":
    case "damage":
    case "eat":
      actBlow(effects, scene, event, at);
      break;
    case "birth":
    case "transform":
      effects.burst(at, [...SPARKS, colour], -0.6);
      if (evolution) effects.ring(at, "#ffdc5e", 2);
      break;
    case "death":
      effects.burst(at, [colour]);
      if (event.cause === "slain" || event.cause === "poked") effects.raise(at, "skull");
      break;
    case "skill":
      effects.ring(at, colour, 1.5);
      effects.say(at, plain(event.name), "#7fd8f0");
      break;
    case "give":
      if (event.cause !== "renewed") effects.say(at, plain(event.name), scene.lore.statusColour(event.name ?? ""));
      break;
    case "signal":
      effects.ring(at, "#c9a2ff", 2);
      break;
    case "dig":
      effects.burst(at, SOIL_BITS);
      break;
    case "poke":
      effects.raise(at, "hammer");
      effects.ring(at, "#fff6dc");
      break;
    case "capture":
    case "rescue":
    case "place_king":
      effects.ring(at, "#ffdc5e", 2.5);
      break;
  }
}

export function actOut(effects: Effects, scene: Scene, events: WorldEvent[]): void {
  for (const event of events.slice(-MOST_ACTED_EVENTS)) {
    if (event.x !== undefined && event.y !== undefined) act(effects, scene, event, { x: event.x, y: event.y });
  }
}
