// The chart of a world's families, over the span that the timeline shows.

import type { JSX } from "preact";
import type { Metrics, Species } from "undercroft-client";
import type { KeeperProps } from "../dungeon/hud";
import { zoomTo } from "../dungeon/timeline";
import { Section } from "../ui/controls";
import { Loaded, useFetched } from "../ui/fetched";
import { type Span, samplesOver } from "../world/history";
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

async function fetchChart({ api, present }: Session, asked: Span | null): Promise<Charted> {
  const { metrics = {}, tick } = await api.summary();
  const families = present?.lore.familiesSeen(metrics) ?? [];
  const names = families.map(({ family }) => `family.${family}`);
  if (names.length === 0) return { families, worlds: [] };
  // A world that has run on empty would squeeze its whole story against the axis.
  const isEmpty = !asked && names.every((name) => !metrics[name]);
  const end = isEmpty ? (await api.marks()).items.findLast(({ type }) => type === "extinction")?.tick : undefined;
  const lifelessSince = end !== undefined && tick > 2 * end ? end : undefined;
  const span = lifelessSince === undefined ? asked : { from: 0, to: Math.ceil(lifelessSince * 1.1) };
  return { families, lifelessSince, worlds: [await samplesOver(api, names, span)] };
}

export function Population({ keeper, scene }: KeeperProps): JSX.Element {
  const { session } = keeper;
  const { span } = keeper.choices;
  const charted = useFetched(() => fetchChart(session, span), "chart", {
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
    </Section>
  );
}
