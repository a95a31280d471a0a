// The chart of a world's families, over the span that the timeline shows.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Metrics, WorldClient } from "undercroft-client";
import type { KeeperProps } from "../dungeon/hud";
import { zoomTo } from "../dungeon/timeline";
import { Button } from "../ui/button";
import { Section } from "../ui/controls";
import { Loaded, useFetched } from "../ui/fetched";
import { type Span, samplesOver } from "../world/history";
import type { Species } from "../world/lore";
import type { Session } from "../world/session";
import { clock } from "../world/words";
import { PopulationChart } from "./chart";

const SAMPLES_REST_MS = 1000;

interface Charted {
  families: Species[];
  worlds: Metrics[][];
  /** When the last family died out, if the chart ends soon after that. */
  lifelessSince?: number;
}

/** A patch may have brought families that the other world has never heard of. */
async function samplesOfOther(other: WorldClient, names: string[], span: Span): Promise<Metrics[]> {
  const { metrics = {} } = await other.summary();
  const shared = names.filter((name) => name in metrics);
  return shared.length > 0 ? samplesOver(other, shared, span) : [];
}

async function fetchChart(
  { api, present }: Session,
  asked: Span | null,
  otherId: string | undefined,
): Promise<Charted> {
  const { metrics = {}, tick } = await api.summary();
  const families = present?.lore.familiesSeen(metrics) ?? [];
  const names = families.map(({ family }) => `family.${family}`);
  if (names.length === 0) return { families, worlds: [] };
  // A world that has run on empty would squeeze its whole story against the axis.
  const isEmpty = !asked && names.every((name) => !metrics[name]);
  const end = isEmpty ? (await api.marks()).items.findLast(({ type }) => type === "extinction")?.tick : undefined;
  const lifelessSince = end !== undefined && tick > 2 * end ? end : undefined;
  const span = lifelessSince === undefined ? asked : { from: 0, to: Math.ceil(lifelessSince * 1.1) };
  const worlds = [samplesOver(api, names, span)];
  if (otherId !== undefined)
    worlds.push(samplesOfOther(api.client.world(otherId), names, span ?? { from: 0, to: tick }));
  return { families, lifelessSince, worlds: await Promise.all(worlds) };
}

export function Population({ keeper, scene }: KeeperProps): JSX.Element {
  const { session } = keeper;
  const { span } = keeper.choices;
  const [isCompared, setIsCompared] = useState(false);
  const charted = useFetched(() => fetchChart(session, span, isCompared ? session.parent?.id : undefined), isCompared, {
    refresh: span ?? session.present?.seq,
    restMs: SAMPLES_REST_MS,
  });
  const chart = ({ families, worlds, lifelessSince }: Charted): JSX.Element => (
    <>
      <PopulationChart
        families={families}
        worlds={worlds}
        tick={scene.tick}
        onPick={(tick) => session.lookBack(tick)}
        onZoom={(chosen) => zoomTo(keeper, chosen)}
      />
      {lifelessSince !== undefined && (
        <p class="muted">The last family dies out at {clock(lifelessSince)}, so the chart ends there.</p>
      )}
    </>
  );
  return (
    <Section title="Population">
      <Loaded from={charted} waiting="Counting…">
        {(value) => (value.families.length > 0 ? chart(value) : <p class="muted">Nothing lives here yet.</p>)}
      </Loaded>
      {session.parent && (
        <p>
          <Button title="Its lines are the faint ones" pressed={isCompared} onClick={() => setIsCompared(!isCompared)}>
            Compare with its parent
          </Button>
        </p>
      )}
    </Section>
  );
}
