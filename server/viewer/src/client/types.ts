// The shapes of the public API, as far as the viewer reads them. /v1/openapi.json and /v1/asyncapi.json give them all.

export interface Point {
  x: number;
  y: number;
}

export interface Region extends Point {
  width: number;
  height: number;
}

export type Cell = [x: number, y: number];
export type Speed = number | "max";
export type Role = "owner" | "play" | "watch";
export type Outcome = "undecided" | "heroes_won" | "dungeon_won";
export type Terrain = "bedrock" | "soil" | "crawlway" | "floor";
export type Resource = "nutrient" | "mana";
export type Metrics = Record<string, number | string>;
export type Command = { op: string } & Record<string, unknown>;

export interface Page<Item> {
  items: Item[];
  next_cursor: string | null;
}

export interface Mistake {
  pointer: string;
  message: string;
}

export interface Pace {
  running: boolean;
  speed: Speed;
  stopped: { code: string; detail: string } | null;
}

export interface World extends Pace {
  id: string;
  name: string;
  width: number;
  height: number;
  tick: number;
  outcome: Outcome;
  metrics?: Metrics;
}

export interface Access {
  role: Role;
  play_token?: string;
  watch_token: string;
}

export interface Creature extends Point {
  id: number;
  species: string;
  hp: number;
  max_hp: number;
  state: string;
  facing: string;
  nutrient: number;
  mana: number;
}

export interface Game {
  outcome: Outcome;
  dig_power: number;
  wave: number;
  waves: number;
  wave_active: boolean;
  next_wave_tick: number | null;
  entrance: Cell | null;
  king: Cell | null;
  carrier: number;
  upgrades: { family: string; level: number; cost: number | null }[];
  heroes: Creature[];
}

export interface MapPatch extends Region {
  rows: string[];
  nutrient: number[];
  mana: number[];
  lichen: number[];
}

export interface ChangedCell extends Point {
  terrain: Terrain;
  nutrient: number;
  mana: number;
  lichen: number;
}

export interface WorldEvent extends Partial<Point> {
  tick: number;
  type: string;
  id?: number;
  species?: string;
  target?: number;
  target_species?: string;
  amount?: number;
  cause?: string;
  from?: string;
  to?: string;
  reason?: string;
  name?: string;
}

export interface State {
  seq: number;
  tick: number;
  width: number;
  height: number;
  game: Game;
  metrics: Metrics;
  map: MapPatch;
  creatures: Creature[];
}

export interface Inspection extends Creature {
  tick: number;
  behaviour: string;
  since_tick: number;
  previous_state: string;
  reason: string;
  hungry: boolean;
  breeding_obstacle: string | null;
  target: number | null;
  goal: Cell | null;
  path: Cell[];
  route: Cell[];
  window: (Region & { cells: (Point & { cost: number; estimate: number })[] }) | null;
  trail: Cell[];
  dead_ends: Cell[];
  transitions: { tick: number; from: string; to: string; reason: string }[];
}

export interface Species {
  name: string;
  glyph: string;
  colour: string;
  side: "monster" | "hero" | "neutral";
  family: string;
}

export interface BrainState {
  do: string;
  transitions?: { when?: Record<string, number | boolean | null>; to: string }[];
}

export interface SpeciesRules {
  description?: string;
  eats?: string[];
  brain?: { start?: string; states?: Record<string, BrainState> };
}

export interface Tier {
  at_least: number;
  species: string;
}

export interface Rules {
  species: Record<string, SpeciesRules>;
  orders?: Record<string, BrainState>;
  digging?: Partial<Record<Resource, Tier[]>>;
}

export interface ScenarioEntry {
  name: string;
  title: string;
  description: string;
  built_in: boolean;
}

export interface Preview {
  hello: Hello;
  state: State;
  rules: Rules;
}

export interface Hello {
  type: "hello";
  description: string;
  species: Species[];
}

export interface Missed {
  from_tick: number;
  to_tick: number;
}

export interface Snapshot extends Pace {
  type: "snapshot";
  seq: number;
  tick: number;
  missed: Missed | null;
  region: Region;
  game: Game;
  map: MapPatch;
  creatures: Creature[];
}

export interface Delta {
  type: "delta";
  seq: number;
  tick: number;
  missed: Missed | null;
  game: Game;
  creatures: Creature[];
  removed: number[];
  cells: ChangedCell[];
  events: WorldEvent[];
}

export interface Status extends Pace {
  type: "status";
}

export interface Result {
  type: "result";
  id: number;
  ok: boolean;
  code?: string;
  detail?: string;
}

export interface Subscription {
  region?: Region;
  events?: string[];
  fps?: number;
}
