// What a button does: once for a double click, not again while it is under way, and never failing in silence.

import { useRef, useState } from "preact/hooks";
import { isLeaving } from "../route";
import { complain } from "./toasts";

const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PIXELS = 4;

/** An action is under way until the promise that it returns, if any, has settled. */
export type Action = () => unknown;

export function useAction(action: Action, onFailure = complain): [start: () => Promise<void>, isBusy: boolean] {
  const [isBusy, setIsBusy] = useState(false);
  // The state changes only with the next render, and a second key may come before that.
  const isUnderWay = useRef(false);
  const start = async (): Promise<void> => {
    if (isUnderWay.current || isLeaving()) return;
    try {
      const result = action();
      if (!(result instanceof Promise)) return;
      isUnderWay.current = true;
      setIsBusy(true);
      await result;
    } catch (error) {
      onFailure(error);
    }
    isUnderWay.current = false;
    setIsBusy(false);
  };
  return [start, isBusy];
}

/**
 * The first click of two may finish its work, close a dialog or open another screen. So the second is dropped wherever
 * it lands, unless the first was on a button that is marked `data-repeats`.
 */
export function ignoreSecondClicks(): void {
  let first: MouseEvent | null = null;
  const drop = (event: Event): void => {
    event.preventDefault();
    event.stopPropagation();
  };
  const onClick = (event: MouseEvent): void => {
    const isButton = event.target instanceof Element && event.target.closest(":is(button, a):not([data-repeats])");
    if (first && event.detail > 1) drop(event);
    else first = isButton && event.detail === 1 ? event : null;
  };
  // The map listens to the pointer, whose events do not count clicks.
  const onPointerDown = (event: PointerEvent): void => {
    if (!first || !(event.target instanceof Element) || !event.target.matches(".stage > canvas")) return;
    const isNear = Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) <= DOUBLE_CLICK_PIXELS;
    if (isNear && event.timeStamp - first.timeStamp < DOUBLE_CLICK_MS) drop(event);
  };
  addEventListener("click", onClick, { capture: true });
  addEventListener("pointerdown", onPointerDown, { capture: true });
}
