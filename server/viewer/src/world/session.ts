// One open world: its stream, the present that it keeps up, and the moment of the past being looked at.

import type * as Api from "undercroft-client";
import type { Listener, Problem, Stream, WorldClient } from "undercroft-client";
import type { Camera } from "../stage/camera";
import { Latest } from "../ui/fetched";
import { Signal } from "../ui/signal";
import { complain } from "../ui/toasts";
import { Lore } from "./lore";
import { isGame } from "./metrics";
import { RecentEvents } from "./recent";
import { isHeldWhole, regionFor } from "./regions";
import { contentsOf, Scene } from "./scene";
import { TICKS_PER_SECOND, TOLD_EVENTS } from "./words";

const PANEL_REST_MS = 100;
const REPLAY_FRAME_MS = 200;
const FASTEST_REPLAY = 64;
/** A longer move through the past acts out only its last ticks. */
const MOST_ACTED_TICKS = TICKS_PER_SECOND;

/** A past tick, with all that the panels show of it. It is fetched as one, so that they never disagree with the map. */
interface Past {
  scene: Scene;
  metrics: Api.Metrics;
  inspected: number | undefined;
  /** Undefined if that creature was not in the world. */
  mind: Api.Inspection | undefined;
}

export function unlessAbsent(problem: Problem): undefined {
  if (problem.code !== "no_such_creature") throw problem;
}

export class Session implements Listener {
  /** Raised at most ten times a second, for panels; the stage reads the scene each frame. */
  readonly changed = new Signal();
  onEvents: (events: Api.WorldEvent[], scene: Scene) => void = () => {};
  pace: Api.Pace;
  description = "";
  present: Scene | null = null;
  past: Past | null = null;
  /** The past tick that is shown, or on its way; null for the present. */
  sought: number | null = null;
  isConnected = false;
  problem: Problem | null = null;
  readonly recent = new RecentEvents();
  private inspected: number | undefined;
  private lore: Lore;
  private region: Api.Region | undefined;
  private stream: Stream | null = null;
  private replay: number | undefined;
  private readonly panels = new Latest(PANEL_REST_MS);
  private readonly seeks = new Latest(20);
  private readonly subscriptions = new Latest(20);
  private readonly lifetime = new AbortController();

  constructor(
    readonly api: WorldClient,
    readonly world: Api.World,
    readonly access: Api.Access,
    rules: Api.Rules,
    /** The world that this is a fork of, if that is still there and ours to see. */
    readonly parent: Api.World | undefined,
  ) {
    this.pace = world;
    this.lore = new Lore(rules);
    this.region = isHeldWhole(world.width, world.height) ? undefined : { x: 0, y: 0, width: 1, height: 1 };
  }

  static async load(api: WorldClient): Promise<Session> {
    const access = await api.access();
    const [world, rules] = await Promise.all([api.summary(), api.rules()]);
    const parentId = access.role === "owner" ? world.parent?.id : undefined;
    const parent = parentId
      ? await api.client
          .world(parentId)
          .summary()
          .catch(() => undefined)
      : undefined;
    return new Session(api, world, access, rules, parent);
  }

  /** A hidden tab lets go of its stream, and takes a fresh snapshot when it is shown again. */
  open(tick: number | null): void {
    this.sought = tick;
    const connectIfShown = (): void => {
      this.stream?.close();
      this.isConnected = false;
      this.stream = document.hidden ? null : this.api.watch({ region: this.region, events: TOLD_EVENTS }, this);
    };
    document.addEventListener("visibilitychange", connectIfShown, { signal: this.lifetime.signal });
    connectIfShown();
  }

  close(): void {
    this.lifetime.abort();
    this.stream?.close();
    this.setReplaying(false);
  }

  get scene(): Scene | null {
    return this.past?.scene ?? this.present;
  }

  /** Whether the scene is the one that was last asked for. */
  get isSettled(): boolean {
    return this.sought === (this.past?.scene.tick ?? null);
  }

  get holdsWholeMap(): boolean {
    return this.region === undefined;
  }

  get isOwner(): boolean {
    return this.access.role === "owner";
  }

  get playsHero(): boolean {
    return this.access.role === "hero";
  }

  /** As the keeper. */
  get canPlay(): boolean {
    return (this.isOwner || this.access.role === "play") && this.sought === null;
  }

  get isReplaying(): boolean {
    return this.replay !== undefined;
  }

  async command(command: Api.Command): Promise<void> {
    await this.stream?.command(command);
  }

  /** A game can be lost, so the server is asked to pause it whenever no player is there. */
  async setRunning(running: boolean): Promise<void> {
    const pace = running && this.present && isGame(this.present) ? { running, wait_for_player: true } : { running };
    await this.api.setPace(pace);
  }

  /** On a large map, keeps hold of what the camera shows and little more. */
  keepUpWith(camera: Camera): void {
    const region = this.region && regionFor(camera, this.region);
    if (region === this.region || !this.isConnected) return;
    this.region = region;
    // A subscription that is lost with its socket is made again on reconnecting.
    this.subscriptions.run(async () => {
      await this.stream?.subscribe({ region }).catch(() => {});
    });
    if (this.sought !== null) this.seek(this.sought);
  }

