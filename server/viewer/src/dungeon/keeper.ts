// The person at the screen: the tool in hand, the creature picked out, and what a click or a key does to the world.

import type { Command, Inspection, Point, Resource } from "undercroft-client";
import type { IconName } from "../art/icons";
import { Camera } from "../stage/camera";
import { Effects } from "../stage/effects";
import { cellOf, type Hand } from "../stage/gestures";
import { ARROWS } from "../stage/stage";
import { complain } from "../ui/toasts";
import type { Span } from "../world/history";
import { pointOf } from "../world/scene";
import type { Session } from "../world/session";

export const TOOLS = { Dig: "pick", Poke: "hammer", King: "crown", Look: "lens" } as const satisfies Record<
  string,
  IconName
>;
export type Tool = keyof typeof TOOLS;

export const TABS = ["Play", "Inspect", "Life", "Log"] as const;

/** An order that waits for its target to be clicked. */
export interface Aim {
  state: string;
  at: "creature" | "cell";
}

/** What a finger has marked for the tool. Nothing is done until it is confirmed. */
interface Plan {
  cells: Point[];
  /** The creature that was under the finger, which may walk on meanwhile. */
  target?: number;
}

interface Choices {
  tool: Tool;
  tab: (typeof TABS)[number];
  overlay: Resource | null;
  selected: number | undefined;
  /** The hero that a hero's link plays. */
  played?: number;
  aim: Aim | null;
  plan: Plan | null;
  /** Whether the arrow keys walk the selected creature. */
  steers: boolean;
  /** Whether the camera stays on the played hero, or else on the selected creature. */
  tracks: boolean;
  /** The part of the history that the timeline and the chart are zoomed to. */
  span: Span | null;
}

const IDLE = { aim: null, plan: null, steers: false };

function cellsApart(a: Point, b: Point | undefined): number {
  return b ? Math.abs(a.x - b.x) + Math.abs(a.y - b.y) : Number.POSITIVE_INFINITY;
}

export class Keeper implements Hand {
  readonly camera = new Camera();
  readonly effects = new Effects();
  choices: Choices;
  mind: Inspection | undefined;
  revision = 0;
  /** Blocks whose dig is on its way, which a stroke must not send twice. */
  private readonly digging = new Set<string>();
  /** After a stroke's first refusal the rest follow from it, so only the first is told. */
  private lastStroke = { wasRefused: false };

  constructor(
    readonly session: Session,
    selected: number | undefined,
  ) {
    const tab = selected === undefined ? "Play" : "Inspect";
    this.choices = { ...IDLE, tool: "Dig", tab, overlay: null, selected, tracks: false, span: null };
    session.inspect(selected);
  }

  /** A watcher, and anyone in the past, can only look. */
  get tool(): Tool {
    return this.session.canPlay ? this.choices.tool : "Look";
  }

  choose(change: Partial<Choices>): void {
    this.choices = { ...this.choices, ...change };
    this.revision++;
    this.session.changed.raise();
  }

  /** Drops whatever is half done. A creature that was being steered goes back to its own life. */
  letGo(): void {
    const { steers, selected } = this.choices;
    // It may have died meanwhile, and then there is nothing to release.
    if (steers && selected) this.session.command({ op: "order", id: selected }).catch(() => {});
    this.choose({ ...IDLE, tracks: this.choices.tracks && !steers });
  }

  select(id: number | undefined): void {
    this.letGo();
    this.choose({ selected: id, tab: id === undefined ? this.choices.tab : "Inspect", tracks: false });
    this.session.inspect(id);
  }

  /** Selects a creature and brings its place into view. */
  visit(id: number | undefined, at?: Point): void {
    if (at) this.camera.reveal(at);
    if (id !== undefined) this.select(id);
  }

  /** A refusal is shown where it happened, and in words. */
  async give(command: Command, at?: Point): Promise<void> {
    await this.session.command(command).catch((error) => this.refuse(error, at));
  }

  order(fields: Record<string, unknown>): Promise<void> {
    return this.give({ op: "order", id: this.choices.selected ?? 0, ...fields });
  }

