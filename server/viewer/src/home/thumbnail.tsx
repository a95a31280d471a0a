// A picture of a scenario as it starts, or of a world as it is.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Client, Game, Point, Rules, Source, State, World } from "undercroft-client";
import { contextOf } from "../art/pixels";
import { clamp } from "../stage/camera";
import { drawCast } from "../stage/cast";
import { Frame } from "../stage/frame";
import { TerrainLayer } from "../stage/terrain";
import { useFetched } from "../ui/fetched";
import { Lore } from "../world/lore";
import { contentsOf, pointOf, Scene } from "../world/scene";

const WIDTH = 576;
const HEIGHT = 320;
const CELL = 36;
/** A running world's picture is renewed this often. */
const STALE_MS = 10_000;
const MOST_WEIGHED = 300;
const PREVIEWED = { x: 0, y: 0, width: 100, height: 48 };

/** The creature, among a few hundred, with the most species round it; failing that, the entrance. */
function liveliestPlace({ creatures, game, map }: State): Point {
  const sample = creatures.slice(-MOST_WEIGHED);
  const interest = (place: Point): number => {
    const near = sample.filter(
      ({ x, y }) => Math.abs(x - place.x) < WIDTH / CELL / 2 - 1 && Math.abs(y - place.y) < HEIGHT / CELL / 2 - 1,
    );
    return new Set(near.map(({ species }) => species)).size + near.length / MOST_WEIGHED;
  };
  const [best] = sample.map((place) => ({ place, interest: interest(place) })).sort((a, b) => b.interest - a.interest);
  return best?.place ?? pointOf(game.entrance ?? [map.width / 2, map.height / 2]);
}

interface Sight {
  state: State;
  rules: Rules;
}

function paint(canvas: HTMLCanvasElement, { state, rules }: Sight): void {
  const scene = new Scene(new Lore(rules), contentsOf(state));
  const { region } = scene.ground;
  const cell = Math.max(CELL, Math.ceil(Math.max(WIDTH / region.width, HEIGHT / region.height)));
  const { x: focusX, y: focusY } = liveliestPlace(state);

  const origin = {
    x: clamp(WIDTH / 2 - focusX * cell, WIDTH - region.width * cell, 0),
    y: clamp(HEIGHT / 2 - focusY * cell, HEIGHT - region.height * cell, 0),
  };
  const view = {
    x: Math.floor(-origin.x / cell),
    y: Math.floor(-origin.y / cell),
    width: WIDTH / cell + 1,
    height: HEIGHT / cell + 1,
  };
  const frame = new Frame(contextOf(canvas), cell, origin, view, performance.now());
  new TerrainLayer().draw(frame, scene.ground);
  drawCast(frame, scene);
}

/** Asks for nothing until it is about to be seen. */
function Thumbnail({ look, refresh }: { look(): Promise<Sight>; refresh?: unknown }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [wasSeen, setWasSeen] = useState(false);
  const { value: preview } = useFetched(look, wasSeen ? "picture" : null, { refresh });
  useEffect(() => {
    const sightings = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && setWasSeen(true),
      { rootMargin: "600px" },
    );
    if (canvas.current) sightings.observe(canvas.current);
    return () => sightings.disconnect();
  }, []);
  useEffect(() => {
    if (canvas.current && preview) paint(canvas.current, preview);
  }, [preview]);
  return <canvas ref={canvas} width={WIDTH} height={HEIGHT} aria-busy={!preview} />;
}

export function ScenarioThumbnail({ client, source }: { client: Client; source: Source }): JSX.Element {
  return <Thumbnail look={() => client.preview(source, PREVIEWED)} />;
}

interface WorldThumbnailProps {
  client: Client;
  world: World;
  onSeen(game: Game): void;
}

export function WorldThumbnail({ client, world, onSeen }: WorldThumbnailProps): JSX.Element {
  const api = client.world(world.id);
  const look = async (): Promise<Sight> => {
    const [state, rules] = await Promise.all([api.state(undefined, PREVIEWED), api.rules()]);
    onSeen(state.game);
    return { state, rules };
  };
  return <Thumbnail look={look} refresh={world.running ? Math.floor(Date.now() / STALE_MS) : world.tick} />;
}