  /** Shows a past tick; null, or any tick not yet past, returns to the present. */
  seek(tick: number | null): void {
    const sought = tick !== null && tick < (this.present?.tick ?? this.world.tick) ? Math.max(0, tick) : null;
    this.sought = sought;
    if (sought === null) {
      this.past = null;
      this.seeks.cancel();
      this.setReplaying(false);
    } else {
      this.seeks.run(() => this.fetchPast(sought));
    }
    this.changed.raise();
  }

  /** Goes to a tick at the user's wish. The game must not be lost while its keeper looks back, so it is paused. */
  lookBack(tick: number): void {
    if (this.isOwner && this.pace.running && this.sought === null) this.setRunning(false).catch(complain);
    this.setReplaying(false);
    this.seek(tick);
  }

  /** Names the creature whose mind comes with each past tick. */
  inspect(id: number | undefined): void {
    this.inspected = id;
    // The stream tells of new species, but not of new numbers or brains.
    if (id !== undefined && this.present) this.refreshRules().catch(() => {});
    if (this.sought !== null) this.seek(this.sought);
  }

  setReplaying(isReplaying: boolean): void {
    clearInterval(this.replay);
    const advance = (): void => {
      const speed = this.pace.speed === "max" ? FASTEST_REPLAY : this.pace.speed;
      this.seek((this.sought ?? 0) + Math.ceil((speed * TICKS_PER_SECOND * REPLAY_FRAME_MS) / 1000));
    };
    this.replay = isReplaying ? setInterval(advance, REPLAY_FRAME_MS) : undefined;
    this.changed.raise();
  }

  hello(parts: Api.Hello[]): void {
    this.description = parts[0]?.description ?? "";
    this.isConnected = false;
    // A hello comes again when the rules have changed, and after a break in which they may have.
    if (this.present) this.refreshRules().catch(() => {});
  }

  snapshot(parts: Api.Snapshot[]): void {
    const [first] = parts;
    if (!first) return;
    const patches = parts.map((part) => part.map);
    const creatures = parts.flatMap((part) => part.creatures);
    if (first.seq !== this.present?.seq) this.recent.restart(first.tick);
    this.present = new Scene(this.lore, { ...first, patches, creatures }, this.present);
    this.isConnected = true;
    if (!this.isSettled) this.seek(this.sought);
    this.status(first);
  }

  delta(parts: Api.Delta[]): void {
    const { present, recent } = this;
    if (!present) return;
    const events = parts.flatMap((part) => part.events);
    // Before the delta, so that whoever it kills is still there to be hit.
    if (!this.past) this.onEvents(events, present);
    const { running, speed } = this.pace;
    const tickMs = running && speed !== "max" ? 1000 / (TICKS_PER_SECOND * speed) : undefined;
    for (const part of parts) present.apply(part, tickMs);
    if (parts.some(({ missed }) => missed)) recent.restart(present.tick);
    else recent.add(events);
    this.tellPanels();
  }

  status({ running, speed, stopped }: Api.Pace): void {
    this.pace = { running, speed, stopped };
    this.changed.raise();
  }

  interrupted(): void {
    this.isConnected = false;
    this.changed.raise();
  }

  ended(problem: Problem): void {
    this.problem = problem;
    this.changed.raise();
  }

  private tellPanels(): void {
    this.panels.run(async () => this.changed.raise());
  }

  private async refreshRules(): Promise<void> {
    const lore = this.lore.orNewFor(await this.api.rules());
    if (lore === this.lore) return;
    this.lore = lore;
    await this.stream?.subscribe({});
  }

  private async fetchPast(tick: number): Promise<void> {
    const [before, inspected] = [this.past?.scene, this.inspected];
    // Going forward acts out what is passed over; going back, only what happens at the tick itself.
    const from = before && before.tick < tick ? Math.max(before.tick, tick - MOST_ACTED_TICKS) + 1 : tick;
    try {
      const [state, rules, mind, events] = await Promise.all([
        this.api.state(tick, this.region),
        this.api.rules(tick),
        inspected === undefined ? undefined : this.api.creature(inspected, tick).catch(unlessAbsent),
        // The past can be shown without its effects.
        before?.tick === tick
          ? null
          : this.api.events({ from, to: tick, types: TOLD_EVENTS, limit: 2000 }).catch(() => null),
      ]);
      if (this.sought === null) return;
      const scene = new Scene((before?.lore ?? this.lore).orNewFor(rules), contentsOf(state), before);
      this.past = { scene, metrics: state.metrics, inspected, mind };
      // The scene before still has those who died, unless it is from long ago.
      if (events) this.onEvents(events.items, before?.tick === from - 1 ? before : scene);
      this.changed.raise();
    } catch (error) {
      // After a break, the next snapshot asks again.
      if (!this.isConnected) return;
      complain(error);
      this.seek(null);
    }
  }
}
