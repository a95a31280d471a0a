// Population over time. Each family has its own dashes as well as its own colour. A drag zooms, and a click goes there.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Metrics } from "undercroft-client";
import uPlot from "uplot";
import type { Span } from "../world/history";
import type { Species } from "../world/lore";
import { clock, counted, TICKS_PER_SECOND, titled } from "../world/words";

const HEIGHT = 160;
const DRAG_PIXELS = 5;
const DASHES = [[], [7, 3], [2, 3], [9, 3, 2, 3], [4, 4], [12, 4]];
const TIME_STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600, 86400, 604800, 6048000].map(
  (seconds) => seconds * TICKS_PER_SECOND,
);
const AXIS: uPlot.Axis = {
  stroke: "#ada0c2",
  font: "11px system-ui, sans-serif",
  grid: { stroke: "#30253f", width: 1 },
  ticks: { show: false },
  gap: 4,
};

interface ChartProps {
  families: Species[];
  /** This world's samples, and those of any that it is compared with, which are drawn faintly. */
  worlds: Metrics[][];
  /** The tick on screen, which is marked. */
  tick: number;
  onPick(tick: number): void;
  onZoom(span: Span): void;
}

function dashesOf(index: number): number[] {
  return DASHES[index % DASHES.length] ?? [];
}

function optionsFor(families: Species[], worlds: number, width: number): uPlot.Options {
  const compact = new Intl.NumberFormat("en", { notation: "compact" });
  const linesOf = (_: unknown, world: number): uPlot.Series[] =>
    families.map(({ colour }, index) => ({
      stroke: colour,
      alpha: world === 0 ? 1 : 0.45,
      width: world === 0 ? 2 : 1,
      dash: dashesOf(index).map((length) => length * devicePixelRatio),
      points: { show: false },
      spanGaps: true,
    }));
  return {
    width,
    height: HEIGHT,
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { setScale: false, dist: DRAG_PIXELS } },
    padding: [8, 12, 0, 0],
    // Predators are few and prey many, and both must be readable; unlike a logarithm, this scale has a zero.
    scales: { x: { time: false }, y: { distr: 4, range: (_chart, _least, most) => [0, Math.max(10, most * 1.3)] } },
    axes: [
      { ...AXIS, size: 22, incrs: TIME_STEPS, values: (_chart, ticks) => ticks.map(clock) },
      {
        ...AXIS,
        size: 36,
        splits: () => [0, 3, 10, 30, 100, 300, 1e3, 1e4, 1e5, 1e6],
        filter: (chart, counts) => counts.map((count) => (count <= (chart.scales.y?.max ?? 0) ? count : null)),
        values: (_chart, counts) => counts.map((count) => (count === null ? "" : compact.format(count))),
      },
    ],
    series: [{}, ...Array.from({ length: worlds }, linesOf).flat()],
  };
}

function drawTick(chart: uPlot, tick: number): void {
  const { min = 0, max = 0 } = chart.scales.x ?? {};
  if (tick < min || tick >= max) return;
  chart.ctx.fillStyle = "#ffdc5e";
  chart.ctx.fillRect(chart.valToPos(tick, "x", true), chart.bbox.top, devicePixelRatio, chart.bbox.height);
}

function sampleNearest(samples: Metrics[], tick: number): Metrics | undefined {
  const distance = (sample: Metrics): number => Math.abs(Number(sample.tick) - tick);
  return samples.toSorted((a, b) => distance(a) - distance(b))[0];
}

function Legend({ families, worlds, hovered }: ChartProps & { hovered: number | null }): JSX.Element {
  const [ownSamples = [], otherSamples = []] = worlds;
  // The two worlds may be sampled at different ticks, and their numbers are given for one that both have.
  const otherTicks = new Set(otherSamples.map(({ tick }) => tick));
  const isInOther = hovered !== null && hovered <= Number(otherSamples.at(-1)?.tick);
  const shared = isInOther ? ownSamples.filter(({ tick }) => otherTicks.has(tick)) : [];
  const own = hovered === null ? undefined : sampleNearest(shared.length > 1 ? shared : ownSamples, hovered);
  const other = own && otherSamples.find(({ tick }) => tick === own.tick);
  return (
    <>
      <p class="muted legend">
        {own
          ? `At ${clock(Number(own.tick))}, tick ${counted(Number(own.tick))}`
          : "Click to go there, or drag to zoom."}
      </p>
      <ul class="row wrap legend" aria-label="Families">
        {families.map(({ family, colour }, index) => (
          <li key={family} class="row">
            <svg width="26" height="4" aria-hidden="true">
              <path d="M0 2H26" stroke={colour} stroke-width="2" stroke-dasharray={dashesOf(index).join(" ")} />
            </svg>
            {titled(family)} {own && <b>{counted(Number(own[`family.${family}`] ?? 0))}</b>}
            {other && ` (parent ${counted(Number(other[`family.${family}`] ?? 0))})`}
          </li>
        ))}
      </ul>
    </>
  );
}

export function PopulationChart(props: ChartProps): JSX.Element {
  const { families, worlds, tick } = props;
  const holder = useRef<HTMLDivElement>(null);
  const chart = useRef<uPlot | null>(null);
  const [hovered, setHovered] = useState<number | null>(null);
  const latest = useRef(props);
  latest.current = props;
  const lines = `${worlds.length} ${families.map(({ family, colour }) => family + colour)}`;
  useLayoutEffect(() => {
    if (!holder.current) return;
    const tickAt = (left: number): number => Math.round(made.posToVal(left, "x"));
    const zoom = ({ select: { left, width } }: uPlot): void => {
      if (width >= DRAG_PIXELS) latest.current.onZoom({ from: tickAt(left), to: tickAt(left + width) });
      made.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
    };
    const hooks: uPlot.Hooks.Arrays = {
      draw: [(drawn) => drawTick(drawn, latest.current.tick)],
      setCursor: [({ cursor: { left = -1 } }) => setHovered(left < 0 ? null : tickAt(left))],
      setSelect: [zoom],
    };
    const options = optionsFor(families, worlds.length, holder.current.clientWidth);
    const made: uPlot = new uPlot({ ...options, hooks }, undefined, holder.current);
    // uPlot stops the click that ends a drag.
    made.over.addEventListener("click", ({ offsetX }) => latest.current.onPick(tickAt(offsetX)));
    chart.current = made;
    return () => made.destroy();
  }, [lines]);
  useLayoutEffect(() => {
    const tableOf = (samples: Metrics[]): uPlot.AlignedData => {
      const column = (metric: string): number[] => samples.map((sample) => Number(sample[metric] ?? 0));
      return [column("tick"), ...families.map(({ family }) => column(`family.${family}`))];
    };
    chart.current?.setData(uPlot.join(worlds.map(tableOf)));
  }, [lines, worlds, tick]);
  return (
    <>
      <div ref={holder} class="chart" role="img" aria-label="A chart of each family's number over time" />
      <Legend {...props} hovered={hovered} />
    </>
  );
}
