// Changes to a scenario's creatures. Their ids count up in the order of the list, and commands, expectations and
// reactions name them by id, so every change renumbers those too.

import type { Cell, Point } from "undercroft-client";
import {
  type Path,
  pointerTo,
  readScenario,
  valueAt,
  withItem,
  withItemsFor,
  withoutItems,
  withValue,
} from "./document";

export interface Placed extends Partial<Point> {
  species: string;
  count?: number;
  route?: Cell[];
}

/** An entry of the list, whose creatures have the ids from `first` to `last`. */
export interface Entry {
  placed: Placed;
  index: number;
  first: number;
  last: number;
}

const CREATURES = ["creatures"];
const ID_KEYS = ["id", "target"];
/** Under these, keys are the user's own words. */
const FREE_KEYS = ["meta", "vars", "counters"];

export function entriesOf(text: string): Entry[] {
  const list = valueAt(readScenario(text), CREATURES);
  let last = 0;
  return (Array.isArray(list) ? list : []).flatMap((placed: Placed | null, index) => {
    const first = last + 1;
    last += Number(placed?.count ?? 1) || 0;
    return placed ? [{ placed, index, first, last }] : [];
  });
}

function references(value: unknown, path: Path = []): { path: Path; id: number }[] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, member]) => {
    if (ID_KEYS.includes(key) && typeof member === "number") return [{ path: [...path, key], id: member }];
    if (FREE_KEYS.includes(key) || (path.length === 0 && key === "map")) return [];
    return references(member, [...path, Array.isArray(value) ? Number(key) : key]);
  });
}

/** Throws if the file names one of the creatures that go, since it would then name another. */
function renumbered(text: string, gone: { first: number; last: number }[]): string {
  return references(readScenario(text)).reduce((result, { path, id }) => {
    if (gone.some(({ first, last }) => first <= id && id <= last))
      throw new Error(`Creature #${id} stays, since ${pointerTo(path)} names it. Change that in the File tab first.`);
    const shift = gone.reduce((sum, { first, last }) => sum + (last < id ? last - first + 1 : 0), 0);
    return shift > 0 ? withValue(result, path, id - shift) : result;
  }, text);
}

/** Those who enter or are born later come after the list, so their ids rise by one. */
export function withCreature(text: string, placed: Placed): string {
  const last = entriesOf(text).at(-1)?.last ?? 0;
  const later = references(readScenario(text)).filter(({ id }) => id > last);
  return withItem(
    later.reduce((result, { path, id }) => withValue(result, path, id + 1), text),
    CREATURES,
    placed,
  );
}

export function withoutCreatures(text: string, goes: (placed: Placed) => boolean): string {
  const gone = entriesOf(text).filter(({ placed }) => goes(placed));
  return gone.length > 0 ? withoutItems(renumbered(text, gone), CREATURES, goes) : text;
}

/** Removes the last of an entry's creatures. */
export function withOneFewer(text: string, { index, first, last }: Entry): string {
  const rest = renumbered(text, [{ first: last, last }]);
  return last > first
    ? withValue(rest, [...CREATURES, index, "count"], last - first)
    : withValue(rest, [...CREATURES, index], undefined);
}

/** Turns an entry that is placed at random into one for each creature, on the cells given, with the same ids. */
export function withPinned(text: string, { placed, index }: Entry, cells: Point[]): string {
  const each = cells.map(({ x, y }) => ({ ...placed, count: undefined, x, y }));
  return withItemsFor(text, [...CREATURES, index], each);
}
