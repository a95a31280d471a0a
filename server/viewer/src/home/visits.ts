// The worlds that this browser has opened, so that the one just left comes first at home.

import type { World } from "undercroft-client";
import { recall, remember } from "../storage";

const MOST_REMEMBERED = 50;

/** Oldest first. A world's id has no space in it. */
function visited(): string[] {
  return recall("visited")?.split(" ") ?? [];
}

export function noteVisit(id: string): void {
  remember("visited", [...visited().filter((other) => other !== id), id].slice(-MOST_REMEMBERED).join(" "));
}

/** The lately visited, then the running, then the rest, newest first. */
export function byInterest(worlds: World[]): World[] {
  const ids = visited();
  return worlds.toSorted(
    (a, b) =>
      ids.indexOf(b.id) - ids.indexOf(a.id) ||
      Number(b.running) - Number(a.running) ||
      (b.created ?? "").localeCompare(a.created ?? ""),
  );
}
