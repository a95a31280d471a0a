// A creature's state machine, with the live state lit and the way that it got there.

import type { JSX } from "preact";
import type { BrainState, Inspection } from "undercroft-client";
import type { Lore } from "../world/lore";
import { conditions, plain } from "../world/words";

const WIDTH = 308;
const BOX = { left: 62, width: 184, height: 28 };
const ROW_HEIGHT = 38;

function Arrow({ from, to, isLit, label }: { from: number; to: number; isLit: boolean; label: string }): JSX.Element {
  // Arrows run down the right side and up the left, further out the further they go.
  const outward = to >= from ? 1 : -1;
  const edge = to >= from ? BOX.left + BOX.width : BOX.left;
  const lane = edge + outward * Math.min(58, 8 + Math.abs(to - from) * 11 + (from % 2) * 5);
  const start = from * ROW_HEIGHT + BOX.height / 2 + outward * 6;
  const end = to * ROW_HEIGHT + BOX.height / 2 - outward * 6;
  return (
    <g class={isLit ? "arrow lit" : "arrow"}>
      <title>{label}</title>
      <path d={`M${edge} ${start}H${lane}V${end}H${edge + outward * 6}`} />
      <polygon points={`${edge},${end} ${edge + outward * 7},${end - 4} ${edge + outward * 7},${end + 4}`} />
    </g>
  );
}

function statesToShow(lore: Lore, mind: Inspection): [string, BrainState][] {
  const { own, orders } = lore.statesOf(mind.species);
  if (own.some(([name]) => name === mind.state)) return own;
  return [...own, orders.find(([name]) => name === mind.state) ?? [mind.state, { do: mind.behaviour } as BrainState]];
}

export function Brain({ lore, mind }: { lore: Lore; mind: Inspection }): JSX.Element {
  const states = statesToShow(lore, mind);
  const names = states.map(([name]) => name);
  const arrows = states.flatMap(([name, state], from) =>
    (state.transitions ?? []).map(({ to = "", when }) => ({
      from,
      to: names.indexOf(to),
      isLit: name === mind.previous_state && to === mind.state,
      label: `${name} to ${to}: ${conditions(when)}`,
    })),
  );
  const waysOut = states[names.indexOf(mind.state)]?.[1].transitions ?? [];
  return (
    <>
      <svg
        class="brain"
        viewBox={`0 -2 ${WIDTH} ${states.length * ROW_HEIGHT - 6}`}
        role="img"
        aria-label={`States: ${names.join(", ")}. Now in ${mind.state}.`}
      >
        {arrows
          .filter(({ to }) => to >= 0)
          .sort((a, b) => Number(a.isLit) - Number(b.isLit))
          .map((arrow) => (
            <Arrow key={arrow.label} {...arrow} />
          ))}
        {states.map(([name, state], row) => (
          <svg
            key={name}
            role="presentation"
            class={name === mind.state ? "state live" : "state"}
            x={BOX.left}
            y={row * ROW_HEIGHT}
            width={BOX.width}
            height={BOX.height}
          >
            <rect width="100%" height="100%" />
            <text x={9} y={19}>
              {name === mind.state && "> "}
              {plain(name)}
              <tspan dx={8}>{state.do !== name && plain(state.do)}</tspan>
            </text>
          </svg>
        ))}
      </svg>
      <ul class="muted">
        {waysOut.map(({ to = "", when }) => (
          <li key={to + conditions(when)}>
            To <b>{to ? plain(to) : "the state before"}</b> if {conditions(when)}
          </li>
        ))}
      </ul>
    </>
  );
}
