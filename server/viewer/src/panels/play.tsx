// The keeper's page: the next wave, the dungeon's health and score, upgrades, and how to play.

import type { JSX } from "preact";
import type { Metrics, Resource } from "undercroft-client";
import type { KeeperProps, MeasuredProps } from "../dungeon/hud";
import { Icon, Portrait, Tile } from "../ui/art";
import { Button } from "../ui/button";
import { Section } from "../ui/controls";
import { Loaded } from "../ui/fetched";
import { lookOfSoilWith } from "../world/ground";
import type { Lore } from "../world/lore";
import { isGame, keepsScore, parTicks } from "../world/metrics";
import type { Scene } from "../world/scene";
import { plain, titled } from "../world/words";
import { NextWave } from "./next-wave";
import { Origin } from "./origin";
import { LaterForms, Pyramid } from "./pyramid";
import { ScoreTable } from "./score";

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

function growthRule({ stages }: Lore): string {
  const steps = stages.map(
    ({ status, meals, needs }) => `${plain(status)} after ${meals}${needs ? `, if ${plain(needs)}` : ""}`,
  );
  return `Meals make it larger and stronger: it is ${steps.join("; ")}.`;
}

function Basics({ scene: { game, lore } }: { scene: Scene }): JSX.Element {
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
      {lore.stages.length > 0 && (
        <li>
          <Icon name="star" />
          <p>
            <b>A dug monster is young and weak.</b> {growthRule(lore)}
          </p>
        </li>
      )}
      {lore.summoned().map((species) => (
        <li key={species.name}>
          <Portrait of={species} />
          <p>
            <b>{titled(species.name)}.</b> {lore.rulesOf(species.name).description}
          </p>
        </li>
      ))}
      {game.waves > 0 && (
        <li>
          <Icon name="crown" />
          <p>
            <b>Guard the king.</b> If heroes drag him to the entrance, you lose.{" "}
            {game.endless ? "The waves never end: last as long as you can." : "Outlast every wave to win."}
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
  const isOnSale = !game.wave_active && game.outcome === "undecided" && keeper.session.canPlay;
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
              disabled={cost === null || cost > game.dig_power || !isOnSale}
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

export function PlayPanel({ keeper, scene, metrics }: MeasuredProps): JSX.Element {
  const { description } = keeper.session;
  const { lore, game } = scene;
  const isLesson = parTicks(lore) !== undefined;
  const standing = (value: Metrics): JSX.Element => (
    <>
      <Pyramid lore={lore} metrics={value} />
      {!isLesson && <LaterForms lore={lore} metrics={value} />}
      {!isLesson && keepsScore(lore) && (
        <Section title="Score">
          <ScoreTable lore={lore} metrics={value} />
        </Section>
      )}
    </>
  );
  return (
    <>
      {description && !isLesson && <p class="blurb">{description}</p>}
      <Origin session={keeper.session} />
      <NextWave scene={scene} />
      {isGame(scene) && (
        <Loaded from={metrics} waiting="Counting…">
          {standing}
        </Loaded>
      )}
      {game.waves > 0 && <Upgrades keeper={keeper} scene={scene} />}
      <Section title="How to play">
        <Basics scene={scene} />
      </Section>
      <Section title="What soil releases">
        <Tiers lore={scene.lore} resource="nutrient" />
        <Tiers lore={scene.lore} resource="mana" />
      </Section>
    </>
  );
}
