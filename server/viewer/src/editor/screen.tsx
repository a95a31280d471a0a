// The editor's screen: the map, its panels, and run, save and download.

import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Client } from "undercroft-client";
import { editFile } from "../dropped";
import { playScenario } from "../dungeon/start";
import { linkTo } from "../route";
import { CellTip } from "../stage/cell-tip";
import { Stage } from "../stage/stage";
import { Button } from "../ui/button";
import { Tabs } from "../ui/controls";
import { DropTarget, FileButton } from "../ui/drop";
import { failureOf, useFetched } from "../ui/fetched";
import { download, fileName } from "../ui/files";
import { useKeys } from "../ui/keys";
import { Logo } from "../ui/logo";
import { Notice, useTitle } from "../ui/notice";
import { useSignal } from "../ui/signal";
import { dated, some } from "../world/words";
import { Brush } from "./brush";
import { Draft } from "./draft";
import { FilePanel } from "./file";
import { offerImport } from "./import";
import { EditorPainter } from "./painter";
import { hintFor, PalettePanel } from "./palette";
import { RulesPanel } from "./rules";
import { SaveDialog } from "./save";
import { SetupPanel } from "./setup";
import { keptDrafts, routeToDraft } from "./shelf";
import { WorkingCopy } from "./working-copy";

const PANELS = { Paint: PalettePanel, Setup: SetupPanel, Rules: RulesPanel, File: FilePanel };
type Tab = keyof typeof PANELS;

function Verdict({ draft, onShow }: { draft: Draft; onShow(): void }): JSX.Element {
  const { mistakes, warnings, failure, checkedText, size } = draft;
  const [kind, findings] = mistakes.length > 0 ? ["mistake", mistakes] : ["warning", warnings];
  const contents = (): JSX.Element | string => {
    if (failure) return <span class="warning clipped">Not checked. {failureOf(failure)}</span>;
    if (checkedText === null) return "Checking…";
    if (!findings[0]) return <span class="valid">{`Valid, ${size.width} x ${size.height}`}</span>;
    return (
      <button type="button" class={`link clipped ${kind}`} onClick={onShow}>
        {some(findings.length, kind)}: {findings[0].message}
      </button>
    );
  };
  return (
    <div class="row" role="status" aria-busy={checkedText !== draft.text} data-testid="verdict">
      {contents()}
    </div>
  );
}

/** What must be known of the work on screen, lest some of it be lost or misread. */
function caution(draft: Draft): JSX.Element | string | undefined {
  const { copy, scene, mistakes } = draft;
  if (!copy.isKept) return "This browser has no room to keep the draft. Save or download it before you leave.";
  if (copy.isBehind) return `"${copy.name}" on the server may have newer work than this draft. Revert shows it.`;
  if (scene && mistakes.length > 0) return "The map shows the last version that had no mistakes.";
  const other = copy.id === undefined && keptDrafts().find(({ name }) => name === copy.name);
  if (!other) return undefined;
  return (
    <>
      This browser has an unsaved draft{other.changedAt ? `, from ${dated(other.changedAt)}` : ""}.
      <a class="button" href={linkTo(routeToDraft(other))}>
        Open the draft
      </a>
    </>
  );
}

/** Holds on to the work when another tab takes its draft, or the page is closed with no draft kept. */
function useSafekeeping(draft: Draft): void {
  useEffect(() => {
    const listening = new AbortController();
    addEventListener("storage", () => draft.copy.guard(), listening);
    addEventListener("beforeunload", (event) => draft.copy.isKept || event.preventDefault(), listening);
    return () => {
      listening.abort();
      draft.close();
    };
  }, [draft]);
}

function Editor({ draft }: { draft: Draft }): JSX.Element {
  const brush = useMemo(() => new Brush(draft), [draft]);
  const painter = useMemo(() => new EditorPainter(draft, brush), [draft, brush]);
  const [tab, setTab] = useState<Tab>("Paint");
  const [isSaving, setIsSaving] = useState(false);
  const { scene, client, mistakes, title } = draft;
  const isUnreadable = !scene && mistakes.length > 0;
  const Panel = PANELS[tab];
  const warning = caution(draft);
  const open = (file: File, ...others: File[]): Promise<void> => editFile(client, file, ...others);
  useSignal(draft.changed);
  useSafekeeping(draft);
  useTitle(title);
  useKeys({ "Ctrl+z": () => draft.undo() });
  useEffect(() => {
    if (isUnreadable) setTab("File");
  }, [isUnreadable]);
  return (
    <div class={tab === "File" ? "screen wide-side" : "screen"}>
      <header class="top row">
        <Logo />
        <h1 class="grow clipped">{title}</h1>
        {draft.copy.id !== undefined && <span class="badge">Unsaved draft</span>}
        <span class="row hud actions">
          <Button repeats disabled={!draft.canUndo} onClick={() => draft.undo()}>
            Undo
          </Button>
          <Button title="Back to the saved scenario" disabled={!draft.isChanged} onClick={() => draft.revert()}>
            Revert
          </Button>
          <FileButton label="Open" open={open} />
          <Button title="A level from LDtk, Tiled or Moving AI" onClick={() => offerImport(client, [])}>
            Import
          </Button>
          <Button onClick={() => download(fileName(title, "json"), draft.text)}>Download</Button>
          <Button onClick={() => setIsSaving(true)}>Save</Button>
        </span>
        <Button look="primary" onClick={() => playScenario(client, { file: draft.text })}>
          Run
        </Button>
      </header>
      <Stage
        camera={draft.camera}
        painter={painter}
        hand={brush}
        describe={(cell) => scene && <CellTip scene={scene} cell={cell} />}
      >
        <div role="status">{warning && <div class="ribbon plate row">{warning}</div>}</div>
      </Stage>
      <div class="tools status-line">
        <p class="row muted roomy">{hintFor(brush)}</p>
        <Verdict draft={draft} onShow={() => setTab("File")} />
      </div>
      <Tabs<Tab> names={Object.keys(PANELS) as Tab[]} chosen={tab} onChoose={setTab}>
        <Panel draft={draft} brush={brush} />
      </Tabs>
      <DropTarget hint="Drop a scenario or a level to edit it" open={open} />
      {isSaving && <SaveDialog draft={draft} onClose={() => setIsSaving(false)} />}
    </div>
  );
}

export function EditorScreen({
  client,
  name,
  draftId,
}: {
  client: Client;
  name: string;
  draftId?: string;
}): JSX.Element {
  const open = async (): Promise<Draft> => {
    // The rules are asked for only to learn, before any work is done, whether the token opens the editor.
    await client.defaultRules();
    return new Draft(client, await WorkingCopy.open(client, name, draftId));
  };
  const { value: draft, error } = useFetched(open, name);
  return draft ? <Editor draft={draft} /> : <Notice error={error} />;
}
