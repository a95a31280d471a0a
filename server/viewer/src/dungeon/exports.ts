// A world, up to the tick on screen, as a scenario.

import { openInEditor } from "../editor/shelf";
import { download, fileName, pretty } from "../ui/files";
import { announce } from "../ui/toasts";
import type { Session } from "../world/session";
import { clock, counted } from "../world/words";

async function scenarioOf({ api, scene }: Session): Promise<{ ticks?: number }> {
  return (await api.scenario(scene?.tick)) as { ticks?: number };
}

export async function saveAsTest(session: Session): Promise<void> {
  const [name, shown] = [fileName(session.world.name, "json"), session.scene?.tick ?? 0];
  const scenario = await scenarioOf(session);
  const { ticks = shown } = scenario;
  download(name, `${pretty(scenario)}\n`);
  const end = `${clock(ticks)}, tick ${counted(ticks)}${ticks < shown ? ", where the game was decided" : ""}`;
  announce(`Saved the world up to ${end}. Check it with: undercroft test ${name}`);
}

/** Without the end and the hash that a test pins, which any edit would make false. */
export async function editWorld(session: Session): Promise<void> {
  openInEditor(`${pretty({ ...(await scenarioOf(session)), ticks: undefined, expect: undefined })}\n`);
  announce("This is the world's start, with the commands given so far.");
}
