// What a finished game came to, which the browser remembers for the scenarios of the course.

import type { Metrics, ScenarioEntry } from "undercroft-client";
import { courseOf, noteResult } from "../home/course";
import type { Lore } from "../world/lore";
import { countOf, keepsScore, parTicks } from "../world/metrics";
import type { Session } from "../world/session";

export interface Result {
  /** When it was decided. The world may have run on since. */
  tick: number;
  metrics: Metrics;
  /** What the scenario said as it ended. */
  lastWords: string | undefined;
  /** What follows it in the course, once it is won. */
  next: ScenarioEntry | undefined;
}

export async function settleResult({ api, isOwner, description }: Session, lore: Lore): Promise<Result> {
  const [marks, world, scenarios] = await Promise.all([
    api.marks(),
    api.summary(),
    isOwner ? api.client.scenarios() : [],
  ]);
  const tick = marks.items.findLast(({ type }) => type === "outcome")?.tick ?? world.tick;
  const metrics = world.metrics ?? {};
  const lastWords = (await api.events({ from: tick, to: tick, types: ["say"] })).items.at(-1)?.text;
  const hasWon = world.outcome === "dungeon_won";
  const course = courseOf(scenarios);
  // A world does not know its scenario's name, and its own can be changed.
  const place = course.findIndex((entry) => description !== "" && entry.description === description);
  const entry = course[place];
  if (!entry) return { tick, metrics, lastWords, next: undefined };
  noteResult(entry, {
    ticks: hasWon ? tick : undefined,
    isUnderPar: tick <= (parTicks(lore) ?? -1),
    score: keepsScore(lore) ? countOf(metrics, "counter.score") : undefined,
  });
  return { tick, metrics, lastWords, next: hasWon ? course[place + 1] : undefined };
}
