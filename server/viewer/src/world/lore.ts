// What the rules of one world say: its species, what soil releases, and who eats whom.

import type { BrainState, Creature, Inspection, Metrics, Resource, Rules, SpeciesRules, Tier } from "undercroft-client";
import type { Appearance } from "../art/figures";
import { STATUS_BADGES } from "../art/sprites/statuses";
import { TILE_SIZE } from "../art/tiles";
import { type Evolution, evolutionIn, growthStages, MEALS, type Stage } from "./growth";
import type { Reaction } from "./words";

export interface Release {
  resource: Resource;
  /** The place of `tier` in its list. */
  rank: number;
  tier: Tier;
}

const STATUS_COLOURS = ["#c9a2ff", "#7fd8f0", "#f59538", "#ffa3bb", "#c8f78e", "#ffdc5e"];

function speciesNamedIn(value: unknown): string[] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, member]) =>
    typeof member === "string" && (key === "species" || key === "child") ? [member] : speciesNamedIn(member),
  );
}

type Individual = Pick<Creature, "species" | "statuses">;

/** A species as the viewer shows it. */
export interface Species extends Appearance {
  side: string;
  family: string;
  evolution: Evolution | undefined;
}

/** From a species' `meta`, cut down to a cell. */
function drawingIn(meta: unknown): string | undefined {
  const rows = (meta as { drawing?: unknown } | null | undefined)?.drawing;
  if (!Array.isArray(rows) || rows.length === 0) return undefined;
  const cut = rows.slice(0, TILE_SIZE).map((row) => String(row).slice(0, TILE_SIZE).replace(/\s/g, ".") || ".");
  return cut.join("\n");
}

function speciesFrom(name: string, rules: SpeciesRules): Species {
  const { glyph = "?", colour = "#c8c8c8", side = "neutral", family, brain, blocks = [], meta } = rules;
  const isThing = Object.keys(brain?.states ?? {}).length === 0;
  const thing = isThing ? (blocks.length > 0 ? "barrier" : "plate") : undefined;
  return {
    name,
    glyph,
    colour,
    side,
    family: family || name,
    thing,
    drawing: drawingIn(meta),
    evolution: evolutionIn(meta),
  };
}

export class Lore {
  readonly allSpecies: Species[];
  readonly stages: Stage[];
  private readonly byName: Map<string, Species>;

  constructor(readonly rules: Rules) {
    this.allSpecies = Object.entries(rules.species).map(([name, species]) => speciesFrom(name, species));
    this.byName = new Map(this.allSpecies.map((species) => [species.name, species]));
    this.stages = growthStages(rules);
  }

  /** Itself while the rules are the same, so that what was drawn from it stays good. */
  orNewFor(rules: Rules): Lore {
    return JSON.stringify(rules) === JSON.stringify(this.rules) ? this : new Lore(rules);
  }

  /** A species that these rules lack gets a plain look. */
  species(name: string): Species {
    return this.byName.get(name) ?? this.byName.get(name.toLowerCase()) ?? speciesFrom(name, {});
  }

  rulesOf(name: string): SpeciesRules {
    return this.rules.species[name] ?? {};
  }

  statusColour(name: string): string {
    const index = Object.keys(this.rules.statuses).indexOf(name);
    return STATUS_BADGES.get(name)?.colour ?? STATUS_COLOURS[index % STATUS_COLOURS.length] ?? "#fff6dc";
  }

  isEnemyOfHeroes(name: string): boolean {
    const { side } = this.species(name);
    const hates = (one: string, other: string): boolean => this.rules.sides?.[one]?.enemies?.includes(other) ?? false;
    return side === "monster" || hates(side, "hero") || hates("hero", side);
  }

  grows(name: string): boolean {
    return this.stages.length > 0 && Object.hasOwn(this.rulesOf(name).vars ?? {}, MEALS);
  }

  /** How many stages of growth it has reached; undefined if its species does not grow. */
  growthOf({ species, statuses = [] }: Individual): number | undefined {
    return this.grows(species) ? this.stages.findLastIndex(({ status }) => statuses.includes(status)) + 1 : undefined;
  }

  /** "young", or the status of its last stage. */
  stageOf(creature: Individual): string | undefined {
    const growth = this.growthOf(creature);
    return growth === undefined ? undefined : (this.stages[growth - 1]?.status ?? "young");
  }

  statusesBesideGrowth({ species, statuses = [] }: Individual): string[] {
    return this.grows(species)
      ? statuses.filter((name) => this.stages.every(({ status }) => status !== name))
      : statuses;
  }

  appearanceOf(creature: Individual): Appearance {
    const growth = this.growthOf(creature);
    const statuses = this.statusesBesideGrowth(creature);
    const passing = statuses.find((name) => this.rules.statuses[name]?.ticks);
    return {
      ...this.species(creature.species),
      maturity: growth === undefined ? undefined : growth / this.stages.length,
      tint: passing && this.statusColour(passing),
      badges: statuses.map((name) => ({ name, colour: this.statusColour(name) })),
    };
  }

