import type { Mistake } from "./types.js";

/** The server's refusal. `code` is stable, and `errors` points at each mistake in the input. */
export class Problem extends Error {
  constructor(
    message: string,
    readonly status: number,
    readonly code: string,
    readonly errors: Mistake[] = [],
  ) {
    super(message);
  }
}

export const offline = (): Problem => new Problem("The server does not answer.", 503, "offline");
