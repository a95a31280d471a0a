// One frame of the dungeon, from the ground up.

import type { Point } from "undercroft-client";
import { iconOf } from "../art/icons";
import { drawCast } from "../stage/cast";
import type { Frame } from "../stage/frame";
import { drawAmounts, drawMind } from "../stage/overlays";
import type { Painter } from "../stage/stage";
import { TerrainLayer } from "../stage/terrain";
import { type Keeper, TOOLS } from "./keeper";

export class DungeonPainter implements Painter {
  private readonly terrain = new TerrainLayer();

  constructor(private readonly keeper: Keeper) {}

  revision(): string {
    const { scene } = this.keeper.session;
    return `${scene?.seq} ${scene?.ground.revision} ${this.keeper.revision} ${this.keeper.mind?.tick}`;
  }

  paint(frame: Frame, cursor: Point | null): boolean {
    const { session, camera, effects, mind, tool } = this.keeper;
    const { overlay, selected, played, tracks, aim, plan, tab } = this.keeper.choices;
    const { scene } = session;
    if (!scene) return false;
    session.keepUpWith(camera);
    const [picked, hero] = [scene.actors.get(selected ?? 0), scene.actors.get(played ?? 0)];

    this.terrain.draw(frame, scene.ground);
    if (overlay) drawAmounts(frame, scene.ground, overlay);
    if (picked && mind && mind.id === selected && tab === "Inspect") drawMind(frame, mind);
    const isCastMoving = drawCast(frame, scene, selected);
    if (picked) frame.brackets(picked, "#7fd8f0");
    if (hero) frame.brackets(hero, "#ffdc5e");
    for (const cell of (session.canPlay && plan?.cells) || []) frame.fillCell(cell, "#ffdc5e80");
    if (cursor) {
      frame.brackets(cursor, "#fff6dc");
      frame.art(iconOf(aim ? "flag" : TOOLS[tool]), { x: cursor.x + 1, y: cursor.y }, 0.8);
    }
    const areEffectsMoving = effects.draw(frame);

    // On a large map he may be outside the region that is held.
    const followed = hero ?? scene.game.heroes.find(({ id }) => id === played) ?? picked;
    if (followed && tracks) camera.lookAt({ x: followed.x + 0.5, y: followed.y + 0.5 });
    return isCastMoving || areEffectsMoving;
  }
}
