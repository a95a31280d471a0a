// A typed client for Undercroft's REST API and stream. It needs only types.ts and a browser, so copy both freely.

import type * as Api from "./types";

type Query = Record<string, string | number | string[] | Api.Region | undefined>;
/** A page of a stretch of history. Both ends are included. */
type Ticks = { from?: number; to?: number; cursor?: string; limit?: number };
/** A scenario, by the name that the server knows it under or as the text of a file. */
export type Source = { name: string } | { file: string | Blob };

/** The server's refusal. `code` is stable, and `errors` points at each mistake in the input. */
export class Problem extends Error {
  constructor(
    message: string,
    readonly status: number,
    readonly code: string,
    readonly errors: Api.Mistake[] = [],
  ) {
    super(message);
  }
}

const OFFLINE = new Problem("The server does not answer.", 503, "offline");

export class Client {
  constructor(
    private readonly base: string,
    private readonly token?: string,
  ) {}

  worlds = (): Promise<Api.World[]> => this.all("worlds");
  createWorld = (source: Source): Promise<Api.World> => this.withScenario("worlds", source);
  openRecording = (file: Blob): Promise<Api.World> => this.json("POST", "recordings", {}, file);
  world = (id: string): WorldClient => new WorldClient(this, `worlds/${encodeURIComponent(id)}`);

  scenarios = (): Promise<Api.ScenarioEntry[]> => this.all("scenarios");
  /** As it was saved, with its comments. */
  scenarioText = async (name: string): Promise<string> =>
    (await this.send("GET", scenarioPath(name), { source: "true" })).text();
  saveScenario = (name: string, file: string): Promise<unknown> => this.send("PUT", scenarioPath(name), {}, file);
  deleteScenario = (name: string): Promise<unknown> => this.send("DELETE", scenarioPath(name));
  validate = (source: Source): Promise<{ warnings: Api.Mistake[] }> => this.withScenario("validate", source);
  preview = (source: Source, region?: Api.Region): Promise<Api.Preview> =>
    this.withScenario("previews", source, { region });
  defaultRules = (): Promise<Api.Rules> => this.json("GET", "rules");
  scenarioSchema = (): Promise<unknown> => this.json("GET", "scenario.schema.json");

  async send(method: string, path: string, query: Query = {}, body?: string | Blob): Promise<Response> {
    const headers = new Headers(this.token ? { Authorization: `Bearer ${this.token}` } : {});
    if (body !== undefined)
      headers.set("Content-Type", path === "recordings" ? "application/octet-stream" : "application/json");
    const response = await fetch(this.url(path, query), { method, headers, body }).catch(() => Promise.reject(OFFLINE));
    if (response.ok) return response;
    const problem = await response.json().catch(() => ({ detail: response.statusText, code: "not_undercroft" }));
    throw new Problem(problem.detail, response.status, problem.code, problem.errors);
  }

  async json<Body>(method: string, path: string, query: Query = {}, body?: string | Blob): Promise<Body> {
    return (await this.send(method, path, query, body)).json();
  }

  socket(path: string, query: Query): WebSocket {
    return new WebSocket(this.url(path, { ...query, token: this.token }).replace(/^http/, "ws"));
  }

  private withScenario<Body>(path: string, source: Source, query: Query = {}): Promise<Body> {
    if ("file" in source) return this.json("POST", path, query, source.file);
    return this.json("POST", path, { ...query, scenario: source.name });
  }

  private async all<Item>(path: string, cursor?: string): Promise<Item[]> {
    const { items, next_cursor } = await this.json<Api.Page<Item>>("GET", path, { cursor, limit: 1000 });
    return next_cursor === null ? items : items.concat(await this.all(path, next_cursor));
  }

  private url(path: string, query: Query): string {
    const url = new URL(`v1/${path}`, this.base);
    for (const [name, value] of Object.entries(query)) {
      const isRegion = typeof value === "object" && "width" in value;
      if (value !== undefined)
        url.searchParams.set(name, String(isRegion ? [value.x, value.y, value.width, value.height] : value));
    }
    return url.href;
  }
}

function scenarioPath(name: string): string {
  return `scenarios/${encodeURIComponent(name)}`;
}

/** One world. Where a call takes a `tick`, leaving it out means the present. */
export class WorldClient {
  constructor(
    readonly client: Client,
    private readonly path: string,
  ) {}

  summary = (): Promise<Api.World> => this.get("");
  access = (): Promise<Api.Access> => this.get("/access");
  rules = (): Promise<Api.Rules> => this.get("/rules");
  marks = (): Promise<Api.Page<Api.WorldEvent>> => this.get("/marks");
  state = (tick?: number, region?: Api.Region): Promise<Api.State> => this.get("/state", { tick, region });
  creature = (id: number, tick?: number): Promise<Api.Inspection> => this.get(`/creatures/${id}`, { tick });
  series = (metrics: string[], query: Ticks & { every?: number } = {}): Promise<Api.Page<Api.Metrics>> =>
    this.get("/series", { ...query, metrics });
  events = (query: Ticks & { types?: string[]; creature?: number }): Promise<Api.Page<Api.WorldEvent>> =>
    this.get("/events", query);
  scenario = (tick?: number): Promise<unknown> => this.get("/scenario", { tick });
  recording = async (): Promise<Blob> => (await this.client.send("GET", `${this.path}/recording`)).blob();