  /** A finger's drag pans, unless it starts from the end of what it has marked. */
  strokesFrom({ x, y }: Point, byTouch: boolean): boolean {
    const ground = this.session.scene?.ground;
    if (this.tool !== "Dig" || this.choices.aim || !ground) return false;
    if (byTouch) return cellsApart({ x, y }, this.choices.plan?.cells.at(-1)) === 0;
    const beside = Object.values(ARROWS).map((step) => ({ x: x + step.x, y: y + step.y }));
    // In the middle of a hall there is nothing to dig, and a drag is surely a pan.
    if (ground.isOpen(x, y)) return beside.some((cell) => ground.terrainAt(cell.x, cell.y) === "soil");
    return beside.some((cell) => ground.isOpen(cell.x, cell.y) || this.digging.has(`${cell.x},${cell.y}`));
  }

  stroke(cell: Point, isFirst: boolean, byTouch: boolean): void {
    if (isFirst) this.lastStroke = { wasRefused: false };
    if (this.session.scene?.ground.terrainAt(cell.x, cell.y) !== "soil") return;
    const marked = this.choices.plan?.cells ?? [];
    if (!byTouch) this.dig(cell);
    else if (marked.every((each) => cellsApart(cell, each) > 0)) this.choose({ plan: { cells: [...marked, cell] } });
  }

  tap(place: Point, byTouch: boolean): void {
    const { scene } = this.session;
    if (!scene) return;
    const cell = cellOf(place);
    const under = scene.creaturesUnder(place);
    const { aim, selected, plan } = this.choices;
    const isLooking = this.tool === "Look" || (this.tool === "Dig" && scene.ground.isOpen(cell.x, cell.y));
    const fromLastMark = cellsApart(cell, plan?.cells.at(-1));
    const here = { cells: [cell], target: under[0]?.id };
    if (aim) this.completeOrder(aim, cell, under.find(({ id }) => id !== selected)?.id);
    // Clicking a crowd again goes on to the next in it.
    else if (isLooking) this.select(under[(under.findIndex(({ id }) => id === selected) + 1) % under.length]?.id);
    else if (!byTouch) this.carryOut(here);
    else if (plan && fromLastMark === 0) this.carryOut(plan);
    else if (this.tool === "Dig" && fromLastMark === 1) this.stroke(cell, false, true);
    else this.choose({ plan: here });
  }

  carryOut({ cells, target }: Plan): void {
    const { scene } = this.session;
    const entrance = scene?.game.entrance ? pointOf(scene.game.entrance) : undefined;
    this.lastStroke = { wasRefused: false };
    this.choose({ plan: null });
    for (const cell of cells) {
      if (this.tool === "Dig") this.dig(cell);
      else if (this.tool === "Poke")
        void this.give({ op: "poke", ...cellOf(scene?.actors.get(target ?? 0)?.creature ?? cell) }, cell);
      else if (cellsApart(cell, entrance) === 0) this.refuse("On the entrance, the king would be lost at once.", cell);
      else if (this.tool === "King") void this.give({ op: "place_king", ...cell }, cell);
    }
  }

  private refuse(error: unknown, at?: Point): void {
    if (at) this.effects.raise(at, "cross");
    complain(error);
  }

  private dig(cell: Point): void {
    const [name, stroke] = [`${cell.x},${cell.y}`, this.lastStroke];
    if (this.digging.has(name)) return;
    this.digging.add(name);
    const refused = (error: unknown): void => {
      if (!stroke.wasRefused) this.refuse(error, cell);
      stroke.wasRefused = true;
    };
    void this.session
      .command({ op: "dig", ...cell })
      .catch(refused)
      .then(() => this.digging.delete(name));
  }

  private completeOrder({ state, at }: Aim, cell: Point, target: number | undefined): void {
    if (at === "creature" && target === undefined) {
      complain("Nobody else is there.");
      return;
    }
    void this.order(at === "cell" ? { state, ...cell } : { state, target });
    this.choose({ aim: null });
  }
}
