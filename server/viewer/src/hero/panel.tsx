// The Play tab for whoever has a hero's link.

import type { JSX } from "preact";
import type { KeeperProps } from "../dungeon/hud";
import { NextWave } from "../panels/next-wave";
import { Section } from "../ui/controls";

export const HERO_GOAL = "Find the king, take him, and drag him back to the entrance.";

export const HERO_KEYS = [
  ["Arrows", "Walk, or strike a monster that is in the way. So do W A S D"],
  ["F", "Strike whoever is in reach"],
  ["1 2 3", "Use a skill"],
  ["E", "Take the king"],
  ["+ - 0", "Zoom in, zoom out, fit the map"],
] as const;

export function HeroPanel({ scene }: KeeperProps): JSX.Element {
  return (
    <>
      <p class="blurb">{HERO_GOAL}</p>
      <Section title="How to play">
        <p class="muted">
          <b>Hold an arrow to walk.</b> Towards a monster it strikes: he does not fight by himself.
        </p>
        <p class="muted">
          <b>Pick another hero</b> from the party at the top. One who is left alone for a while goes back to his own
          search.
        </p>
      </Section>
      <NextWave scene={scene} />
    </>
  );
}
