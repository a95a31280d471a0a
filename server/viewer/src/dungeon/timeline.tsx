// The history as a line with its marks. It zooms, names the tick under the pointer, and goes there on a click.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { WorldEvent } from "undercroft-client";
import type { IconName } from "../art/icons";
import { clamp } from "../stage/camera";
import { Icon } from "../ui/art";
import { SymbolButton } from "../ui/button";
import { useFetched } from "../ui/fetched";
import type { Span } from "../world/history";
import type { Session } from "../world/session";
import { clock, counted, TICKS_PER_SECOND, tell } from "../world/words";
import type { Keeper } from "./keeper";

const MARK_ICONS: Readonly<Record<string, IconName>> = {
  wave_start: "swords",
  capture: "crown",
  extinction: "skull",
  outcome: "flag",
};
const MARK_PIXELS = 22;
const THUMB_PIXELS = 10;
const MOST_MARKS_NAMED = 8;
const ZOOM_STEP = 3;
const SHORTEST_SPAN_TICKS = TICKS_PER_SECOND;

type Crowd = [WorldEvent, ...WorldEvent[]];

function isMarked(event: WorldEvent): boolean {
  return event.type in MARK_ICONS;
}

function useMarks(session: Session): WorldEvent[] {
  const { recent, present, pace, isConnected } = session;
  const refresh = [
    recent.revision,
    recent.events.findLast(isMarked)?.tick,
    present?.game.wave,
    pace.running,
    isConnected,
  ];
  const { value } = useFetched(session.api.marks, "marks", { refresh: refresh.join(), restMs: 1000 });
  return value?.items.filter(isMarked) ?? [];
}

/** Marks that would cover one another are drawn as one, with their number. */
function crowdsOf(marks: WorldEvent[], ticksApart: number): Crowd[] {
  const crowds: Crowd[] = [];
  for (const mark of marks) {
    const last = crowds.at(-1);
    if (last && mark.tick - last[0].tick < ticksApart) last.push(mark);
    else crowds.push([mark]);
  }
  return crowds;
}

/** Zooms the timeline and the chart to a span, kept within the history. All of it is no zoom. */
export function zoomTo(keeper: Keeper, { from, to }: Span): void {
  const now = keeper.session.present?.tick ?? 0;
  const length = Math.round(Math.max(to - from, SHORTEST_SPAN_TICKS));
  const start = Math.round(clamp(from, 0, now - length));
  keeper.choose({ span: length >= now ? null : { from: start, to: start + length } });
}

function Mark({ keeper, crowd, left }: { keeper: Keeper; crowd: Crowd; left: string }): JSX.Element {
  const [first] = crowd;
  const length = (crowd.at(-1) ?? first).tick - first.tick;
  const isOneMoment = length < SHORTEST_SPAN_TICKS;
  const lines = crowd.slice(0, MOST_MARKS_NAMED).map((mark) => `${tell(mark)} at ${clock(mark.tick)}`);
  const title = [...lines, ...(isOneMoment ? [] : ["Click to zoom in on these"])].join("\n");
  const open = (): void =>
    isOneMoment
      ? keeper.session.lookBack(first.tick)
      : zoomTo(keeper, { from: first.tick - length, to: first.tick + 2 * length });
  return (
    <button type="button" title={title} aria-label={title} style={{ left }} onClick={open}>
      <Icon name={MARK_ICONS[first.type] ?? "flag"} scale={1.5} />
      {crowd.length > 1 && <small>{crowd.length}</small>}
    </button>
  );
}

export function Timeline({ keeper }: { keeper: Keeper }): JSX.Element {
  const { session } = keeper;
  const track = useRef<HTMLInputElement>(null);
  const [hovered, setHovered] = useState<number | null>(null);
  const now = session.present?.tick ?? 0;
  const { span } = keeper.choices;
  const { from, to } = span ?? { from: 0, to: now };
  const shown = session.sought ?? now;
  const marks = useMarks(session).filter(({ tick }) => tick >= from && tick <= to);
  const ticksAPixel = (to - from) / ((track.current?.clientWidth ?? 600) - THUMB_PIXELS);
  const along = (tick: number): string =>
    `calc(${THUMB_PIXELS / 2}px + (100% - ${THUMB_PIXELS}px) * ${clamp((tick - from) / (to - from || 1), 0, 1)})`;
  const tickAt = ({ offsetX }: MouseEvent): number =>
    Math.round(clamp(from + (offsetX - THUMB_PIXELS / 2) * ticksAPixel, from, to));
  const zoomBy = (factor: number, pivot = clamp(shown, from, to)): void =>
    zoomTo(keeper, { from: pivot - (pivot - from) / factor, to: pivot + (to - pivot) / factor });
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    zoomBy(event.deltaY < 0 ? 1.4 : 1 / 1.4, tickAt(event));
  };
  return (
    <div class="row history">
      <div class="timeline">
        <input
          ref={track}
          type="range"
          aria-label="Timeline"
          aria-valuetext={`${clock(shown)}, tick ${shown}`}
          min={from}
          max={to}
          value={shown}
          style={{ "--share": along(shown) }}
          onInput={(event) => session.lookBack(event.currentTarget.valueAsNumber)}
          onPointerMove={(event) => setHovered(tickAt(event))}
          onPointerLeave={() => setHovered(null)}
          onWheel={onWheel}
        />
        {crowdsOf(marks, MARK_PIXELS * ticksAPixel).map((crowd) => (
          <Mark key={`${crowd[0].tick} ${crowd[0].type}`} keeper={keeper} crowd={crowd} left={along(crowd[0].tick)} />
        ))}
        {hovered !== null && (
          <p class="plate" role="tooltip" style={{ left: along(hovered) }}>
            {clock(hovered)}, tick {counted(hovered)}
          </p>
        )}
        {span && (
          <small class="muted">
            {clock(from)} to {clock(to)}
          </small>
        )}
      </div>
      <SymbolButton
        repeats
        symbol="plus"
        label="Show less time"
        disabled={to - from <= SHORTEST_SPAN_TICKS}
        onClick={() => zoomBy(ZOOM_STEP)}
      />
      <SymbolButton
        repeats
        symbol="minus"
        label="Show more time"
        disabled={!span}
        onClick={() => zoomBy(1 / ZOOM_STEP)}
      />
      <SymbolButton
        symbol="fit"
        label="Show all the time"
        disabled={!span}
        onClick={() => keeper.choose({ span: null })}
      />
    </div>
  );
}
