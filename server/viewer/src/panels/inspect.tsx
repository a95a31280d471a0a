// Why the selected creature does what it does, at the tick on screen.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Inspection, WorldEvent } from "undercroft-client";
import type { KeeperProps } from "../dungeon/hud";
import type { Keeper } from "../dungeon/keeper";
import { healthColour } from "../stage/cast";
import { OVERLAY_COLOURS } from "../stage/overlays";
import { Icon, Portrait } from "../ui/art";
import { Button, SymbolButton } from "../ui/button";
import { Bar, Section } from "../ui/controls";
import { type Fetched, Loaded, useFetched } from "../ui/fetched";
import { eventsUpTo, type Stretch } from "../world/history";
import type { Lore } from "../world/lore";
import { unlessAbsent } from "../world/session";
import { clock, ENDINGS, plain, some, tell, titled } from "../world/words";
import { Brain } from "./brain";
import { breedingOf, Growth } from "./husbandry";
import { Orders } from "./orders";
import { Reactions } from "./reactions";

const MIND_REST_MS = 200;

type Fact = [name: string, value: JSX.Element | string | false | null, colour?: string];

function Facts({ keeper, lore, mind }: { keeper: Keeper; lore: Lore; mind: Inspection }): JSX.Element {
  const { target, window } = mind;
  const facts: Fact[] = [
    ["Growth", lore.grows(mind.species) && <Growth lore={lore} mind={mind} />],
    ["Breeding", breedingOf(lore, mind)],
    ["Carries", `${mind.nutrient} nutrient, ${mind.mana} mana`],
    ["Name", mind.name ?? null],
    ...lore.statusesBesideGrowth(mind).map((status): Fact => {
      const end = mind.status_ends[status];
      const said = [lore.rules.statuses[status]?.description, end !== undefined && `Until ${clock(end)}`];
      return [titled(status), said.filter(Boolean).join(" ") || "Does not wear off", lore.statusColour(status)];
    }),
    [
      "Variables",
      Object.entries(mind.vars)
        .map(([name, value]) => `${plain(name)} ${value}`)
        .join(", "),
    ],
    [
      "Target",
      target !== null && (
        <button type="button" class="link" onClick={() => keeper.select(target)}>
          #{target}
        </button>
      ),
    ],
    ["Path", mind.path.length > 0 && `${some(mind.path.length, "step")}, dashed`, OVERLAY_COLOURS.path],
    [
      "Window",
      window && `${window.width} x ${window.height}: steps to each cell, and from near + the estimate left`,
      OVERLAY_COLOURS.window,
    ],
    ["Route", mind.route.length > 0 && `${some(mind.route.length, "flag")}`],
    ["Trail", mind.trail.length > 0 && `${some(mind.trail.length, "cell")}, a solid line`, OVERLAY_COLOURS.trail],
    [
      "Dead ends",
      mind.dead_ends.length > 0 && `${some(mind.dead_ends.length, "cell")}, crossed out`,
      OVERLAY_COLOURS.deadEnd,
    ],
  ];
  return (
    <dl class="facts">
      {facts
        .filter(([, value]) => value)
        .map(([name, value, color]) => (
          <div key={name}>
            <dt style={{ color }}>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

function Transitions({ keeper, mind }: { keeper: Keeper; mind: Inspection }): JSX.Element {
  return (
    <Section title="Recent changes">
      {mind.transitions.length === 0 && <p class="muted">None lately.</p>}
      <ol class="entries">
        {mind.transitions.toReversed().map(({ tick, from, to, reason }) => (
          <li key={`${tick} ${from} ${to}`}>
            <time title={`Tick ${tick}`}>{clock(tick)}</time>
            <button type="button" class="link" onClick={() => keeper.session.lookBack(tick)}>
              {plain(from)} → <b>{plain(to)}</b> <span class="muted">{plain(reason)}</span>
            </button>
          </li>
        ))}
      </ol>
    </Section>
  );
}

/** The orders come before all that changes in height, so that they stay under the pointer. */
function Mind({ keeper, scene: { lore }, mind }: KeeperProps & { mind: Inspection }): JSX.Element {
  const { session } = keeper;
  const { tracks } = keeper.choices;
  const { description, eats = [] } = lore.rulesOf(mind.species);
  const health = mind.hp / mind.max_hp;
  return (
    <>
      <div class="row sitter">
        <Portrait of={lore.appearanceOf(mind)} scale={4} />
        <div class="grow">
          <h2 class="clipped">
            {titled(mind.species)} #{mind.id}
          </h2>
          <Bar share={health} colour={healthColour(health)} />
          <p>{`${mind.hp}/${mind.max_hp} HP${mind.hungry && eats.length > 0 ? ", hungry" : ""}`}</p>
        </div>
        <SymbolButton symbol="close" label="Deselect" onClick={() => keeper.select(undefined)} />
      </div>
      {session.isOwner && session.canPlay && <Orders keeper={keeper} lore={lore} mind={mind} />}
      <div class="stack">
        <label class="row">
          <input
            type="checkbox"
            checked={tracks}
            onChange={() => keeper.choose({ tracks: !tracks })}
            onKeyDown={toggleOnEnter}
          />{" "}
          Keep the camera on it
        </label>
        <p class="muted">{description}</p>
        <Facts keeper={keeper} lore={lore} mind={mind} />
      </div>
      <Reactions session={session} lore={lore} mind={mind} />
      {(!lore.species(mind.species).thing || mind.transitions.length > 0) && (
        <>
          <Section title="Brain">
            <Brain lore={lore} mind={mind} />
          </Section>
          <Transitions keeper={keeper} mind={mind} />
        </>
      )}
    </>
  );
}

/** Space runs and pauses the world, so it cannot tick a box. */
function toggleOnEnter({ key, currentTarget }: KeyboardEvent): void {
  if (key === "Enter" && currentTarget instanceof HTMLElement) currentTarget.click();
}

/** Says how a creature ended, if it has by the tick on screen. */
function Absent({ keeper, scene: { tick }, id }: KeeperProps & { id: number }): JSX.Element {
  const { session } = keeper;
  const isItsEnd = (event: WorldEvent): boolean =>
    event.id === id && ENDINGS.includes(event.type) && event.tick <= tick;
  const seen = session.recent.events.findLast(isItsEnd);
  const ask = (): Promise<Stretch> => eventsUpTo(session.api, tick, 1, { types: ENDINGS, creature: id });
  const { value } = useFetched(ask, seen ? null : id, { refresh: session.past?.scene.tick, restMs: 1000 });
  const end = seen ?? value?.events.findLast(isItsEnd);
  return (
    <div class="stack">
      <p class="muted">Creature #{id} is not in the world at this tick.</p>
      {end && <p class="mistake">{`${tell(end)}, at ${clock(end.tick)}.`}</p>}
      <div class="row wrap">
        {end && <Button onClick={() => session.lookBack(end.tick - 1)}>See its last moment</Button>}
        <Button onClick={() => keeper.select(undefined)}>Deselect</Button>
      </div>
    </div>
  );
}

/** A creature's mind at the tick on screen, or that it has none there. */
function useMind({ keeper: { session }, scene }: KeeperProps, id: number): Fetched<{ mind?: Inspection }> {
  const { past } = session;
  const [goneAt, setGoneAt] = useState(Number.POSITIVE_INFINITY);
  // Out of the region is not gone, so on a large map only the server can tell.
  const isGone = !scene.actors.has(id) && (session.holdsWholeMap || scene.tick >= goneAt);
  const ask = async (): Promise<{ mind?: Inspection }> => {
    const mind = await session.api.creature(id).catch(unlessAbsent);
    if (!mind) setGoneAt(scene.tick);
    return { mind };
  };
  const present = useFetched(ask, past || isGone ? null : id, { refresh: scene.seq, restMs: MIND_REST_MS });
  if (past) return { value: past.inspected === id ? past : undefined };
  return isGone ? { value: {} } : present;
}

function Selected({ id, ...props }: KeeperProps & { id: number }): JSX.Element {
  const { keeper } = props;
  const fetched = useMind(props, id);
  const wasRevealed = useRef(false);
  keeper.mind = fetched.value?.mind;
  useEffect(() => {
    if (wasRevealed.current || !keeper.mind || !keeper.session.isSettled) return;
    wasRevealed.current = true;
    keeper.camera.reveal(keeper.mind);
  });
  return (
    <Loaded from={fetched} waiting="Reading its mind…">
      {({ mind }) => (mind ? <Mind {...props} mind={mind} /> : <Absent {...props} id={id} />)}
    </Loaded>
  );
}

export function InspectPanel({ keeper, scene }: KeeperProps): JSX.Element {
  const { selected } = keeper.choices;
  if (selected !== undefined) return <Selected key={selected} keeper={keeper} scene={scene} id={selected} />;
  const firstOfEach = new Map(
    [...scene.actors.values()].toReversed().map(({ creature }) => [creature.species, creature]),
  );
  return (
    <div class="stack empty">
      <Icon name="lens" scale={4} />
      <p class="muted">Click a creature on the map, or pick one here, to see its brain, its plans and its reasons.</p>
      <div class="row wrap">
        {[...firstOfEach.values()]
          .sort((a, b) => a.species.localeCompare(b.species))
          .map((creature) => (
            <Button key={creature.species} look="tall" onClick={() => keeper.visit(creature.id, creature)}>
              <Portrait of={scene.lore.species(creature.species)} /> {titled(creature.species)}
            </Button>
          ))}
      </div>
    </div>
  );
}
