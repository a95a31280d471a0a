// The keyboard. A key means the same wherever the focus is, but for text fields, dialogs, and the keys that work a
// control which was reached with the keyboard.

import { useLayoutEffect, useRef } from "preact/hooks";

/** By KeyboardEvent.key, with letters in lower case, after "Ctrl+" if that or the command key is held. */
export type Bindings = Record<string, ((event: KeyboardEvent) => unknown) | undefined>;

/** A key that is bound in several of these goes to the first. */
const LAYERS = ["overlay", "screen", "map"] as const;
type Layer = (typeof LAYERS)[number];

const TYPED_IN = "input:not([type=range], [type=checkbox], [type=file]), textarea, [contenteditable], dialog";
const NEVER_REPEATED = [" ", "Enter"];

const bound = new Set<{ layer: Layer; bindings: Bindings }>();
/** A click leaves the focus on a control, though nobody means to go on working it with the keys. */
let clicked: Node | null = null;

function belongsToFocus({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest(TYPED_IN)) return true;
  if (target.contains(clicked)) return false;
  if (key === "Enter") return target.matches("a, button, input, select, summary");
  return key.startsWith("Arrow") && target.matches("input, select, [role=tab]");
}

function actionFor(event: KeyboardEvent): Bindings[string] {
  if (event.altKey || belongsToFocus(event)) return undefined;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const name = event.ctrlKey || event.metaKey ? `Ctrl+${key}` : key;
  const inOrder = [...bound].sort((a, b) => LAYERS.indexOf(a.layer) - LAYERS.indexOf(b.layer));
  return inOrder.find(({ bindings }) => bindings[name])?.bindings[name];
}

export function listenToKeys(): void {
  addEventListener("pointerdown", ({ target }) => {
    clicked = target instanceof Node ? target : null;
  });
  addEventListener("focusin", ({ target }) => {
    if (target instanceof Node && !target.contains(clicked)) clicked = null;
  });
  addEventListener(
    "keydown",
    (event) => {
      const action = actionFor(event);
      const isText = event.target instanceof Element && event.target.matches("input, textarea, [contenteditable]");
      const isHeld = event.repeat && NEVER_REPEATED.includes(event.key) && !isText;
      if (!action && !isHeld) return;
      event.preventDefault();
      event.stopPropagation();
      if (!isHeld) action?.(event);
    },
    { capture: true },
  );
  // Firefox presses a button when Space comes up, whatever became of its going down.
  addEventListener("keyup", (event) => event.key === " " && actionFor(event) && event.preventDefault());
}

export function useKeys(bindings: Bindings, layer: Layer = "screen"): void {
  const { current: entry } = useRef({ layer, bindings });
  entry.bindings = bindings;
  useLayoutEffect(() => {
    bound.add(entry);
    return () => bound.delete(entry);
  }, [entry]);
}
