// The row of tools and overlays under the map.

import type { ComponentChildren, JSX } from "preact";
import type { Resource } from "undercroft-client";
import { Icon } from "../ui/art";
import { Button } from "../ui/button";
import { useKeys } from "../ui/keys";
import { titled } from "../world/words";
import { type Keeper, TOOLS, type Tool } from "./keeper";

const HINTS: Readonly<Record<Tool, string>> = {
  Dig: "Drag from a tunnel into the soil",
  Poke: "Strike a monster, or raise a corpse",
  King: "Place the king, between waves",
  Look: "Click a creature to inspect it; drag to pan",
};

export function Belt({ keeper, children }: { keeper: Keeper; children: ComponentChildren }): JSX.Element {
  const tools = Object.keys(TOOLS) as Tool[];
  const { overlay } = keeper.choices;
  const take = (tool: Tool): void => keeper.choose({ tool, aim: null, plan: null });
  const toggle = (resource: Resource): void => keeper.choose({ overlay: overlay === resource ? null : resource });
  useKeys({
    ...Object.fromEntries(tools.map((tool, index) => [index + 1, () => take(tool)])),
    n: () => toggle("nutrient"),
    m: () => toggle("mana"),
  });
  return (
    <div class="row wrap belt">
      {tools.map((tool, index) => (
        <Button
          key={tool}
          title={`${HINTS[tool]} (${index + 1})`}
          pressed={keeper.tool === tool}
          disabled={tool !== "Look" && !keeper.session.canPlay}
          onClick={() => take(tool)}
        >
          <Icon name={TOOLS[tool]} /> {tool}
        </Button>
      ))}
      <span class="grow" />
      {(["nutrient", "mana"] as const).map((resource) => (
        <Button
          key={resource}
          title={`Show the ${resource} in each block`}
          pressed={overlay === resource}
          onClick={() => toggle(resource)}
        >
          {titled(resource)}
        </Button>
      ))}
      <span class="grow" />
      {children}
    </div>
  );
}
