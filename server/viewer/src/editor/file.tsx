// The scenario as text, with each of the server's findings marked where it is.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Mistake } from "undercroft-client";
import { Problem } from "undercroft-client";
import { Loaded, useFetched } from "../ui/fetched";
import { placeMistakes } from "./document";
import type { Draft } from "./draft";
import type { EditorProps } from "./palette";
import type { TextEditor } from "./text-editor";

let failedImports = 0;

async function fetchTextEditor(): Promise<typeof TextEditor> {
  // A browser remembers an import that failed, so a retry needs another address.
  const address = new URL(`text-editor.js${failedImports ? `#${failedImports}` : ""}`, document.baseURI);
  const bundle: typeof import("./text-editor") = await import(address.href).catch(() => {
    failedImports++;
    throw new Problem("The text editor could not be fetched.", 503, "offline");
  });
  return bundle.TextEditor;
}

function withPlainBreaks(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

interface SourceProps {
  draft: Draft;
  Editor: typeof TextEditor;
  schema: unknown;
}

function Source({ draft, Editor, schema }: SourceProps): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const editor = useRef<TextEditor | null>(null);
  const { checkedText, mistakes, warnings } = draft;
  const text = useMemo(() => withPlainBreaks(draft.text), [draft.text]);
  const isChecked = checkedText === draft.text;
  const findings = useMemo(
    () => placeMistakes(withPlainBreaks(checkedText ?? ""), [...mistakes, ...warnings]),
    [checkedText, mistakes, warnings],
  );
  const severity = mistakes.length > 0 ? "error" : "warning";
  useLayoutEffect(() => {
    if (!holder.current) return;
    const made = new Editor(withPlainBreaks(draft.text), {
      parent: holder.current,
      label: "Scenario file",
      schema,
      onFocus: () => draft.beginChange(),
      onChange: (typed) => draft.setText(draft.text.includes("\r\n") ? typed.replaceAll("\n", "\r\n") : typed),
    });
    editor.current = made;
    return () => made.destroy();
  }, [draft, Editor, schema]);
  useLayoutEffect(() => editor.current?.show(text), [text]);
  useLayoutEffect(() => {
    if (isChecked) editor.current?.mark(findings.map(({ from, to, message }) => ({ from, to, message, severity })));
  }, [isChecked, findings, severity]);
  // The text may have changed since it was checked, so a finding is looked for afresh.
  const show = (finding: Mistake): void => {
    for (const { from, to } of placeMistakes(text, [finding])) editor.current?.select(from, to);
  };
  return (
    <div class="file">
      <div ref={holder} class="source" />
      <ul class="entries" aria-label="Findings" aria-live="polite">
        {findings.map((finding) => (
          <li key={finding.pointer + finding.message} class={mistakes.length > 0 ? "mistake" : "warning"}>
            <button type="button" class="link" onClick={() => show(finding)}>
              <b>Line {finding.line + 1}</b> <code>{finding.pointer}</code> {finding.message}
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function FilePanel({ draft }: EditorProps): JSX.Element {
  const parts = useFetched(() => Promise.all([fetchTextEditor(), draft.client.scenarioSchema()]), "text editor");
  return (
    <Loaded from={parts} waiting="Opening the file…">
      {([Editor, schema]) => <Source draft={draft} Editor={Editor} schema={schema} />}
    </Loaded>
  );
}
