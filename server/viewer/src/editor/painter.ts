// One frame of the editor's map.

import type { Point } from "undercroft-client";
import { drawCast } from "../stage/cast";
import type { Frame } from "../stage/frame";
import { drawRoute } from "../stage/overlays";
import type { Painter } from "../stage/stage";
import { TerrainLayer } from "../stage/terrain";
import { type Brush, routeOf } from "./brush";
import type { Draft } from "./draft";
import type { Placed } from "./roster";

export class EditorPainter implements Painter {
  private readonly terrain = new TerrainLayer();

  constructor(
    private readonly draft: Draft,
    private readonly brush: Brush,
  ) {}

  revision(): string {
    return `${this.draft.scene?.ground.revision}`;
  }

  paint(frame: Frame, cursor: Point | null): boolean {
    const { draft, brush } = this;
    if (!draft.scene) return false;
    draft.keepUpWithCamera();
    this.terrain.draw(frame, draft.scene.ground);
    for (const placed of draft.list<Placed>(["creatures"])) drawRoute(frame, routeOf(placed));
    drawCast(frame, draft.scene);
    if (brush.paint.kind === "route" && brush.routed) frame.brackets(brush.routed, "#7fd8f0");
    if (cursor) frame.brackets(cursor, "#fff6dc");
    return false;
  }
}
