// The controls under the map for whoever has a hero's link: a pad to walk him, and a button for each deed.

import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Creature } from "undercroft-client";
import type { KeeperProps } from "../dungeon/hud";
import type { Keeper } from "../dungeon/keeper";
import { STEPS } from "../dungeon/ribbon";
import { Clock } from "../dungeon/time";
import { healthColour } from "../stage/cast";
import { Portrait } from "../ui/art";
import { Button, Glyph } from "../ui/button";
import { Bar } from "../ui/controls";
import { useKeys } from "../ui/keys";
import { complain } from "../ui/toasts";
import type { Scene } from "../world/scene";
import { plain, titled } from "../world/words";
import { type Deed, type Direction, Player } from "./player";

const PLAYED = "played";
const CLOSE_CELL_PIXELS = 40;
const WALKING_KEYS: Readonly<Record<string, Direction>> = {
  ...STEPS,
  w: "up",
  a: "left",
  d: "right",
  s: "down",
};
const FAILURES: Readonly<Record<string, string>> = {
  occupied: "Somebody is in the way.",
  no_target: "Nobody is within reach.",
  unlucky: "The skill failed this time.",
};

interface Offer {
  label: string;
  key: string;
  deed: Deed;
  isPossible: boolean;
}

function offersTo(hero: Creature, { lore, game }: Scene): Offer[] {
  const { attack = 0, skills = {} } = lore.rulesOf(hero.species);
  return [
    { label: "Strike", key: "f", deed: { strike: true }, isPossible: attack > 0 },
    ...Object.entries(skills).map(([skill, { mana = 0 }], index) => ({
      label: `${titled(skill)}, ${mana} MP`,
      key: String(index + 1),
      deed: { skill },
      isPossible: hero.mana >= mana,
    })),
    {
      label: "Take the king",
      key: "e",
      deed: { take_king: true },
      isPossible: game.king !== null && game.carrier === 0,
    },
  ];
}

/** Takes up a hero whom nobody plays, whenever the player has none. */
function useFreeHero(keeper: Keeper, hero: Creature | undefined): void {
  const heroes = keeper.session.present?.game.heroes ?? [];
  const free = hero ? undefined : (heroes.find(({ state }) => state !== PLAYED) ?? heroes[0])?.id;
  useEffect(() => {
    if (free === undefined) return;
    keeper.camera.zoomBy(Math.max(1, CLOSE_CELL_PIXELS / keeper.camera.cellSize));
    keeper.choose({ played: free, tracks: true });
  }, [keeper, free]);
}

/** A deed that was accepted can still fail when his turn comes. */
function useFailures({ session, choices }: Keeper): void {
  const failure = session.recent.events.findLast(
    ({ type, name, id }) => type === "refused" && name === "act" && id === choices.played,
  );
  useEffect(() => {
    if (failure) complain(FAILURES[failure.reason ?? ""] ?? `He cannot: ${plain(failure.reason)}.`);
  }, [failure]);
}

function useWalkingKeys(player: Player): void {
  useKeys(
    Object.fromEntries(Object.entries(WALKING_KEYS).map(([key, direction]) => [key, () => player.press(direction)])),
  );
  useEffect(() => {
    const listening = new AbortController();
    const onKeyUp = ({ key }: KeyboardEvent): void => {
      const direction = WALKING_KEYS[key] ?? WALKING_KEYS[key.toLowerCase()];
      if (direction) player.release(direction);
    };
    addEventListener("keyup", onKeyUp, listening);
    addEventListener("blur", () => player.release(), listening);
    return () => {
      listening.abort();
      player.release();
    };
  }, [player]);
}

function Arrow({ player, direction }: { player: Player; direction: Direction }): JSX.Element {
  const release = (): void => player.release(direction);
  // A click with no pointer comes from a key or a screen reader.
  const onClick = ({ detail }: MouseEvent): void => {
    if (detail === 0) player.press(direction);
    release();
  };
  return (
    <button
      type="button"
      class={`button square ${direction}`}
      aria-label={`Go ${direction}`}
      data-repeats
      onPointerDown={() => player.press(direction)}
      onPointerUp={release}
      onPointerLeave={release}
      onPointerCancel={release}
      onClick={onClick}
      onContextMenu={(event) => event.preventDefault()}
    >
      <Glyph name="play" />
    </button>
  );
}

function taskOf(hero: Creature, { game }: Scene): string {
  if (hero.state !== PLAYED) return "He goes his own way until you move him.";
  return game.carrier === hero.id ? "Drag the king to the entrance!" : "Find the king, and take him.";
}

export function HeroPad({ keeper, scene }: KeeperProps): JSX.Element {
  const player = useMemo(() => new Player(keeper), [keeper]);
  const { hero } = player;
  const offers = hero ? offersTo(hero, scene) : [];
  useFreeHero(keeper, hero);
  useFailures(keeper);
  useWalkingKeys(player);
  useKeys(
    Object.fromEntries(
      offers.map(({ key, deed }) => [key, (event: KeyboardEvent) => event.repeat || player.act(deed).catch(complain)]),
    ),
  );
  if (!hero) {
    const isComing = scene.game.next_wave_tick !== null;
    return (
      <p class="row hero-pad">{isComing ? "You will have a hero when the next wave enters." : "No hero is left."}</p>
    );
  }
  return (
    <section class="row hero-pad" aria-label="Your hero">
      <div class="arrows">
        {Object.values(STEPS).map((direction) => (
          <Arrow key={direction} player={player} direction={direction} />
        ))}
      </div>
      <div class="grow stack">
        <div class="row">
          <Portrait of={scene.lore.appearanceOf(hero)} />
          <div class="grow">
            <p>
              <b>{`${titled(hero.species)} #${hero.id}`}</b> {`${hero.hp} HP, ${hero.mana} MP. ${taskOf(hero, scene)}`}
            </p>
            <Bar share={hero.hp / hero.max_hp} colour={healthColour(hero.hp / hero.max_hp)} />
          </div>
        </div>
        <div class="row wrap">
          {offers.map(({ label, key, deed, isPossible }) => (
            <Button key={key} repeats label={label} disabled={!isPossible} onClick={() => player.act(deed)}>
              {label} <kbd class="roomy">{key.toUpperCase()}</kbd>
            </Button>
          ))}
          <Button
            title="Back to his own search"
            disabled={hero.state !== PLAYED}
            onClick={() => player.act({ release: true })}
          >
            Let go
          </Button>
        </div>
      </div>
      <Clock tick={scene.tick} />
    </section>
  );
}
