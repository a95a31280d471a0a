// Reading a world's past from the server, which replays it and pages only forwards.

import type { Metrics, WorldClient, WorldEvent } from "undercroft-client";
import { TICKS_PER_SECOND } from "./words";

/** A stretch of ticks, with both ends. */
export interface Span {
  from: number;
  to: number;
}

/** All the events of a span that were asked for, oldest first. */
export interface Stretch extends Span {
  events: WorldEvent[];
}

const FIRST_LOOK_BACK_TICKS = 60 * TICKS_PER_SECOND;
const EVENTS_A_REQUEST = 2000;
const MOST_REQUESTS = 16;
const FEWEST_SAMPLES = 60;
const SAMPLES_BY_REPLAY = 200;

/** Looks back from `to`, ever further, until it has `count` events, reaches the start or has asked enough. */
export async function eventsUpTo(
  api: WorldClient,
  to: number,
  count: number,
  filter: { types: string[]; creature?: number },
): Promise<Stretch> {
  const found: Stretch = { from: to + 1, to, events: [] };
  let ticks = FIRST_LOOK_BACK_TICKS;
  for (let asked = 0; asked < MOST_REQUESTS && found.from > 0 && found.events.length < count; asked++) {
    const span = { from: Math.max(0, found.from - ticks), to: found.from - 1 };
    const { items, next_cursor } = await api.events({ ...filter, ...span, limit: EVENTS_A_REQUEST });
    // An unfinished page lacks the latest events, so less is asked for. Of a single tick, the first must do.
    if (next_cursor !== null && span.from < span.to) {
      ticks = Math.ceil((span.to - span.from) / 8);
      continue;
    }
    found.events = items.concat(found.events);
    found.from = span.from;
    ticks *= 4;
  }
  return found;
}

/** The server's own samples where they are close enough together, and otherwise finer ones, by replay. */
export async function samplesOver(api: WorldClient, metrics: string[], span: Span | null): Promise<Metrics[]> {
  const { items } = await api.series(metrics, { ...span, limit: 1000 });
  if (!span || items.length >= FEWEST_SAMPLES) return items;
  const every = Math.ceil((span.to - span.from + 1) / SAMPLES_BY_REPLAY);
  const samples: Metrics[] = [];
  for (let cursor: string | null | undefined; cursor !== null; ) {
    const page = await api.series(metrics, { ...span, every, cursor, limit: 1000 });
    samples.push(...page.items);
    cursor = page.next_cursor;
  }
  return samples;
}
