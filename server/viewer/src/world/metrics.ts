// The metrics of the tick on screen, and the counters that the viewer knows by name.

import type { Metrics } from "undercroft-client";
import { type Fetched, useFetched } from "../ui/fetched";
import type { Lore } from "./lore";
import type { Scene } from "./scene";
import type { Session } from "./session";
import { TICKS_PER_SECOND } from "./words";

const METRICS_REST_MS = 1000;
const SCORE_PART = "score_";

/** They cost the server a pass over the world, so they are asked for only while they are wanted. */
export function useMetrics({ api, past }: Session, scene: Scene, isWanted: boolean): Fetched<Metrics> {
  const ask = async (): Promise<Metrics> => (await api.summary()).metrics ?? {};
  const present = useFetched(ask, past || !isWanted ? null : "present", {
    refresh: scene.seq,
    restMs: METRICS_REST_MS,
  });
  return past ? { value: past.metrics } : present;
}

export function countOf(metrics: Metrics, name: string): number {
  return Number(metrics[name] ?? 0);
}

export function keepsScore({ rules }: Lore): boolean {
  return Object.hasOwn(rules.counters ?? {}, "score");
}

export function scoreParts({ rules }: Lore, metrics: Metrics): [part: string, points: number][] {
  const counters = Object.keys(rules.counters ?? {}).filter((name) => name.startsWith(SCORE_PART));
  return counters.map((name) => [name.slice(SCORE_PART.length), countOf(metrics, `counter.${name}`)]);
}

/** A scenario that has a par is a lesson. */
export function parTicks({ rules }: Lore): number | undefined {
  const seconds = rules.counters?.par_seconds;
  return seconds ? seconds * TICKS_PER_SECOND : undefined;
}

/** Whether there is something to play for, and so a standing to show. */
export function isGame({ game, lore }: Scene): boolean {
  return game.waves > 0 || keepsScore(lore) || parTicks(lore) !== undefined;
}
