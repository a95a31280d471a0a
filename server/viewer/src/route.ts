// The address bar. All of it is in the fragment, which never reaches a server's log.

import { Signal } from "./ui/signal";

export interface Route {
  world?: string;
  tick?: number;
  creature?: number;
  /** The scenario in the editor; empty for one that is not saved on the server. */
  edit?: string;
  /** The unsaved changes to it that are open, of those that this browser keeps. */
  draft?: string;
  token?: string;
}

export const routeChanged = new Signal();
let leaving = false;
addEventListener("hashchange", () => {
  leaving = false;
  routeChanged.raise();
});

/** The browser tells of a new address only some time after it is set, and the old screen is still there meanwhile. */
export function isLeaving(): boolean {
  return leaving;
}

export function currentRoute(): Route {
  return routeOf(location.hash.slice(1));
}

export function routeOf(fragment: string): Route {
  const fields = new URLSearchParams(fragment);
  const text = (name: string): string | undefined => fields.get(name) ?? undefined;
  const whole = (name: string): number | undefined =>
    /^\d{1,15}$/.test(text(name) ?? "") ? Number(text(name)) : undefined;
  return {
    world: text("world"),
    tick: whole("tick"),
    creature: whole("creature"),
    edit: text("edit"),
    draft: text("draft"),
    token: text("token"),
  };
}

export function linkTo(route: Route): string {
  const given = Object.entries(route).filter(([, value]) => value !== undefined);
  return new URL(`#${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`, location.href).href;
}

export function goTo(route: Route): void {
  leaving ||= linkTo(route) !== location.href;
  location.assign(linkTo(route));
}

/** Keeps the address true to the screen, without adding to the history. */
export function showInAddressBar(route: Route): void {
  if (linkTo(route) !== location.href) history.replaceState(null, "", linkTo(route));
}
