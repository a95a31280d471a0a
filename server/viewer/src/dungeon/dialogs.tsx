// Sharing, forking, and help.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { RulesetPatch } from "undercroft-client";
import { parseJson } from "../editor/document";
import { HERO_KEYS } from "../hero/panel";
import { goTo, linkTo, type Route } from "../route";
import { Button } from "../ui/button";
import { Field } from "../ui/controls";
import { Dialog, Form } from "../ui/dialog";
import { download, fileName } from "../ui/files";
import { NameField } from "../ui/name-field";
import { announce, complain } from "../ui/toasts";
import type { Session } from "../world/session";
import { clock } from "../world/words";
import { goalOf } from "./hud";

interface SessionDialogProps {
  session: Session;
  /** The world, tick and creature on screen. */
  route: Route;
  onClose(): void;
}

function ShareLink({ label, link }: { label: string; link: string }): JSX.Element {
  const [isCopied, setIsCopied] = useState(false);
  const copy = (): Promise<void> => navigator.clipboard.writeText(link).then(() => setIsCopied(true));
  return (
    <Field label={label}>
      {(id) => (
        <div class="row">
          <input id={id} class="grow" readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
          {isSecureContext && <Button onClick={copy}>{isCopied ? "Copied" : "Copy"}</Button>}
        </div>
      )}
    </Field>
  );
}

export function ShareDialog({ session: { access, api, world }, route, onClose }: SessionDialogProps): JSX.Element {
  const saveRecording = async (): Promise<void> => download(fileName(world.name, "ucr"), await api.recording());
  return (
    <Dialog title="Share this world" onClose={onClose}>
      <p class="muted">A link opens this world and no other, on the tick and creature that you see.</p>
      <ShareLink label="Watch link" link={linkTo({ ...route, token: access.watch_token })} />
      {access.play_token && <ShareLink label="Play link" link={linkTo({ ...route, token: access.play_token })} />}
      {access.hero_token && (
        <ShareLink
          label="Hero link, to play against the keeper"
          link={linkTo({ world: world.id, token: access.hero_token })}
        />
      )}
      <div class="row">
        <p class="grow muted">A recording is the world with its whole history, in one file.</p>
        <Button onClick={saveRecording}>Download recording</Button>
      </div>
    </Dialog>
  );
}

export function ForkDialog({ session, onClose }: SessionDialogProps): JSX.Element {
  const [tick] = useState(session.scene?.tick ?? 0);
  const [name, setName] = useState(`${session.world.name || "World"}, forked at ${clock(tick)}`);
  const [patch, setPatch] = useState("");
  const fork = async (): Promise<void> => {
    const rules = patch.trim() ? (parseJson(patch) as RulesetPatch | undefined) : undefined;
    if (patch.trim() && rules === undefined) throw new Error("That is not JSON.");
    const { id } = await session.api.fork(tick, rules);
    // The fork is made, whatever becomes of its name.
    await session.api.client.world(id).setPace({ name }).catch(complain);
    goTo({ world: id });
    announce(
      `Forked at ${clock(tick)}. This world is paused; the original ${session.pace.running ? "runs on" : "is unchanged"}.`,
    );
  };
  return (
    <Dialog title={`Fork at ${clock(tick)}`} onClose={onClose}>
      <Form action="Fork" onSubmit={fork}>
        <p class="muted">
          A new world starts with this one's past, up to tick {tick}. Digs and orders that were given after that are not
          repeated in it.
        </p>
        <NameField name={name} onInput={setName} />
        <Field label="Rules to change, if any">
          {(id) => (
            <textarea
              id={id}
              class="code"
              rows={4}
              placeholder={'{"species": {"slime": {"attack": 9}}}'}
              value={patch}
              onInput={(event) => setPatch(event.currentTarget.value)}
            />
          )}
        </Field>
      </Form>
    </Dialog>
  );
}

const TOUCHES = [
  ["Tap", "Marks a block, and says what it holds; or inspects a creature"],
  ["Tap again", "Digs what is marked. So does the button that appears"],
  ["Drag", "Pans. From the last mark, it marks a whole tunnel"],
  ["Pinch", "Zooms"],
] as const;

const CLICKS = [
  ["Click", "Uses the tool, or inspects a creature"],
  ["Drag", "Digs a tunnel from an open cell. Elsewhere it pans"],
  ["Wheel", "Zooms the map, or the timeline"],
] as const;

const KEYS = [
  ["1 2 3 4", "Dig, poke, place the king, look"],
  ["Arrows", "Move the cursor; with Shift, dig as it goes"],
  ["Enter", "Use the tool at the cursor"],
  ["W A S D", "Pan; so does dragging with the right button or two fingers"],
  ["+ - 0", "Zoom in, zoom out, fit the map"],
  ["Space", "Run or pause"],
  [", .", "A tick back, a tick on"],
  ["N M", "Show the soil's nutrient, or its mana"],
  ["Esc", "Cancel, or let go of the creature"],
] as const;

export function HelpDialog({ session, onClose }: SessionDialogProps): JSX.Element {
  const gestures = matchMedia("(pointer: coarse)").matches ? TOUCHES : CLICKS;
  return (
    <Dialog title="How to play" onClose={onClose}>
      {session.scene?.game.waves !== 0 && <p>{goalOf(session)}</p>}
      <dl class="facts">
        {(session.playsHero ? [] : gestures).map(([gesture, meaning]) => (
          <div key={gesture}>
            <dt>{gesture}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
        {(session.playsHero ? HERO_KEYS : KEYS).map(([keys, meaning]) => (
          <div key={keys}>
            <dt class="row">
              {keys.split(" ").map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
