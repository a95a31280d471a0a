// Who won, over the map. It takes the focus and the map's keys until it is dismissed.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Game } from "undercroft-client";
import { KING } from "../art/figures";
import { isLesson } from "../home/course";
import { ScoreTable } from "../panels/score";
import { ARROWS } from "../stage/stage";
import { Portrait } from "../ui/art";
import { Button } from "../ui/button";
import { Loaded, useFetched } from "../ui/fetched";
import { useKeys } from "../ui/keys";
import { keepsScore, parTicks } from "../world/metrics";
import { clock, OUTCOMES, some } from "../world/words";
import type { KeeperProps } from "./hud";
import { type Result, settleResult } from "./result";
import { playAgain, playScenario } from "./start";

function howItEnded({ outcome, wave, waves, wave_active, king, entrance }: Game): string {
  if (outcome === "heroes_won" && king && String(king) === String(entrance))
    return `Wave ${wave} dragged him into daylight.`;
  if (outcome === "dungeon_won" && waves > 0 && wave === waves && !wave_active)
    return `The king outlasted ${some(waves, "wave")} of heroes.`;
  return "A rule of this scenario decided it.";
}

function Plate({
  keeper: { session },
  scene: { game, lore },
  onDismiss,
}: KeeperProps & { onDismiss(): void }): JSX.Element {
  const plate = useRef<HTMLDivElement>(null);
  const takeFocus = (): void => plate.current?.querySelector("button")?.focus();
  const result = useFetched(() => settleResult(session, lore), "result");
  const [par, next] = [parTicks(lore), result.value?.next];
  useLayoutEffect(takeFocus, [next]);
  const mapKeys = ["Enter", ...Object.keys(ARROWS)].map((key) => [key, takeFocus]);
  useKeys({ Escape: onDismiss, ...Object.fromEntries(mapKeys) }, "overlay");
  const hasWon = game.outcome === "dungeon_won";
  const carrier = game.heroes.find(({ id }) => id === game.carrier);
  const isPassed = hasWon && par !== undefined;
  const reckoning = ({ tick, metrics }: Result): JSX.Element => {
    if (par === undefined) return <ScoreTable lore={lore} metrics={metrics} />;
    return <p>{`Done in ${clock(tick)}, ${tick <= par ? "within" : "against"} a par of ${clock(par)}.`}</p>;
  };
  const rewind = (): void => {
    session.lookBack(0);
    session.setReplaying(true);
  };
  return (
    <section class="ending" aria-label="The ending">
      <div ref={plate} class="plate stack" role="alert">
        <Portrait of={hasWon ? KING : lore.species(carrier?.species ?? "swordsman")} scale={5} />
        <h2>{isPassed ? "Lesson learnt!" : OUTCOMES[game.outcome]}</h2>
        <p class="muted">{result.value?.lastWords ?? (!isPassed && howItEnded(game))}</p>
        {(par === undefined ? keepsScore(lore) : hasWon) && (
          <Loaded from={result} waiting="Counting…">
            {reckoning}
          </Loaded>
        )}
        <div class="row wrap">
          {next && (
            <Button look="primary" onClick={() => playScenario(session.api.client, next)}>
              {isLesson(next) ? "Next lesson" : `On to ${next.title}`}
            </Button>
          )}
          {session.isOwner && (
            <Button look={next ? "" : "primary"} onClick={() => playAgain(session)}>
              Play again
            </Button>
          )}
          <Button onClick={rewind}>Watch the replay</Button>
          <Button onClick={onDismiss}>Look around</Button>
        </div>
      </div>
    </section>
  );
}

export function Ending(props: KeeperProps): JSX.Element | null {
  const [isDismissed, setIsDismissed] = useState(false);
  if (props.scene.game.outcome === "undecided" || isDismissed || props.keeper.session.sought !== null) return null;
  return <Plate {...props} onDismiss={() => setIsDismissed(true)} />;
}
