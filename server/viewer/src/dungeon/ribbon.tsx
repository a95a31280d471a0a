// The line at the foot of the map that says what mode the screen is in, and how to leave it.

import type { JSX } from "preact";
import { Button } from "../ui/button";
import { clock, plain, some } from "../world/words";
import type { Keeper } from "./keeper";

export const STEPS = { ArrowLeft: "left", ArrowUp: "up", ArrowDown: "down", ArrowRight: "right" } as const;

function whyStill({ session: { pace, isOwner, present } }: Keeper): string | undefined {
  if (pace.stopped?.code === "no_player")
    return `The game paused while nobody was playing. ${isOwner ? "Run" : "Its owner can run"} it to go on.`;
  if (pace.stopped) return pace.stopped.detail;
  return isOwner || pace.running || present?.game.outcome !== "undecided"
    ? undefined
    : "Its owner has paused this world.";
}

function contents(keeper: Keeper): JSX.Element | string | undefined {
  const { session, tool } = keeper;
  const { aim, plan, steers } = keeper.choices;
  const cancel = <Button onClick={() => keeper.letGo()}>{steers ? "Let go" : "Cancel"}</Button>;
  if (!session.isConnected) return "Reconnecting to the server…";
  if (session.sought !== null) {
    return (
      <>
        {session.isSettled || session.isReplaying ? "Looking back at" : "Going to"} {clock(session.sought)}
        <Button onClick={() => session.seek(null)}>Back to now</Button>
      </>
    );
  }
  if (aim) {
    return (
      <>
        Click the {aim.at} to {plain(aim.state)} {cancel}
      </>
    );
  }
  if (plan) {
    const deed = { Dig: `Dig ${some(plan.cells.length, "block")}`, Poke: "Poke it", King: "Place him", Look: "" };
    return (
      <>
        <Button look="primary" onClick={() => keeper.carryOut(plan)}>
          {deed[tool]}
        </Button>
        {cancel}
      </>
    );
  }
  if (!steers) return whyStill(keeper);
  return (
    <>
      <span class="roomy">Walk it with the arrow keys</span>
      {Object.values(STEPS).map((step) => (
        <Button key={step} repeats onClick={() => keeper.order({ step })}>
          {step}
        </Button>
      ))}
      {cancel}
    </>
  );
}

export function Ribbon({ keeper }: { keeper: Keeper }): JSX.Element {
  const shown = contents(keeper);
  return <div role="status">{shown && <div class="ribbon plate row">{shown}</div>}</div>;
}
