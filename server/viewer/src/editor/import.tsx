// Importing a level from LDtk, Tiled or Moving AI. The dialog opens over any screen, and leads to the editor.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Client, ImportAnswer } from "undercroft-client";
import { ScenarioThumbnail } from "../home/thumbnail";
import { routeChanged } from "../route";
import { Field } from "../ui/controls";
import { Dialog, Form } from "../ui/dialog";
import { FileButton } from "../ui/drop";
import { Loaded, useFetched } from "../ui/fetched";
import { Signal, useSignal } from "../ui/signal";
import { openInEditor } from "./shelf";

/** A project comes before the files of its levels. */
const LEVEL_FILES = [/\.ldtk$/i, /\.(tmx|tmj|map|ldtkl)$/i];
/** The server's limit, known here so that a huge file is never read. */
const MOST_BYTES = 64 << 20;
const OPTIONS = {
  level: ["Level", "Where a project has several"],
  walls: ["Walls", "LAYER, or LAYER:4,5 for only those tiles"],
} as const;

const UNSAID = { level: "", walls: "" };

interface Choices {
  files: File[];
  mapping?: File;
  level: string;
  walls: string;
}

const changed = new Signal();
let offer: { client: Client; files: File[] } | null = null;

function show(next: typeof offer): void {
  offer = next;
  changed.raise();
}
routeChanged.listen(() => show(null));

export function levelAmong(files: File[]): File | undefined {
  return LEVEL_FILES.flatMap((pattern) => files.filter(({ name }) => pattern.test(name)))[0];
}

export function offerImport(client: Client, files: File[]): void {
  show({ client, files });
}

async function importLevel(client: Client, { files, mapping, level, walls }: Choices): Promise<ImportAnswer> {
  if (files.reduce((bytes, { size }) => bytes + size, mapping?.size ?? 0) > MOST_BYTES)
    throw new Error(`A level and its files may come to at most ${MOST_BYTES >> 20} MiB.`);
  const first = levelAmong(files);
  const inOrder = files.toSorted((a, b) => Number(b === first) - Number(a === first));
  const texts = await Promise.all(inOrder.map(async (file) => ({ name: file.name, text: await file.text() })));
  return client.importLevel({ files: texts, level, walls, mapping: await mapping?.text() });
}

function Outcome({ client, imported: { scenario, notes } }: { client: Client; imported: ImportAnswer }): JSX.Element {
  return (
    <div class="imported">
      <ScenarioThumbnail client={client} source={{ file: scenario }} />
      <ul class="muted" aria-label="Notes">
        {notes.length === 0 && <li>Nothing was left out.</li>}
        {notes.map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    </div>
  );
}

function ImportDialog({ client, files }: { client: Client; files: File[] }): JSX.Element {
  const [asked, setAsked] = useState<Choices>({ files, ...UNSAID });
  const [typed, setTyped] = useState(UNSAID);
  const imported = useFetched(() => importLevel(client, asked), asked.files.length > 0 ? asked : null);
  const ready = typed.level === asked.level && typed.walls === asked.walls ? imported.value : undefined;
  const ask = async (change: Partial<Choices>): Promise<void> => setAsked({ ...asked, ...typed, ...change });
  const addFiles = (...added: File[]): Promise<void> => {
    // Another project or map starts afresh. Anything else is a file that this one lacked.
    const isFresh = levelAmong(added.filter(({ name }) => !/\.ldtkl$/i.test(name))) !== undefined;
    const kept = asked.files.filter(({ name }) => added.every((file) => file.name !== name));
    if (!isFresh) return ask({ files: [...kept, ...added] });
    setTyped(UNSAID);
    return ask({ files: added, ...UNSAID });
  };
  const submit = (): unknown => {
    if (asked.files.length === 0) throw new Error("Choose the level's file first.");
    return ready ? openInEditor(ready.scenario) : ask({});
  };
  return (
    <Dialog title="Import a level" onClose={() => show(null)}>
      <Form action={ready ? "Open in the editor" : "Import"} onSubmit={submit}>
        <div class="row">
          <FileButton label="Level files" open={addFiles} />
          <p class="grow muted">
            {asked.files.map(({ name }) => name).join(", ") ||
              "From LDtk, Tiled or Moving AI, with any tilesets, templates or levels that it refers to"}
          </p>
        </div>
        <div class="row">
          <FileButton label="Mapping" open={(mapping) => ask({ mapping })} />
          <p class="grow muted">{asked.mapping?.name ?? "What entities become, where their names do not say"}</p>
        </div>
        {(["level", "walls"] as const).map((option) => (
          <Field key={option} label={OPTIONS[option][0]}>
            {(id) => (
              <input
                id={id}
                placeholder={OPTIONS[option][1]}
                value={typed[option]}
                onInput={(event) => setTyped({ ...typed, [option]: event.currentTarget.value })}
              />
            )}
          </Field>
        ))}
        {asked.files.length > 0 && (
          <Loaded from={imported} waiting="Importing…">
            {(value) => <Outcome client={client} imported={value} />}
          </Loaded>
        )}
      </Form>
    </Dialog>
  );
}

export function Importer(): JSX.Element | null {
  useSignal(changed);
  return offer && <ImportDialog key={offer} {...offer} />;
}
