// How far a creature is from growing, and what keeps it from breeding.

import type { JSX } from "preact";
import type { Inspection } from "undercroft-client";
import { Bar } from "../ui/controls";
import { MEALS, stuntingStatuses } from "../world/growth";
import type { Lore } from "../world/lore";
import { clock, conditions, plain, some, titled } from "../world/words";

export function Growth({ lore, mind }: { lore: Lore; mind: Inspection }): JSX.Element {
  const next = lore.stages[lore.growthOf(mind) ?? 0];
  const [now, meals] = [titled(lore.stageOf(mind)), mind.vars[MEALS] ?? 0];
  if (!next) return <>{now}</>;
  const stunting = stuntingStatuses(lore.rules).find((status) => mind.statuses?.includes(status));
  if (stunting) return <>{`${now}, and does not grow while it is ${plain(stunting)}`}</>;
  if (next.needs && !mind.statuses?.includes(next.needs))
    return <>{`${now}. Only one that is ${plain(next.needs)} becomes ${plain(next.status)}`}</>;
  return (
    <>
      {`${now}; ${plain(next.status)} in ${some(Math.max(1, next.meals - meals), "meal")}`}
      <Bar share={meals / next.meals} colour="#ffdc5e" />
    </>
  );
}

/** Nothing for a species that does not breed. */
export function breedingOf(lore: Lore, mind: Inspection): string | null {
  const { breeding, brain } = lore.rulesOf(mind.species);
  const obstacle = mind.breeding_obstacle;
  if (!breeding) return null;
  const { resource = "nutrient", load = 0, rest_ticks = 0, territory_cells = 0 } = breeding;
  const reasons: Record<string, string> = {
    load: `carries ${mind[resource]} of the ${load} ${resource} that it needs`,
    hungry: "too hungry",
    resting: `rests for ${clock(rest_ticks)} after a birth`,
    no_nest: "has no nest",
    crowded: `a rival is within ${some(territory_cells, "cell")}`,
    limit: "the world is full",
  };
  if (obstacle) return `No: ${reasons[obstacle] ?? plain(obstacle)}`;
  // Its brain may ask for more than its body does.
  const when = brain?.states?.[mind.state]?.transitions?.find((each) => each.when?.can_breed)?.when;
  const rest = conditions({ ...when, can_breed: null });
  return rest === conditions() ? "Ready" : `Ready, when ${rest}`;
}
