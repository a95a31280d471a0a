// A world's stream, which keeps a mirror up to date and reconnects by itself.

import { Mirror } from "./mirror.js";
import { offline, Problem } from "./problem.js";
import type * as Api from "./types.js";

/** Each is called once the mirror has taken the message. A message that came in parts is given together. */
export interface Listener {
  hello(parts: Api.Hello[]): void;
  snapshot(parts: Api.Snapshot[]): void;
  /** In the full form, whichever was sent. */
  delta(parts: Api.Delta[]): void;
  status(status: Api.Status): void;
  /** The stream will reconnect by itself, and start again with hello and a snapshot. */
  interrupted(): void;
  /** The world is gone, or the token no longer opens it. */
  ended(problem: Problem): void;
}

interface Connector {
  open(subscription: Api.Subscription): WebSocket;
  access(): Promise<unknown>;
}

interface Promised<Value> {
  resolve(value: Value): void;
  reject(problem: Problem): void;
}

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;

export class Stream {
  readonly mirror = new Mirror();
  private socket: WebSocket;
  private readonly results = new Map<Api.Result["id"], Promised<Api.Result>>();
  private readonly readers: Promised<Mirror>[] = [];
  private lastId = 0;
  private retryMs = FIRST_RETRY_MS;
  private retry: ReturnType<typeof setTimeout> | undefined;
  private isCurrent = false;
  private end: Problem | undefined;

  constructor(
    private readonly connector: Connector,
    private subscription: Api.Subscription,
    private readonly listener: Partial<Listener>,
  ) {
    this.socket = this.connect();
  }

  /** Settles once the stream is connected and the mirror is filled: at first, and again after an interruption. */
  ready(): Promise<Mirror> {
    if (this.end) return Promise.reject(this.end);
    if (this.isCurrent) return Promise.resolve(this.mirror);
    return new Promise((resolve, reject) => this.readers.push({ resolve, reject }));
  }

  /** Requests run in the order given. Each settles after the delta that it caused. */
  command(command: Api.Command): Promise<Api.Result> {
    // On a stream, `id` is the message's.
    return this.request({ ...command, type: "command", ...("id" in command && { creature: command.id }) });
  }

  step(step: number | Api.StepRequest = 1): Promise<Api.Result> {
    return this.request({ ...(typeof step === "number" ? { ticks: step } : step), type: "step" });
  }

  /** A change that is lost with its socket is made on reconnecting; one that the server refuses is forgotten. */
  async subscribe(change: Api.Subscription): Promise<Api.Result> {
    const before = this.subscription;
    const after = { ...before, ...change };
    this.subscription = after;
    return this.request({ ...change, type: "subscribe" }).catch((problem: Problem) => {
      if (problem.code !== "offline" && this.subscription === after) this.subscription = before;
      throw problem;
    });
  }

  close(): void {
    this.finish(new Problem("The stream was closed.", 503, "closed"));
    if (this.socket.readyState === this.socket.OPEN) this.socket.close();
  }

  private finish(why: Problem): void {
    this.end ??= why;
    clearTimeout(this.retry);
    for (const reader of this.readers.splice(0)) reader.reject(why);
  }

  private request(message: object): Promise<Api.Result> {
    if (this.socket.readyState !== this.socket.OPEN) return Promise.reject(offline());
    const id = ++this.lastId;
    this.socket.send(JSON.stringify({ ...message, id }));
    return new Promise((resolve, reject) => this.results.set(id, { resolve, reject }));
  }

  private connect(): WebSocket {
    const socket = this.connector.open(this.subscription);
    socket.onopen = () => this.end && socket.close();
    socket.onmessage = ({ data }) => this.end || this.receive(JSON.parse(data));
    // A close follows every error. Without a handler, `ws` would throw.
    socket.onerror = () => {};
    socket.onclose = () => {
      this.isCurrent = false;
      this.mirror.interrupt();
      for (const result of this.results.values()) result.reject(offline());
      this.results.clear();
      if (this.end) return;
      this.retryLater();
      this.listener.interrupted?.();
    };
    return socket;
  }

  /** A browser hides why an upgrade failed, so REST is asked first whether the world is still there. */
  private retryLater(): void {
    this.retry = setTimeout(async () => {
      const problem = await this.connector.access().then(
        () => null,
        (error: Problem) => error,
      );
      if (this.end) return;
      if (!problem) this.socket = this.connect();
      else if (![401, 403, 404].includes(problem.status)) this.retryLater();
      else {
        this.finish(problem);
        this.listener.ended?.(problem);
      }
    }, this.retryMs);
    this.retryMs = Math.min(this.retryMs * 2, LONGEST_RETRY_MS);
  }

  private receive(message: Api.ServerMessage): void {
    this.retryMs = FIRST_RETRY_MS;
    if (message.type === "result") this.settle(message);
    const update = this.mirror.receive(message);
    if (update?.type === "hello") this.listener.hello?.(update.parts);
    else if (update?.type === "snapshot") this.listener.snapshot?.(update.parts);
    else if (update?.type === "delta") this.listener.delta?.(update.parts);
    else if (update?.type === "status") this.listener.status?.(update.parts[0]);

    const awaitsRegion = update?.type === "hello" && update.parts[0].needs_region && !this.subscription.region;
    this.isCurrent ||= update?.type === "snapshot" || awaitsRegion;
    if (this.isCurrent) for (const reader of this.readers.splice(0)) reader.resolve(this.mirror);
  }

  private settle(result: Api.Result): void {
    const { id, ok, detail = "", code = "", errors } = result;
    if (ok) this.results.get(id)?.resolve(result);
    else this.results.get(id)?.reject(new Problem(detail, errors ? 400 : 409, code, errors));
    this.results.delete(id);
  }
}
