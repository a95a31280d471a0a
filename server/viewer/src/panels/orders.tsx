// The orders that the selected creature can be given.

import type { JSX } from "preact";
import type { Inspection } from "undercroft-client";
import type { Aim, Keeper } from "../dungeon/keeper";
import { Button } from "../ui/button";
import { Section } from "../ui/controls";
import type { Lore } from "../world/lore";

export function Orders({ keeper, lore, mind }: { keeper: Keeper; lore: Lore; mind: Inspection }): JSX.Element {
  const { aim, steers } = keeper.choices;
  const { orders } = lore.statesOf(mind.species);
  const stateThat = (behaviour: string): string => orders.find(([, state]) => state.do === behaviour)?.[0] ?? behaviour;
  const give = (state: string | undefined, nowSteers = false): Promise<void> => {
    keeper.choose({ aim: null, steers: nowSteers, tracks: nowSteers });
    return keeper.order({ state });
  };
  const takeAim = (behaviour: string, at: Aim["at"]): void => {
    keeper.letGo();
    keeper.choose({ aim: { state: stateThat(behaviour), at } });
  };
  return (
    <Section title="Orders">
      <div class="row wrap">
        <Button onClick={() => give(stateThat("roam"))}>Roam</Button>
        <Button pressed={aim?.at === "creature"} onClick={() => takeAim("follow", "creature")}>
          Follow
        </Button>
        <Button pressed={aim?.at === "cell"} onClick={() => takeAim("go_to", "cell")}>
          Go here
        </Button>
        <Button pressed={steers} onClick={() => give(steers ? undefined : "controlled", !steers)}>
          Take control
        </Button>
        <Button title="Back to its own life" onClick={() => give(undefined)}>
          Release
        </Button>
      </div>
    </Section>
  );
}
