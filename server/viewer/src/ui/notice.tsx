// What a screen shows in place of itself: that it is loading, or why it cannot.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Problem } from "undercroft-client";
import { KING } from "../art/figures";
import { currentRoute, goTo, linkTo, routeChanged, routeOf } from "../route";
import { adoptServerToken, serverToken } from "../token";
import { Portrait } from "./art";
import { Form } from "./dialog";
import { failureOf } from "./fetched";

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = title ? `${title} · Undercroft` : "Undercroft";
  }, [title]);
}

function isStatus(error: unknown, status: number): boolean {
  return error instanceof Problem && error.status === status;
}

function Sign(props: { figure: string; title: string; text: string; children: ComponentChildren }): JSX.Element {
  return (
    <main class="notice">
      <Portrait of={{ ...KING, name: props.figure }} scale={6} />
      <h1>{props.title}</h1>
      <p role="alert">{props.text}</p>
      {props.children}
    </main>
  );
}

/** Takes the server's token, the link that the server printed, or a share link. */
async function enterWith(typed: string): Promise<void> {
  const link = routeOf(typed.split("#")[1] ?? "");
  if (link.world !== undefined) {
    goTo(link);
    routeChanged.raise();
    return;
  }
  await adoptServerToken(link.token ?? typed).catch((error) => {
    throw isStatus(error, 401) ? new Error("That is not this server's token.") : error;
  });
}

function whyTokenIsAsked(): string {
  const { world, token } = currentRoute();
  const advice = "Open the link that the server printed when it started, or paste that link or its token here.";
  if (token !== undefined) return `The token in this link is not this server's. ${advice}`;
  if (serverToken() !== undefined) return `The server no longer takes the token that this browser has. ${advice}`;
  if (world === undefined) return `This server needs its token. ${advice}`;
  return "This link has no token, so it may have been cut short. Ask whoever shared it for the whole link, and paste that here.";
}

function TokenForm(): JSX.Element {
  const [typed, setTyped] = useState("");
  return (
    <Sign figure="guard" title="Who goes there?" text={whyTokenIsAsked()}>
      <Form action="Enter" onSubmit={() => enterWith(typed.trim())}>
        <input
          type="password"
          aria-label="Token"
          required
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </Form>
    </Sign>
  );
}

export function Notice({ error }: { error?: unknown }): JSX.Element {
  if (!error) return <main class="notice muted">Lighting the torches…</main>;
  const { world, token } = currentRoute();
  const isDeadLink = isStatus(error, 401) && world !== undefined && token !== undefined;
  if (isStatus(error, 401) && !isDeadLink) return <TokenForm />;
  const text = isDeadLink
    ? "This link opens no world. The world has been deleted, or the link was cut short: ask whoever shared it."
    : failureOf(error);
  return (
    <Sign
      figure="corpse"
      title={isDeadLink || isStatus(error, 404) ? "Nothing down here" : "The way is blocked"}
      text={text}
    >
      {(token === undefined || serverToken() !== undefined) && (
        <a class="button" href={linkTo({})}>
          Home
        </a>
      )}
    </Sign>
  );
}
