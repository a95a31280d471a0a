// Keeping something from the server fresh without flooding it, and saying when it is not.

import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Problem } from "undercroft-client";
import { messageOf } from "./toasts";

export const RETRY_MS = 1500;

/** Slow answers are asked for less often: a request may take up at most this share of the time. */
const BUSY_SHARE = 0.33;

/** Runs the latest job given to it, one at a time, with a rest after each. */
export class Latest {
  private next: (() => Promise<void>) | null = null;
  private isBusy = false;

  constructor(private readonly restMs: number) {}

  run(job: () => Promise<void>): void {
    this.next = job;
    if (!this.isBusy) void this.drain();
  }

  cancel(): void {
    this.next = null;
  }

  private async drain(): Promise<void> {
    this.isBusy = true;
    for (let job = this.next; job; job = this.next) {
      this.next = null;
      const startedAt = performance.now();
      await job();
      const earned = Math.min((performance.now() - startedAt) * (1 / BUSY_SHARE - 1), this.restMs * 10);
      await new Promise((resume) => setTimeout(resume, Math.max(this.restMs, earned)));
    }
    this.isBusy = false;
  }
}

/** Whether a failure is one of a server that is away or busy, so that the same request may yet succeed. */
export function mayPass(error: unknown): boolean {
  return error instanceof Problem && [429, 502, 503, 504].includes(error.status);
}

export function failureOf(error: unknown): string {
  return messageOf(error) + (mayPass(error) ? " Trying again…" : "");
}

export interface Fetched<Value> {
  /** The last good answer about the subject. */
  value?: Value;
  /** Why the last request failed, if it did. */
  error?: unknown;
}

interface Freshness {
  /** A change in this asks again, and leaves the last answer standing meanwhile. */
  refresh?: unknown;
  restMs?: number;
}

/**
 * An answer is never given for another `subject` than it was asked for, and nothing is asked while that is null.
 * A failure that may pass is tried again until it has.
 */
export function useFetched<Value>(
  ask: () => Promise<Value>,
  subject: unknown,
  { refresh, restMs = 0 }: Freshness = {},
): Fetched<Value> {
  const [fetched, setFetched] = useState<Fetched<Value> & { subject?: unknown }>({});
  const [retries, setRetries] = useState(0);
  const latest = useMemo(() => new Latest(restMs), [restMs, subject]);
  const wanted = useRef(subject);
  wanted.current = subject;
  useEffect(() => {
    if (subject === null) return;
    latest.run(async () => {
      const answer: Fetched<Value> = await ask().then(
        (value) => ({ value }),
        (error) => ({ error }),
      );
      if (wanted.current !== subject) return;
      setFetched((old) => ({ subject, value: old.subject === subject ? old.value : undefined, ...answer }));
    });
    return () => latest.cancel();
  }, [subject, refresh, retries, latest]);
  useEffect(() => {
    const retry = mayPass(fetched.error) ? setTimeout(() => setRetries((count) => count + 1), RETRY_MS) : undefined;
    return () => clearTimeout(retry);
  }, [fetched]);
  return fetched.subject === subject ? fetched : {};
}

interface LoadedProps<Value> {
  from: Fetched<Value>;
  /** What to say until the first answer. */
  waiting: string;
  children(value: Value): JSX.Element;
}

/** Shows an answer, or that it is awaited, or why there is none. An old answer is not shown as if it were fresh. */
export function Loaded<Value>({ from: { value, error }, waiting, children }: LoadedProps<Value>): JSX.Element {
  if (error) {
    return (
      <p class="mistake" role="alert">
        {failureOf(error)}
      </p>
    );
  }
  return value === undefined ? <p class="muted">{waiting}</p> : children(value);
}
