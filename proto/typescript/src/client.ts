// The calls of REST.

import { offline, Problem } from "./problem.js";
import { type Listener, Stream } from "./stream.js";
import type * as Api from "./types.js";

type Query = Record<string, string | number | boolean | (string | number)[] | Api.Region | null | undefined>;
/** A save that it does not hold for fails with `scenario_changed`. */
type Precondition = { "If-Match": string } | { "If-None-Match": "*" };
/** A scenario: by the name that the server knows it under, as the text of a file, or as an object. */
export type Source = { name: string } | { file: string | Blob } | { scenario: Api.Scenario };

/** The server's default is meant for the thinnest of clients. */
const BYTES_PER_SECOND = 8 << 20;

export class Client {
  /** Node has had a WebSocket of its own since version 22. Before that, pass the one from the package `ws`. */
  constructor(
    private readonly base: string,
    private readonly token?: string,
    private readonly Socket: new (url: string) => unknown = globalThis.WebSocket,
  ) {}

  info = (): Promise<Api.Info> => this.json("GET", "info");
  worlds = (): Promise<Api.World[]> => this.all("worlds");
  createWorld = (source: Source, query: Api.QueryOf<"createWorld"> = {}): Promise<Api.World> =>
    this.withScenario("worlds", source, query);
  openRecording = (file: Blob): Promise<Api.World> => this.json("POST", "recordings", {}, file);
  world = (id: string): WorldClient => new WorldClient(this, `worlds/${encodeURIComponent(id)}`);

  scenarios = (): Promise<Api.ScenarioEntry[]> => this.all("scenarios");
  /** As it was saved, with its comments. */
  scenarioText = async (name: string): Promise<string> => (await this.scenarioVersion(name)).text;
  /** The same, with its `ETag` for a later `If-Match`. */
  scenarioVersion = async (name: string): Promise<{ text: string; tag: string }> => {
    const response = await this.send("GET", scenarioPath(name), { source: true });
    return { text: await response.text(), tag: response.headers.get("ETag") ?? "*" };
  };
  saveScenario = async (name: string, file: string, precondition?: Precondition): Promise<Api.ScenarioEntry> =>
    (await this.send("PUT", scenarioPath(name), {}, file, precondition)).json();
  deleteScenario = (name: string): Promise<unknown> => this.send("DELETE", scenarioPath(name));
  validate = (source: Source): Promise<Api.Validation> => this.withScenario("validate", source);
  preview = (source: Source, region?: Api.Region): Promise<Api.Preview> =>
    this.withScenario("previews", source, { region });
  run = (source: Source, query: Api.QueryOf<"runScenario"> = {}): Promise<Api.Run> =>
    this.withScenario("runs", source, query);
  importLevel = (level: Api.ImportRequest): Promise<Api.ImportAnswer> =>
    this.json("POST", "imports", {}, JSON.stringify(level));
  defaultRules = (): Promise<Api.Rules> => this.json("GET", "rules");
  scenarioSchema = (): Promise<unknown> => this.json("GET", "scenario.schema.json");

  async send(
    method: string,
    path: string,
    query: Query = {},
    body?: string | Blob,
    precondition?: Precondition,
  ): Promise<Response> {
    const headers = new Headers(precondition);
    if (this.token) headers.set("Authorization", `Bearer ${this.token}`);
    if (body !== undefined)
      headers.set("Content-Type", path === "recordings" ? "application/octet-stream" : "application/json");
    const response = await fetch(this.url(path, query), { method, headers, body }).catch(() =>
      Promise.reject(offline()),
    );
    if (response.ok) return response;
    const problem = await response.json().catch(() => ({ detail: response.statusText, code: "not_undercroft" }));
    throw new Problem(problem.detail, response.status, problem.code, problem.errors);
  }

  async json<Body>(method: string, path: string, query: Query = {}, body?: string | Blob): Promise<Body> {
    return (await this.send(method, path, query, body)).json();
  }

  socket(path: string, query: Query): WebSocket {
    if (!this.Socket) throw new Error("There is no WebSocket here: give new Client() the one from the package ws.");
    return new this.Socket(this.url(path, { ...query, token: this.token }).replace(/^http/, "ws")) as WebSocket;
  }

  private withScenario<Body>(path: string, source: Source, query: Query = {}): Promise<Body> {
    if ("name" in source) return this.json("POST", path, { ...query, scenario: source.name });
    return this.json("POST", path, query, "file" in source ? source.file : JSON.stringify(source.scenario));
  }

  private async all<Item>(path: string, cursor?: string): Promise<Item[]> {
    const { items, next_cursor } = await this.json<Api.Page<Item>>("GET", path, { cursor, limit: 1000 });
    return next_cursor === null ? items : items.concat(await this.all(path, next_cursor));
  }

  private url(path: string, query: Query): string {
    const url = new URL(`v1/${path}`, this.base);
    for (const [name, value] of Object.entries(query)) {
      if (value === undefined || value === null) continue;
      const isRegion = typeof value === "object" && "width" in value;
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
    private readonly address: string,
  ) {}

  summary = (): Promise<Api.World> => this.get("");
  access = (): Promise<Api.Access> => this.get("/access");
  rules = (tick?: number): Promise<Api.Rules> => this.get("/rules", { tick });
  marks = (): Promise<Api.Marks> => this.get("/marks");
  state = (tick?: number, region?: Api.Region): Promise<Api.State> => this.get("/state", { tick, region });
  creature = (id: number, tick?: number): Promise<Api.Inspection> => this.get(`/creatures/${id}`, { tick });
  path = (from: Api.Cell, to: Api.Cell, species?: string): Promise<Api.Path> =>
    this.get("/path", { from, to, species });
  series = (metrics: string[], query: Api.QueryOf<"listSeries"> = {}): Promise<Api.SeriesPage> =>
    this.get("/series", { ...query, metrics });
  events = (query: Api.QueryOf<"listEvents"> = {}): Promise<Api.EventPage> => this.get("/events", query);
  scenario = (tick?: number): Promise<Api.Scenario> => this.get("/scenario", { tick });
  recording = async (): Promise<Blob> => (await this.client.send("GET", `${this.address}/recording`)).blob();

  setPace = (pace: Api.WorldPatch): Promise<Api.World> => this.write("PATCH", "", pace);
  command = (command: Api.Command): Promise<Api.CommandResult> => this.write("POST", "/commands", command);
  step = (step: number | Api.StepRequest = 1, query: Api.QueryOf<"stepWorld"> = {}): Promise<Api.StepResult> =>
    this.write("POST", "/step", typeof step === "number" ? { ticks: step } : step, query);
  fork = (tick?: number, rules?: Api.RulesetPatch, more: Api.ForkRequest = {}): Promise<Api.World> =>
    this.write("POST", "/fork", { tick, rules, ...more });
  delete = (): Promise<unknown> => this.client.send("DELETE", this.address);

  watch(subscription: Api.Subscription = {}, listener: Partial<Listener> = {}): Stream {
    const open = (settings: Api.Subscription): WebSocket => this.client.socket(`${this.address}/stream`, settings);
    return new Stream(
      { open, access: this.access },
      { form: "compact", bytes_per_second: BYTES_PER_SECOND, ...subscription },
      listener,
    );
  }

  private get<Body>(part: string, query: Query = {}): Promise<Body> {
    return this.client.json("GET", this.address + part, query);
  }

  private write<Body>(method: string, part: string, body: object, query: Query = {}): Promise<Body> {
    return this.client.json(method, this.address + part, query, JSON.stringify(body));
  }
}
