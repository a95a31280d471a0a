// The keeper's page: what to watch for, how to play, what soil releases, and upgrades.

import type { JSX } from "preact";
import type { Game, Resource } from "undercroft-client";
import type { KeeperProps } from "../dungeon/hud";
import { Icon, Portrait, Tile } from "../ui/art";
import { Button } from "../ui/button";
import { Section } from "../ui/controls";
import { lookOfSoilWith } from "../world/ground";
import type { Lore } from "../world/lore";
import { titled } from "../world/words";
import { Origin } from "./origin";

function Tiers({ lore, resource }: { lore: Lore; resource: Resource }): JSX.Element {
  return (
    <ul class="tiers">
      {lore.tiers(resource).map(({ at_least, species }) => (
        <li key={at_least}>
          <span class="row">
            <Tile look={lookOfSoilWith(lore, resource, at_least)} />
            <Portrait of={lore.species(species)} />
          </span>
          <span class="clipped">{titled(species)}</span>
          <small class="muted">
            {at_least}+ {resource}
          </small>
        </li>
      ))}
    </ul>
  );
}

function Lesson({ game }: { game: Game }): JSX.Element {
  return (
    <ul class="lesson stack">
      <li>
        <Icon name="pick" />
        <p>
          <b>
            {matchMedia("(pointer: coarse)").matches
              ? "Tap a block by a tunnel, twice, to dig."
              : "Drag from a tunnel to dig."}
          </b>{" "}
          Green soil lets out a monster, and richer soil a stronger one.
        </p>
      </li>
      <li>
        <Icon name="heart" />
        <p>
          <b>Monsters must eat.</b> Slimes heap up nutrient in the walls, beetles eat slimes, lizardmen eat beetles.
        </p>
      </li>
      {game.waves > 0 && (
        <li>
          <Icon name="crown" />
          <p>
            <b>Guard the king.</b> If heroes drag him to the entrance, you lose. Outlast every wave to win.
            {game.king === null && " Place him with the King tool, or he goes on the furthest cell."}
          </p>
        </li>
      )}
      <li>
        <Icon name="lens" />
        <p>
          <b>Click any creature</b> to see what it is thinking.
        </p>
      </li>
    </ul>
  );
}

function Upgrades({ keeper, scene: { game, lore, actors } }: KeeperProps): JSX.Element | null {
  const ahead = lore.familiesAhead([...actors.values()].map(({ creature }) => creature.species));
  // On a large map, a family may be alive out of sight.
  const upgrades = game.upgrades.filter(({ family }) => ahead.has(family) || !keeper.session.holdsWholeMap);
  if (upgrades.length === 0) return null;
  return (
    <Section title="Upgrades">
      <p class="muted">Between waves, dig power makes a whole family hit harder and last longer.</p>
      <ul class="stack upgrades">
        {upgrades.map(({ family, level, cost }) => (
          <li key={family} class="row" aria-label={family}>
            <Portrait of={lore.headOf(family)} />
            <span class="grow clipped">
              {titled(family)} <span class="muted">level {level}</span>
            </span>
            <Button
              disabled={cost === null || cost > game.dig_power || game.wave_active || !keeper.session.canPlay}
              onClick={() => keeper.give({ op: "upgrade", family })}
            >
              {cost === null ? "Max" : `Buy for ${cost}`}
            </Button>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function PlayPanel({ keeper, scene }: KeeperProps): JSX.Element {
  const { description } = keeper.session;
  return (
    <>
      {description && <p class="blurb">{description}</p>}
      <Origin session={keeper.session} />
      <Section title="How to play">
        <Lesson game={scene.game} />
      </Section>
      <Section title="What soil releases">
        <Tiers lore={scene.lore} resource="nutrient" />
        <Tiers lore={scene.lore} resource="mana" />
      </Section>
      {scene.game.waves > 0 && <Upgrades keeper={keeper} scene={scene} />}
    </>
  );
}
