// What the cursor says of a cell: who is on it, or what digging it would release.

import type { JSX } from "preact";
import type { Cell, Creature, Point } from "undercroft-client";
import { Look } from "../art/tiles";
import { Portrait } from "../ui/art";
import { ambushStatus } from "../world/growth";
import type { Scene } from "../world/scene";
import { plain, titled } from "../world/words";

const MOST_LISTED = 4;

function Youth({ scene: { lore, game } }: { scene: Scene }): JSX.Element {
  const status = game.heroes.length > 0 && ambushStatus(lore.rules);
  if (!status) return <p class="muted">It is weak until it has eaten.</p>;
  return <p class="warning">{`It will be ${plain(status)}. ${lore.rules.statuses[status]?.description ?? ""}`}</p>;
}

function Soil({ scene, cell }: { scene: Scene; cell: Point }): JSX.Element {
  const { lore, ground } = scene;
  const { nutrient, mana } = ground.holdings(cell.x, cell.y);
  const release = lore.release(nutrient, mana);
  const next = release && lore.tiers(release.resource)[release.rank + 1];
  return (
    <>
      <div class="row">
        {release && <Portrait of={lore.species(release.tier.species)} />}
        <strong>
          Releases{" "}
          {release ? `a ${lore.grows(release.tier.species) ? "young " : ""}${plain(release.tier.species)}` : "nothing"}
        </strong>
      </div>
      <p>
        {nutrient} nutrient{mana > 0 && `, ${mana} mana`}
        {next && `; a ${plain(next.species)} at ${next.at_least}`}
      </p>
      {release && lore.grows(release.tier.species) && <Youth scene={scene} />}
      {!ground.touchesOpenCell(cell.x, cell.y) && <p class="muted">No tunnel touches it yet.</p>}
    </>
  );
}

function nameOf({ game, ground }: Scene, { x, y }: Point): string {
  const isHere = (cell: Cell | null): boolean => cell?.[0] === x && cell[1] === y;
  if (isHere(game.king)) return "The king";
  if (isHere(game.entrance)) return "The entrance";
  if (ground.lookAt(x, y) === Look.lichen) return "Lichen";
  return ground.terrainAt(x, y) === "crawlway" ? "Crawlway, for the small only" : titled(ground.terrainAt(x, y));
}

function Occupant({ scene: { lore }, creature }: { scene: Scene; creature: Creature }): JSX.Element {
  const { id, species, hp, max_hp, state } = creature;
  const facts = [`${hp}/${max_hp} HP`, state, lore.stageOf(creature), ...lore.statusesBesideGrowth(creature)];
  return (
    <div class="row">
      <Portrait of={lore.appearanceOf(creature)} />
      <div>
        <strong>
          {titled(species)} #{id}
        </strong>
        <p>{facts.filter(Boolean).map(plain).join(" · ")}</p>
        {lore.species(species).thing && <p class="muted">{lore.rulesOf(species).description}</p>}
      </div>
    </div>
  );
}

export function CellTip({ scene, cell }: { scene: Scene; cell: Point }): JSX.Element {
  const creatures = scene.creaturesOn(cell);
  return (
    <>
      {scene.ground.terrainAt(cell.x, cell.y) === "soil" && <Soil scene={scene} cell={cell} />}
      {creatures.slice(0, MOST_LISTED).map((creature) => (
        <Occupant key={creature.id} scene={scene} creature={creature} />
      ))}
      {creatures.length > MOST_LISTED && <p>and {creatures.length - MOST_LISTED} more</p>}
      <p class="muted">
        {nameOf(scene, cell)} · {cell.x}, {cell.y}
      </p>
    </>
  );
}
