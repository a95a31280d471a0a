// The person who plays a hero: which one is his, and what a held direction or a button has that hero do.

import type { ActCommand, Creature } from "undercroft-client";
import type { Keeper } from "../dungeon/keeper";
import { complain } from "../ui/toasts";
import { TICKS_PER_SECOND } from "../world/words";

export type Deed = Omit<ActCommand, "op" | "id">;

export type Direction = keyof typeof OFFSETS;

const OFFSETS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] } as const;
/** All of a world's guests share a budget of commands. */
const SHORTEST_REPEAT_MS = 120;

export class Player {
  /** The directions that are held, the latest last. */
  private held: Direction[] = [];
  private repeat: number | undefined;

  constructor(private readonly keeper: Keeper) {}

  get hero(): Creature | undefined {
    return this.keeper.session.present?.game.heroes.find(({ id }) => id === this.keeper.choices.played);
  }

  async act(deed: Deed): Promise<void> {
    const { hero, keeper } = this;
    if (!hero || keeper.session.sought !== null) return;
    keeper.choose({ tracks: true });
    await keeper.session.command({ op: "act", id: hero.id, ...deed });
  }

  press(direction: Direction): void {
    if (this.held.includes(direction)) return;
    this.held.push(direction);
    this.advance();
  }

  /** With no direction, lets go of all. */
  release(direction?: Direction): void {
    this.held = direction ? this.held.filter((other) => other !== direction) : [];
    if (this.held.length === 0) clearTimeout(this.repeat);
  }

  /** Strikes a monster that is in the way, or else steps. It repeats once a turn, so that he stops when the key does. */
  private advance(): void {
    const { hero } = this;
    const { present, pace } = this.keeper.session;
    const direction = this.held.at(-1);
    clearTimeout(this.repeat);
    if (!hero || !present || !direction) return;
    const { attack = 0, attack_ticks = 0, step_ticks = 0 } = present.lore.rulesOf(hero.species);
    const [right, down] = OFFSETS[direction];
    const ahead = present.creaturesOn({ x: hero.x + right, y: hero.y + down });
    const strikes = attack > 0 && ahead.some(({ species }) => present.lore.isEnemyOfHeroes(species));
    this.act(strikes ? { strike: true, direction } : { step: direction }).catch((error) => {
      // Walking into a wall needs no words.
      if (error.code !== "no_room") complain(error);
    });
    const turnMs =
      pace.speed === "max" ? 0 : ((strikes ? attack_ticks : step_ticks) * 1000) / (TICKS_PER_SECOND * pace.speed);
    this.repeat = setTimeout(() => this.advance(), Math.max(SHORTEST_REPEAT_MS, turnMs));
  }
}
