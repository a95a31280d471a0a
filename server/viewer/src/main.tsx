// The viewer's start: finds the token, and shows the screen that the address names.

import { type JSX, render } from "preact";
import { useMemo } from "preact/hooks";
import { Client } from "undercroft-client";
import { DungeonScreen } from "./dungeon/screen";
import { Importer } from "./editor/import";
import { EditorScreen } from "./editor/screen";
import { HomeScreen } from "./home/screen";
import { currentRoute, routeChanged } from "./route";
import { adoptServerToken, serverToken } from "./token";
import { ignoreSecondClicks } from "./ui/action";
import { useFetched } from "./ui/fetched";
import { listenToKeys } from "./ui/keys";
import { Notice } from "./ui/notice";
import { useSignal } from "./ui/signal";
import { Toasts } from "./ui/toasts";

let visits = 0;
routeChanged.listen(() => visits++);

function LinkedToken({ token }: { token: string }): JSX.Element {
  return <Notice error={useFetched(() => adoptServerToken(token), token).error} />;
}

function Screen(): JSX.Element {
  const route = useMemo(currentRoute, []);
  const client = useMemo(() => new Client(document.baseURI, route.token ?? serverToken()), [route]);
  if (route.world !== undefined) return <DungeonScreen client={client} id={route.world} route={route} />;
  if (route.token !== undefined) return <LinkedToken token={route.token} />;
  if (route.edit !== undefined) return <EditorScreen client={client} name={route.edit} draftId={route.draft} />;
  return <HomeScreen client={client} />;
}

function App(): JSX.Element {
  useSignal(routeChanged);
  return (
    <>
      <Screen key={visits} />
      <Importer />
      <Toasts />
    </>
  );
}

ignoreSecondClicks();
listenToKeys();
render(<App />, document.body);