  setPace = (pace: { running?: boolean; speed?: Api.Speed }): Promise<Api.World> => this.write("PATCH", "", pace);
  step = (ticks: number): Promise<unknown> => this.write("POST", "/step", { ticks });
  fork = (tick: number, rules?: unknown): Promise<Api.World> => this.write("POST", "/fork", { tick, rules });
  delete = (): Promise<unknown> => this.client.send("DELETE", this.path);

  watch(subscription: Api.Subscription, listener: Listener): Stream {
    return new Stream(this, (query) => this.client.socket(`${this.path}/stream`, query), subscription, listener);
  }

  private get<Body>(part: string, query: Query = {}): Promise<Body> {
    return this.client.json("GET", this.path + part, query);
  }

  private write<Body>(method: string, part: string, body: object): Promise<Body> {
    return this.client.json(method, this.path + part, {}, JSON.stringify(body));
  }
}

/** A message too long for one frame comes in parts; a listener gets them together. */
export interface Listener {
  hello(parts: Api.Hello[]): void;
  snapshot(parts: Api.Snapshot[]): void;
  delta(parts: Api.Delta[]): void;
  status(status: Api.Status): void;
  /** The stream will reconnect by itself, and start again with hello and a snapshot. */
  interrupted(): void;
  /** The world is gone, or the token no longer opens it. */
  ended(problem: Problem): void;
}

type Message = (Api.Hello | Api.Snapshot | Api.Delta | Api.Status | Api.Result) & { more?: boolean };

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;

export class Stream {
  private socket: WebSocket;
  private parts: Message[] = [];
  private readonly waiting = new Map<number, (problem?: Problem) => void>();
  private lastId = 0;
  private retryMs = FIRST_RETRY_MS;
  private isClosed = false;

  constructor(
    private readonly world: WorldClient,
    private readonly open: (query: Query) => WebSocket,
    private subscription: Api.Subscription,
    private readonly listener: Listener,
  ) {
    this.socket = this.connect();
  }

  /** Commands run in the order given. Each settles after the delta that it caused. */
  command(command: Api.Command): Promise<void> {
    return this.request({ ...command, type: "command" });
  }

  subscribe(change: Api.Subscription): Promise<void> {
    this.subscription = { ...this.subscription, ...change };
    return this.request({ ...change, type: "subscribe" });
  }

  close(): void {
    this.isClosed = true;
    if (this.socket.readyState === WebSocket.OPEN) this.socket.close();
  }

  private request(message: object): Promise<void> {
    if (this.socket.readyState !== WebSocket.OPEN) return Promise.reject(OFFLINE);
    const id = ++this.lastId;
    this.socket.send(JSON.stringify({ ...message, id }));
    return new Promise((resolve, reject) => this.waiting.set(id, (problem) => (problem ? reject(problem) : resolve())));
  }

  private connect(): WebSocket {
    const socket = this.open({ ...this.subscription });
    this.parts = [];
    socket.onopen = () => this.isClosed && socket.close();
    socket.onmessage = ({ data }) => this.isClosed || this.receive(JSON.parse(data));
    socket.onclose = () => {
      for (const settle of this.waiting.values()) settle(OFFLINE);
      this.waiting.clear();
      if (this.isClosed) return;
      this.listener.interrupted();
      this.retryLater();
    };
    return socket;
  }

  /** A browser hides why an upgrade failed, so REST is asked first whether the world is still there. */
  private retryLater(): void {
    setTimeout(async () => {
      if (this.isClosed) return;
      const problem = await this.world.access().then(
        () => null,
        (error: Problem) => error,
      );
      if (this.isClosed) return;
      if (!problem) this.socket = this.connect();
      else if ([401, 403, 404].includes(problem.status)) this.listener.ended(problem);
      else this.retryLater();
    }, this.retryMs);
    this.retryMs = Math.min(this.retryMs * 2, LONGEST_RETRY_MS);
  }

  private receive(message: Message): void {
    this.retryMs = FIRST_RETRY_MS;
    this.parts.push(message);
    if (message.more) return;
    const parts = this.parts.splice(0);
    if (message.type === "hello") this.listener.hello(parts as Api.Hello[]);
    else if (message.type === "snapshot") this.listener.snapshot(parts as Api.Snapshot[]);
    else if (message.type === "delta") this.listener.delta(parts as Api.Delta[]);
    else if (message.type === "status") this.listener.status(message);
    else if (message.type === "result") this.settle(message);
  }

  private settle({ id, ok, detail = "", code = "" }: Api.Result): void {
    this.waiting.get(id)?.(ok ? undefined : new Problem(detail, 409, code));
    this.waiting.delete(id);
  }
}
