// Making a world and going there. It starts to run only once its player can see it.

import type { Client, Source } from "undercroft-client";
import { goTo } from "../route";
import type { Session } from "../world/session";

const awaitingPlayer = new Set<string>();

function enter(id: string): void {
  awaitingPlayer.add(id);
  goTo({ world: id });
}

export async function playScenario(client: Client, source: Source): Promise<void> {
  enter((await client.createWorld(source)).id);
}

export async function playAgain({ api }: Session): Promise<void> {
  enter((await api.fork(0)).id);
}

/** Runs a world that this page has just made to be played. */
export async function startIfNew(session: Session): Promise<void> {
  if (awaitingPlayer.delete(session.world.id)) await session.setRunning(true);
}
