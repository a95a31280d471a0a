// How monsters grow and evolve, read from the rules.

import type { Rules } from "undercroft-client";
import type { Reaction } from "./words";

/** The variable that growth is counted in. */
export const MEALS = "meals";

export interface Stage {
  status: string;
  meals: number;
  /** Another status that it must have first. */
  needs: string | undefined;
}

/** A later form, which its family can take once a counter has reached `at`. */
export interface Evolution {
  counter: string;
  at: number;
  cause: string;
}

function leastOf(bounds: unknown): number | undefined {
  if (typeof bounds === "number") return bounds;
  const { equals, min } = (bounds ?? {}) as { equals?: number | null; min?: number | null };
  return equals ?? min ?? undefined;
}

function stagesIn({ on, when, then = [] }: Reaction): Stage[] {
  const tested = when?.subject ?? when;
  const meals = leastOf(on?.type === "change" && on.name === MEALS ? on.amount : null) ?? leastOf(tested?.var?.[MEALS]);
  if (meals === undefined) return [];
  const needs = tested?.status ?? undefined;
  return then.flatMap((command) => (command.op === "give" ? [{ status: command.status, meals, needs }] : []));
}

function reactionsIn(rules: Rules): Reaction[] {
  const holders = [rules, ...Object.values(rules.species), ...Object.values(rules.statuses)];
  return holders.flatMap(({ reactions = {} }) => Object.values(reactions));
}

/** The statuses whose holders' meals are not counted. */
export function stuntingStatuses(rules: Rules): string[] {
  const counting = reactionsIn(rules).filter(({ then = [] }) =>
    then.some((command) => command.op === "add" && command.var === MEALS),
  );
  return counting.flatMap(({ when }) => (when?.subject ?? when)?.not?.status || []);
}

/** The status that a monster gets if it is dug out while heroes are in the dungeon. */
export function ambushStatus({ reactions = {} }: Rules): string | undefined {
  const reaction = Object.values(reactions).find(
    ({ on, when }) => on?.type === "birth" && on.cause === "dug" && leastOf(when?.metric?.["side.hero"]) === 1,
  );
  return reaction?.then?.find((command) => command.op === "give")?.status;
}

/** The statuses that reactions give for a count of meals, in order. */
export function growthStages(rules: Rules): Stage[] {
  const stages = reactionsIn(rules).flatMap(stagesIn);
  return [...new Map(stages.map((stage) => [stage.status, stage])).values()].sort((a, b) => a.meals - b.meals);
}

/** From a species' `meta`, which may hold anything. */
export function evolutionIn(meta: unknown): Evolution | undefined {
  const { counter, at, cause } = (meta as { evolution?: Record<string, unknown> } | null)?.evolution ?? {};
  if (typeof counter !== "string" || typeof at !== "number" || at <= 0) return undefined;
  return { counter, at, cause: typeof cause === "string" ? cause : counter };
}
