// The types of the API: those generated from its contracts, and a few that are drawn from them.

import type * as Api from "./generated.js";

export type * from "./generated.js";

export type Point = Pick<Api.Region, "x" | "y">;
export type Pace = Pick<Api.World, "running" | "speed" | "stopped">;
export type Page<Item> = Omit<Api.EventPage, "items"> & { items: Item[] };
export type Rules = Api.Ruleset;
/** Under a name that the DOM has not taken. */
export type WorldEvent = Api.Event;
export type Subscription = Omit<Api.Subscribe, "type" | "id">;

/** An operation's query, in which a list or a region need not be spelt as text. */
export type QueryOf<Name extends keyof Api.operations> =
  NonNullable<Api.operations[Name]["parameters"]["query"]> extends infer Query
    ? { [Key in keyof Query]: Query[Key] | Unspelt<Key> }
    : never;
type Unspelt<Key> = Key extends "region" ? Api.Region : Key extends "types" | "events" | "metrics" ? string[] : never;
