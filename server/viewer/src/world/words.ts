// The simulation's vocabulary in plain sentences.

import type { EventType, Game, Outcome, SpeciesRules, WorldEvent } from "undercroft-client";

export const TICKS_PER_SECOND = 20;

export function plain(name = ""): string {
  return name.replaceAll("_", " ").replace(/\bhp\b/i, "HP");
}

export function titled(name = ""): string {
  return plain(name.charAt(0).toUpperCase() + name.slice(1));
}

export function counted(count: number): string {
  return count.toLocaleString("en");
}

export function some(count: number, noun: string): string {
  return `${counted(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Ticks as m:ss or h:mm:ss. */
export function clock(ticks: number): string {
  const seconds = Math.floor(ticks / TICKS_PER_SECOND);
  const minutes = Math.floor(seconds / 60);
  const twoDigits = (value: number): string => String(value % 60).padStart(2, "0");
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${twoDigits(minutes)}`}:${twoDigits(seconds)}`;
}

export function dated(time: number | string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** "3 of 8", or just "3" where the waves never end. */
export function waveOf(wave: number, { waves, endless }: Game): string {
  return endless ? String(wave) : `${wave} of ${waves}`;
}

export const OUTCOMES: Readonly<Record<Outcome, string>> = {
  undecided: "Undecided",
  dungeon_won: "The dungeon holds!",
  heroes_won: "The king is taken!",
};

type Telling = (event: WorldEvent, who: string, whom: string) => string;

export type Topic = "Story" | "Life" | "Fights" | "Rules";

/** Names the reaction that caused an event, if one did. */
function through(reason: string | undefined): string {
  return reason ? ` (${plain(reason)})` : "";
}

const TELLINGS: Readonly<Record<Topic, Record<string, Telling>>> = {
  Story: {
    wave_start: ({ amount }) => `Wave ${amount} enters`,
    wave_end: ({ amount }) => `Wave ${amount} is over`,
    capture: (_, who) => `${who} seizes the king`,
    rescue: () => "The king is free",
    leave: (_, who) => `${who} gives up and leaves`,
    outcome: ({ name }) => OUTCOMES[name as Outcome],
    extinction: ({ name, species }) => `The ${plain(name ?? species)} family dies out`,
    dig: ({ x, y }) => `The block at ${x}, ${y} is dug`,
    poke: (_, who) => `${who} is poked`,
    upgrade: ({ name, amount }) => `The ${plain(name)} family reaches level ${amount}`,
    place_king: ({ x, y }) => `The king moves to ${x}, ${y}`,
    refused: ({ name, reason }) => `A ${plain(name)} command is refused: ${plain(reason)}`,
    say: ({ text = "" }) => text,
    suppressed: () => "A limit stops a birth",
  },
  Life: {
    birth: ({ cause }, who) => `${who} appears: ${cause}`,
    death: ({ cause, reason }, who, whom) => `${who} dies: ${cause}${whom && ` by ${whom}`}${through(reason)}`,
    transform: ({ id, from, to }) => `${titled(from)} #${id} becomes ${plain(to)}`,
    eat: (_, who, whom) => `${who} eats ${whom}`,
    nest: (_, who) => `${who} makes a nest`,
    no_path: (_, who) => `${who} finds no path`,
  },
  Fights: {
    attack: ({ amount }, who, whom) => `${who} hits ${whom} for ${amount}`,
    skill: ({ name }, who) => `${who} uses ${plain(name)}`,
    damage: ({ amount, reason }, _, whom) => `${titled(whom)} loses ${amount} HP${through(reason)}`,
    heal: ({ amount, reason }, _, whom) => `${titled(whom)} gains ${amount} HP${through(reason)}`,
  },
  Rules: {
    reaction: ({ id, name }, who) => `${id ? who : "The world"} reacts: ${plain(name)}`,
    give: ({ name, reason }, who) => `${who} gets ${plain(name)}${through(reason)}`,
    take: ({ name }, who) => `${who} is rid of ${plain(name)}`,
    change: ({ id, name, amount }, who) => `${id ? `${who}'s` : "The counter"} ${plain(name)} is now ${amount}`,
    signal: ({ name }) => `The signal ${plain(name)} is sent`,
    cut: ({ reason, cause }) => `The reaction ${plain(reason)} is cut short: ${plain(cause)}`,
  },
};

export const TOPICS = Object.keys(TELLINGS) as Topic[];
/** The events that the viewer shows. Moves and the like are left out: deltas already carry their results. */
export const TOLD_EVENTS = TOPICS.flatMap(typesOf) as EventType[];
/** The events after which their creature is no longer in the world. */
export const ENDINGS = ["death", "leave"];

export function typesOf(topic: Topic): string[] {
  return Object.keys(TELLINGS[topic]);
}

export function topicOf(event: WorldEvent): Topic {
  return TOPICS.find((topic) => event.type in TELLINGS[topic]) ?? "Story";
}

export function tell(event: WorldEvent): string {
  const who = `${titled(event.species)} #${event.id}`;
  const whom = event.target === undefined ? "" : `${plain(event.target_species)} #${event.target}`;
  return TELLINGS[topicOf(event)][event.type]?.(event, who, whom) ?? titled(event.type);
}

/** A transition's conditions, such as "hungry and prey within 4". */
export function conditions(when: object = {}): string {
  const given = Object.entries(when).filter(([, value]) => value !== null);
  const clauses = given.map(([name, value]: [string, unknown]) => {
    if (typeof value === "boolean") return `${value ? "" : "not "}${plain(name)}`;
    if (typeof value !== "object") return `${plain(name)} ${value}`;
    if (!Array.isArray(value)) return `${plain(name)} (${conditions(value ?? {})})`;
    return `${plain(name)} (${value.map((each) => (typeof each === "string" ? each : conditions(each))).join(" or ")})`;
  });
  return clauses.join(" and ") || "always";
}

export type Reaction = NonNullable<SpeciesRules["reactions"]>[string];

/** What sets a reaction off, such as "on move (species side.hero) within 0 if hungry". */
export function triggerOf({ on, as, within, every, when }: Reaction): string {
  const { type, ...filter } = on ?? {};
  const details = Object.entries(filter).filter(([, value]) => value !== null && String(value) !== "");
  const said = details.map(([key, value]) => `${plain(key)} ${JSON.stringify(value).replace(/["[\]{}]/g, "")}`);
  const parts = [
    on ? `on ${type}` : `every ${some(every ?? 0, "tick")}`,
    said.length > 0 && `(${said.join(", ")})`,
    as === "target" && "done to it",
    typeof within === "number" && `within ${within}`,
    when && `if ${conditions(when)}`,
  ];
  return parts.filter(Boolean).join(" ");
}
