// The events that the stream has brought, with no gap: whatever came at or before `since` must be asked for.

import type { WorldEvent } from "undercroft-client";

const KEPT_EVENTS = 2000;

export class RecentEvents {
  since = 0;
  /** Oldest first, all after `since`. */
  events: WorldEvent[] = [];
  /** Changes whenever the server has more to tell of `since` and before than it had. */
  revision = 0;

  restart(tick: number): void {
    this.since = tick;
    this.events = [];
    this.revision++;
  }

  add(events: WorldEvent[]): void {
    if (events.length === 0) return;
    const all = this.events.concat(events);
    if (all.length > 2 * KEPT_EVENTS) this.since = all.at(-KEPT_EVENTS)?.tick ?? this.since;
    // A command may be given on the very tick that the stream began at.
    const isCut = (all[0]?.tick ?? 0) <= this.since || (events[0]?.tick ?? 0) <= this.since;
    this.events = isCut ? all.filter(({ tick }) => tick > this.since) : all;
    if (isCut) this.revision++;
  }
}
