// The newcomer's way through the game, and how far this browser has come along it.

import type { ScenarioEntry } from "undercroft-client";
import { recall, remember } from "../storage";

const AFTER_LESSONS = ["campaign", "endless"];

/** The best of each that a scenario has been played to. */
export interface Best {
  /** How long the quickest win took. */
  ticks?: number;
  isUnderPar?: boolean;
  score?: number;
}

export function isLesson({ name }: ScenarioEntry): boolean {
  return /^lesson-\d/.test(name);
}

export function courseOf(scenarios: ScenarioEntry[]): ScenarioEntry[] {
  const lessons = scenarios.filter(isLesson).sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  return [...lessons, ...AFTER_LESSONS.flatMap((name) => scenarios.filter((entry) => entry.name === name))];
}

export function bestOf({ name }: ScenarioEntry): Best {
  return JSON.parse(recall(`best ${name}`) ?? "{}");
}

export function noteResult(entry: ScenarioEntry, { ticks, isUnderPar, score }: Best): void {
  const best = bestOf(entry);
  if (ticks !== undefined && ticks < (best.ticks ?? Number.POSITIVE_INFINITY))
    Object.assign(best, { ticks, isUnderPar });
  if (score !== undefined) best.score = Math.max(score, best.score ?? score);
  remember(`best ${entry.name}`, JSON.stringify(best));
}

export function nextLesson(scenarios: ScenarioEntry[]): ScenarioEntry | undefined {
  return courseOf(scenarios).find((entry) => isLesson(entry) && bestOf(entry).ticks === undefined);
}
