// The game's own furniture: dig power, the countdown, the party's health, the goal and announcements.

import type { JSX } from "preact";
import type { Game } from "undercroft-client";
import { healthColour } from "../stage/cast";
import { Icon, Portrait } from "../ui/art";
import { Button } from "../ui/button";
import { Bar } from "../ui/controls";
import { pointOf, type Scene } from "../world/scene";
import { clock, counted, OUTCOMES, TICKS_PER_SECOND, tell, titled } from "../world/words";
import type { Keeper } from "./keeper";

export interface KeeperProps {
  keeper: Keeper;
  scene: Scene;
}

const URGENT_TICKS = 10 * TICKS_PER_SECOND;
const MOST_HEROES_SHOWN = 6;
const HERALDED = ["wave_start", "wave_end", "capture", "rescue", "say"];

function waveNews(game: Game, ticksLeft: number | null): string {
  if (game.outcome !== "undecided") return OUTCOMES[game.outcome];
  if (game.carrier !== 0) return "They have the king!";
  if (game.wave_active) return `Wave ${game.wave} of ${game.waves}`;
  if (ticksLeft === null) return "No waves left";
  return `Wave ${game.wave + 1} of ${game.waves} in ${clock(ticksLeft + TICKS_PER_SECOND - 1)}`;
}

export function Hud({ keeper, scene: { game, tick } }: KeeperProps): JSX.Element {
  const isWaiting = !game.wave_active && game.outcome === "undecided";
  const ticksLeft = isWaiting && game.next_wave_tick !== null ? Math.max(0, game.next_wave_tick - tick) : null;
  const isUrgent = game.carrier !== 0 || (ticksLeft !== null && ticksLeft < URGENT_TICKS);
  return (
    <div class="hud row">
      <span class="row" title="Dig power: a block costs 1" data-testid="dig-power">
        <Icon name="pick" />
        <span class="unseen">Dig power</span> {counted(game.dig_power)}
      </span>
      {game.waves > 0 && (
        <span class={isUrgent ? "row urgent" : "row"}>
          <Icon name="swords" /> {waveNews(game, ticksLeft)}
        </span>
      )}
      {ticksLeft !== null && keeper.session.canPlay && (
        <Button look="danger" onClick={() => keeper.give({ op: "start_wave" })}>
          Call wave
        </Button>
      )}
    </div>
  );
}

export function Party({ keeper, scene: { game, lore } }: KeeperProps): JSX.Element {
  return (
    <ul class="party row" aria-label="The party">
      {game.heroes.slice(0, MOST_HEROES_SHOWN).map((hero) => (
        <li key={hero.id}>
          <button
            type="button"
            class="row"
            title={titled(hero.species)}
            aria-label={`${titled(hero.species)}, ${hero.hp} of ${hero.max_hp} HP`}
            onClick={() => keeper.visit(hero.id, hero)}
          >
            <Portrait of={lore.species(hero.species)} />
            <span class="grow">
              {hero.hp} {hero.id === game.carrier && <Icon name="crown" scale={1} />}
              <Bar share={hero.hp / hero.max_hp} colour={healthColour(hero.hp / hero.max_hp)} />
            </span>
          </button>
        </li>
      ))}
      {game.heroes.length > MOST_HEROES_SHOWN && <li class="muted">and more</li>}
    </ul>
  );
}

export const GOAL = "Dig to let out monsters, and keep the heroes from dragging the king to the entrance.";

/** For a screen so small that the Play tab, and perhaps the king, are out of sight. */
export function Goal({ keeper, scene: { game } }: KeeperProps): JSX.Element | null {
  const { king, waves } = game;
  if (waves === 0) return null;
  return (
    <p class="goal muted">
      {GOAL}{" "}
      {king && (
        <button type="button" class="link" onClick={() => keeper.camera.reveal(pointOf(king))}>
          Find him
        </button>
      )}
    </p>
  );
}

/** The latest turn of the story, which a style sheet fades in and out. */
export function Herald({ keeper }: { keeper: Keeper }): JSX.Element {
  const { recent, sought } = keeper.session;
  const event = recent.events.findLast(({ type }) => HERALDED.includes(type));
  return (
    <div role="status" class={sought === null ? "" : "invisible"}>
      {event && (
        <p key={event} class={event.type === "say" ? "herald speech" : "herald"}>
          {tell(event)}
        </p>
      )}
    </div>
  );
}
