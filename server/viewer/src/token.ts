// The server's token is remembered and taken out of the address, so that a copied address does not give it away.
// A token that comes with a world is that world's share link, and stays in the address.

import { Client } from "undercroft-client";
import { currentRoute, routeChanged, showInAddressBar } from "./route";
import { recall, remember } from "./storage";

export function serverToken(): string | undefined {
  return recall("token");
}

/** Keeps a token only once the server has taken it as its own, so that a wrong one never replaces the right one. */
export async function adoptServerToken(token: string): Promise<void> {
  // A header cannot carry other characters, and no token has them.
  await new Client(document.baseURI, token.replace(/[^!-~]/g, "?")).defaultRules();
  remember("token", token);
  showInAddressBar({ ...currentRoute(), token: undefined });
  routeChanged.raise();
}
