// The screen of one world: its map, the game round it, the time bar and the side panel.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Client } from "undercroft-client";
import { playFile } from "../dropped";
import { HeroPad } from "../hero/pad";
import { HeroPanel } from "../hero/panel";
import { noteVisit } from "../home/visits";
import { InspectPanel } from "../panels/inspect";
import { LifePanel } from "../panels/life";
import { LogPanel } from "../panels/log";
import { PlayPanel } from "../panels/play";
import { currentRoute, type Route, showInAddressBar } from "../route";
import { CellTip } from "../stage/cell-tip";
import { actOut } from "../stage/drama";
import { Stage } from "../stage/stage";
import { Button, SymbolButton } from "../ui/button";
import { Tabs } from "../ui/controls";
import { DropTarget } from "../ui/drop";
import { Latest, useFetched } from "../ui/fetched";
import { useKeys } from "../ui/keys";
import { Logo } from "../ui/logo";
import { Notice, useTitle } from "../ui/notice";
import { useSignal } from "../ui/signal";
import { complain } from "../ui/toasts";
import { isGame, keepsScore, parTicks, useMetrics } from "../world/metrics";
import { pointOf } from "../world/scene";
import { Session } from "../world/session";
import { Belt } from "./belt";
import { ForkDialog, HelpDialog, ShareDialog } from "./dialogs";
import { Ending } from "./ending";
import { editWorld, saveAsTest } from "./exports";
import { Goal, Herald, Hud, type KeeperProps, Party } from "./hud";
import { Keeper, TABS } from "./keeper";
import { Lesson } from "./lesson";
import { DungeonPainter } from "./painter";
import { Ribbon, STEPS } from "./ribbon";
import { startIfNew } from "./start";
import { TimeBar } from "./time";

const PANELS = { Play: PlayPanel, Inspect: InspectPanel, Life: LifePanel, Log: LogPanel };
const DIALOGS = { share: ShareDialog, fork: ForkDialog, help: HelpDialog };
const GUEST_ROLES: Readonly<Record<string, string>> = { play: "Guest player", hero: "Hero", watch: "Watching" };
/** Browsers limit how often the address may change. */
const ADDRESS_REST_MS = 400;

function useAddress(route: Route): void {
  const updates = useMemo(() => new Latest(ADDRESS_REST_MS), []);
  const { world, tick, creature, token } = route;
  useEffect(() => {
    updates.run(async () => {
      if (currentRoute().world === world) showInAddressBar({ world, tick, creature, token });
    });
    return () => updates.cancel();
  }, [updates, world, tick, creature, token]);
}

function KeepersTools({ keeper, onFork }: { keeper: Keeper; onFork(): void }): JSX.Element {
  const { session } = keeper;
  return (
    <>
      <Belt keeper={keeper}>
        {session.isOwner && <Button onClick={onFork}>Fork here</Button>}
        <Button title="Download the world so far as a regression scenario" onClick={() => saveAsTest(session)}>
          Save as test
        </Button>
        {session.isOwner && (
          <Button title="Open the world so far in the editor" onClick={() => editWorld(session)}>
            Edit
          </Button>
        )}
      </Belt>
      <TimeBar keeper={keeper} />
    </>
  );
}

function Dungeon({ keeper, scene, token }: KeeperProps & { token?: string }): JSX.Element {
  const { session, camera } = keeper;
  const { world } = session;
  const { tab, selected, steers, aim, plan } = keeper.choices;
  const [dialog, setDialog] = useState<keyof typeof DIALOGS | null>(null);
  const painter = useMemo(() => new DungeonPainter(keeper), [keeper]);
  const route = { world: world.id, tick: session.sought ?? undefined, creature: selected, token };
  const [Panel, OpenDialog] = [
    session.playsHero && tab === "Play" ? HeroPanel : PANELS[tab],
    dialog && DIALOGS[dialog],
  ];
  const par = parTicks(scene.lore);
  const needsMetrics = tab === "Life" || (tab === "Play" && isGame(scene)) || keepsScore(scene.lore);
  const measured = { keeper, scene, metrics: useMetrics(session, scene, needsMetrics) };
  const steering = Object.entries(STEPS).map(([key, step]) => [key, () => keeper.order({ step })]);
  camera.showMap(world.width, world.height, scene.game.entrance && pointOf(scene.game.entrance), isGame(scene));
  useEffect(() => void startIfNew(session).catch(complain), [session]);
  useAddress(route);
  useTitle(world.name);
  useKeys({
    Escape: () => (aim || plan || steers ? keeper.letGo() : keeper.select(undefined)),
    "?": () => setDialog("help"),
    ...(steers && session.canPlay && Object.fromEntries(steering)),
  });
  return (
    <div class="screen">
      <header class="top row">
        {session.isOwner && <Logo />}
        <h1 class="grow clipped">{world.name || world.id}</h1>
        {!session.isOwner && <span class="badge">{GUEST_ROLES[session.access.role]}</span>}
        <Party keeper={keeper} scene={scene} />
        <Hud {...measured} />
        <span class="row">
          <Button onClick={() => setDialog("share")}>Share</Button>
          <SymbolButton symbol="help" label="Help" onClick={() => setDialog("help")} />
        </span>
        <Goal keeper={keeper} scene={scene} />
      </header>
      {par !== undefined && <Lesson keeper={keeper} scene={scene} par={par} />}
      <Stage
        camera={camera}
        painter={painter}
        hand={keeper}
        summons={aim || steers}
        describe={(cell) => <CellTip scene={scene} cell={cell} />}
      >
        <Herald keeper={keeper} scene={scene} />
        <Ribbon keeper={keeper} />
        <Ending keeper={keeper} scene={scene} />
      </Stage>
      <div class="tools">
        {session.playsHero ? (
          <HeroPad keeper={keeper} scene={scene} />
        ) : (
          <KeepersTools keeper={keeper} onFork={() => setDialog("fork")} />
        )}
      </div>
      <Tabs names={TABS} chosen={tab} onChoose={(name) => keeper.choose({ tab: name })}>
        <Panel {...measured} />
      </Tabs>
      {session.isOwner && (
        <DropTarget
          hint="Drop a scenario or a recording to play it"
          open={(...files) => playFile(session.api.client, ...files)}
        />
      )}
      {OpenDialog && <OpenDialog session={session} route={route} onClose={() => setDialog(null)} />}
    </div>
  );
}

function Connected({ session, route }: { session: Session; route: Route }): JSX.Element {
  const keeper = useMemo(() => new Keeper(session, route.creature), [session, route]);
  const hasOpened = useRef(false);
  useSignal(session.changed);
  useLayoutEffect(() => {
    session.onEvents = (events, scene) => actOut(keeper.effects, scene, events);
    noteVisit(session.world.id);
    session.open(route.tick ?? null);
    return () => {
      keeper.letGo();
      session.close();
    };
  }, [session, keeper, route]);
  // A link to the past never shows the present on the way there.
  hasOpened.current ||= session.isSettled && session.present !== null;
  if (session.problem || !session.scene || !hasOpened.current) return <Notice error={session.problem} />;
  return <Dungeon keeper={keeper} scene={session.scene} token={route.token} />;
}

export function DungeonScreen({ client, id, route }: { client: Client; id: string; route: Route }): JSX.Element {
  const { value: session, error } = useFetched(() => Session.load(client.world(id)), id);
  return session ? <Connected session={session} route={route} /> : <Notice error={error} />;
}
