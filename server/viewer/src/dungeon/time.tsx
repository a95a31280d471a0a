// Pause, step and speed, beside the timeline.

import type { JSX } from "preact";
import type { Speed } from "undercroft-client";
import { useAction } from "../ui/action";
import { SymbolButton } from "../ui/button";
import { useKeys } from "../ui/keys";
import { complain } from "../ui/toasts";
import type { Session } from "../world/session";
import { clock, counted } from "../world/words";
import type { Keeper } from "./keeper";
import { Timeline } from "./timeline";

const SPEEDS: Speed[] = [0.25, 0.5, 1, 2, 4, 16, 64, "max"];

function SpeedPicker({ session }: { session: Session }): JSX.Element {
  const { speed } = session.pace;
  const speeds = SPEEDS.includes(speed) ? SPEEDS : [speed, ...SPEEDS];
  const pick = (index: number): void => void session.api.setPace({ speed: speeds[index] }).catch(complain);
  return (
    <select
      class="button"
      aria-label="Speed"
      disabled={!session.isOwner}
      value={speed}
      onChange={(event) => pick(event.currentTarget.selectedIndex)}
    >
      {speeds.map((each) => (
        <option key={each} value={each}>
          {each === "max" ? "Max" : `${each}x`}
        </option>
      ))}
    </select>
  );
}

export function Clock({ tick }: { tick: number }): JSX.Element {
  return (
    <p class="clock">
      {clock(tick)}
      <small data-testid="tick">tick {counted(tick)}</small>
    </p>
  );
}

/** In the past, playing and stepping move through the history and leave the world alone. */
export function TimeBar({ keeper }: { keeper: Keeper }): JSX.Element {
  const { session } = keeper;
  const { sought, api } = session;
  const isPlaying = sought === null ? session.pace.running : session.isReplaying;
  const isLocked = sought === null && !session.isOwner;
  const [toggle] = useAction(() =>
    sought === null ? session.setRunning(!isPlaying) : session.setReplaying(!isPlaying),
  );
  const stepPresent = async (): Promise<void> => {
    if (isPlaying) await session.setRunning(false);
    await api.step(1);
  };
  const step = (): void =>
    session.sought === null ? void stepPresent().catch(complain) : session.seek(session.sought + 1);
  const ownersOnly = (): void => complain("Only the world's owner runs, pauses and steps it.");
  useKeys({
    " ": isLocked ? ownersOnly : toggle,
    ".": isLocked ? ownersOnly : step,
    ",": () => session.lookBack((session.sought ?? session.present?.tick ?? 0) - 1),
  });
  return (
    <div class="row">
      <SymbolButton
        look="primary"
        symbol={isPlaying ? "pause" : "play"}
        label={isPlaying ? "Pause" : "Run"}
        disabled={isLocked}
        onClick={toggle}
      />
      <SymbolButton repeats symbol="step" label="Step one tick" disabled={isLocked} onClick={step} />
      <SpeedPicker session={session} />
      <Timeline keeper={keeper} />
      <Clock tick={session.scene?.tick ?? 0} />
    </div>
  );
}