  tiers(resource: Resource): Tier[] {
    return this.rules.digging?.[resource] ?? [];
  }

  release(nutrient: number, mana: number): Release | null {
    const resource = mana > nutrient ? "mana" : "nutrient";
    const tiers = this.tiers(resource);
    const rank = tiers.findLastIndex((each) => each.at_least <= Math.max(nutrient, mana));
    const tier = tiers[rank];
    return tier ? { resource, rank, tier } : null;
  }

  /** The states of a species' brain, then those that any creature can be ordered into. */
  statesOf(name: string): { own: [string, BrainState][]; orders: [string, BrainState][] } {
    const { start, states = {} } = this.rulesOf(name).brain ?? {};
    // In the order in which a life can reach them; a set visits what is added to it on the way.
    const order = new Set(start ? [start] : []);
    for (const state of order) for (const { to = "" } of states[state]?.transitions ?? []) order.add(to);
    const ranks = [...order, ...Object.keys(states)];
    const own = Object.entries(states).sort(([a], [b]) => ranks.indexOf(a) - ranks.indexOf(b));
    return { own, orders: Object.entries(this.rules.orders ?? {}) };
  }

  /** A creature has reactions by its state, its species and its statuses, or had them by a state that it has left. */
  reactionOf({ species, state }: Inspection, name: string): Reaction | undefined {
    const own = this.rulesOf(species);
    const states = { ...this.rules.orders, ...own.brain?.states };
    const holders = [states[state], own, ...Object.values(this.rules.statuses), ...Object.values(states)];
    return holders.find((holder) => Object.hasOwn(holder?.reactions ?? {}, name))?.reactions?.[name];
  }

  /** The member that stands for a family in pictures. */
  headOf(family: string): Species {
    return this.byName.get(family) ?? this.allSpecies.find((each) => each.family === family) ?? this.species(family);
  }

  /** The families of monsters that have lived, by the metrics so far. Each is given as its head. */
  familiesSeen(metrics: Metrics): Species[] {
    const hasLived = (name: string): boolean => Boolean(metrics[`population.${name}`] || metrics[`deaths.${name}`]);
    const seen = this.allSpecies.filter(
      ({ name, side, thing }) => side !== "hero" && !(thing && side === "neutral") && hasLived(name),
    );
    return [...new Set(seen.map(({ family }) => family))].map((family) => ({ ...this.headOf(family), family }));
  }

  /** The families that can yet appear: the living, heroes, what the rules release, and whatever those lead to. */
  familiesAhead(living: string[]): Set<string> {
    const heroes = this.allSpecies.filter(({ side }) => side === "hero").map(({ name }) => name);
    const ahead = new Set([...living, ...heroes, ...speciesNamedIn({ ...this.rules, species: null })]);
    for (const name of ahead) for (const next of speciesNamedIn(this.rulesOf(name))) ahead.add(next);
    return new Set([...ahead].map((name) => this.species(name).family));
  }

  /** The species that the world's own reactions make, but for later forms: what the soil's tiers do not tell of. */
  summoned(): Species[] {
    const commands = Object.values(this.rules.reactions ?? {}).flatMap(({ then = [] }) => then);
    const made = commands.flatMap((command) =>
      command.op === "spawn" || command.op === "become" ? command.species : [],
    );
    return [...new Set(made.map((name) => this.species(name)))].filter(
      ({ name, evolution }) => !evolution && this.rulesOf(name).description,
    );
  }

  /** The other families that each family eats. */
  diets(): Map<string, Set<string>> {
    const diets = new Map<string, Set<string>>();
    for (const { name, family } of this.allSpecies) {
      const eats = [this.rulesOf(name).eats ?? []].flat();
      const prey = this.allSpecies.filter(
        (other) => other.family !== family && eats.some((group) => this.isOf(other, group)),
      );
      diets.set(family, new Set([...(diets.get(family) ?? []), ...prey.map((other) => other.family)]));
    }
    return diets;
  }

  /** How many meals lie between each family and the soil, by its longest food chain. */
  foodLevels(): Map<string, number> {
    const diets = this.diets();
    const levels = new Map<string, number>();
    const levelOf = (family: string): number => {
      const known = levels.get(family);
      if (known !== undefined) return known;
      // Set first, so that families that eat each other end the recursion.
      levels.set(family, 0);
      const level = Math.max(-1, ...[...(diets.get(family) ?? [])].map(levelOf)) + 1;
      levels.set(family, level);
      return level;
    };
    for (const family of diets.keys()) levelOf(family);
    return levels;
  }

  private isOf({ name, family, side }: Species, group: string): boolean {
    const tags = [this.rulesOf(name).tags ?? []].flat().map((tag) => `tag.${tag}`);
    return [name, `family.${family}`, `side.${side}`, ...tags].some(
      (each) => each.toLowerCase() === group.toLowerCase(),
    );
  }
}
