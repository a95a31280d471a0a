// The game's own furniture: dig power, the countdown, the party's health, the goal and announcements.

import type { JSX } from "preact";
import type { Game, Metrics } from "undercroft-client";
import { HERO_GOAL } from "../hero/panel";
import { headcounts } from "../panels/next-wave";
import { healthColour } from "../stage/cast";
import { Icon, Portrait } from "../ui/art";
import { Button } from "../ui/button";
import { Bar } from "../ui/controls";
import type { Fetched } from "../ui/fetched";
import { countOf, keepsScore, parTicks } from "../world/metrics";
import { pointOf, type Scene } from "../world/scene";
import type { Session } from "../world/session";
import { clock, counted, OUTCOMES, plain, TICKS_PER_SECOND, tell, titled, waveOf } from "../world/words";
import type { Keeper } from "./keeper";

export interface KeeperProps {
  keeper: Keeper;
  scene: Scene;
}

export interface MeasuredProps extends KeeperProps {
  metrics: Fetched<Metrics>;
}

const URGENT_TICKS = 10 * TICKS_PER_SECOND;
const MOST_HEROES_SHOWN = 6;
const HERALDED = ["wave_start", "wave_end", "capture", "rescue"];

function waveNews(game: Game, ticksLeft: number | null): string {
  if (game.outcome !== "undecided") return OUTCOMES[game.outcome];
  if (game.carrier !== 0) return "They have the king!";
  if (game.wave_active) return `Wave ${waveOf(game.wave, game)}`;
  if (ticksLeft === null) return "No waves left";
  return `Wave ${waveOf(game.wave + 1, game)} in ${clock(ticksLeft + TICKS_PER_SECOND - 1)}`;
}

export function Hud({ keeper, scene: { game, tick, lore }, metrics }: MeasuredProps): JSX.Element {
  const isWaiting = !game.wave_active && game.outcome === "undecided";
  const ticksLeft = isWaiting && game.next_wave_tick !== null ? Math.max(0, game.next_wave_tick - tick) : null;
  const isUrgent = game.carrier !== 0 || (ticksLeft !== null && ticksLeft < URGENT_TICKS);
  return (
    <div class="hud row">
      <span class="row" title="Dig power: a block costs 1" data-testid="dig-power">
        <Icon name="pick" />
        <span class="unseen">Dig power</span> {counted(game.dig_power)}
      </span>
      {keepsScore(lore) && !parTicks(lore) && (
        <span class="row score" title="Score" data-testid="score">
          <Icon name="star" />
          <span class="unseen">Score</span>{" "}
          {metrics.value && !metrics.error ? counted(countOf(metrics.value, "counter.score")) : "…"}
        </span>
      )}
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

/** The heroes who are in the dungeon, or else those who come next. */
export function Party({ keeper, scene: { game, lore } }: KeeperProps): JSX.Element {
  if (game.heroes.length === 0 && game.next_wave) {
    const party = headcounts(game.next_wave.party);
    return (
      <div class="party row">
        <button
          type="button"
          class="row coming"
          aria-label={`Next wave: ${party.map(([name, count]) => `${count} ${plain(name)}`).join(", ")}`}
          onClick={() => keeper.choose({ tab: "Play" })}
        >
          Next
          {party.map(([name, count]) => (
            <span key={name} title={titled(name)}>
              <Portrait of={lore.species(name)} />
              {count > 1 && count}
            </span>
          ))}
        </button>
      </div>
    );
  }
  return (
    <ul class="party row" aria-label="The party">
      {game.heroes.slice(0, MOST_HEROES_SHOWN).map((hero) => (
        <li key={hero.id}>
          <button
            type="button"
            class="row"
            title={titled(hero.species)}
            aria-label={`${titled(hero.species)}, ${hero.hp} of ${hero.max_hp} HP`}
            aria-current={hero.id === keeper.choices.played}
            onClick={() =>
              keeper.session.playsHero ? keeper.choose({ played: hero.id, tracks: true }) : keeper.visit(hero.id, hero)
            }
          >
            <Portrait of={lore.appearanceOf(hero)} />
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

export function goalOf({ playsHero }: Session): string {
  return playsHero ? HERO_GOAL : "Dig to let out monsters, and keep the heroes from dragging the king to the entrance.";
}

/** For a screen so small that the Play tab, and perhaps the king, are out of sight. */
export function Goal({ keeper, scene: { game, lore } }: KeeperProps): JSX.Element | null {
  const { king, waves } = game;
  if (waves === 0 || parTicks(lore)) return null;
  return (
    <p class="goal muted">
      {goalOf(keeper.session)}{" "}
      {king && (
        <button type="button" class="link" onClick={() => keeper.camera.reveal(pointOf(king))}>
          Find him
        </button>
      )}
    </p>
  );
}

/** The latest turn of the story, which a style sheet fades in and out. */
export function Herald({ keeper, scene }: KeeperProps): JSX.Element {
  const { recent, sought } = keeper.session;
  // A lesson keeps what is said in view.
  const isHeralded = (type: string): boolean => HERALDED.includes(type) || (type === "say" && !parTicks(scene.lore));
  const event = recent.events.findLast(({ type }) => isHeralded(type));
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
