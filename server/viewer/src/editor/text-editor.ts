// CodeMirror, with completion and help from the scenario's schema. This is a bundle of its own, fetched when the File
// tab is first opened, so it imports nothing else of the viewer's.

import {
  autocompletion,
  type CompletionSource,
  closeBrackets,
  closeBracketsKeymap,
  snippetCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { json } from "@codemirror/legacy-modes/mode/javascript";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, type EditorState, type Extension } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { getLanguageService, type JSONSchema, type Position, TextDocument } from "vscode-json-languageservice";

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, color: "var(--muted)" },
  { tag: tags.propertyName, color: "var(--blue)" },
  { tag: tags.string, color: "var(--green)" },
  { tag: [tags.number, tags.atom], color: "var(--gold)" },
]);
const THEME = EditorView.theme(
  {
    "&": { height: "100%", background: "var(--night)" },
    ".cm-scroller": { font: "12px / 18px var(--code)" },
    ".cm-gutters, .cm-tooltip": { background: "var(--raised)", color: "var(--text)" },
    ".cm-tooltip-hover": { maxWidth: "40ch", padding: "2px 8px" },
  },
  { dark: true },
);
/** Marks a change that the page made, and so knows of. */
const FROM_PAGE = Annotation.define<boolean>();

function schemaHelp(schema: JSONSchema): Extension {
  const service = getLanguageService({});
  service.configure({ allowComments: true, schemas: [{ uri: "scenario", fileMatch: ["*"], schema }] });
  const about = (state: EditorState, offset: number) => {
    // A file may name its schema for other editors. Here it is always the server's, and nothing is fetched.
    const text = state.doc.toString().replace('"$schema"', '"_schema"');
    const document = TextDocument.create("scenario.json", "jsonc", 0, text);
    return [document, document.positionAt(offset), service.parseJSONDocument(document)] as const;
  };
  const complete: CompletionSource = async (context) => {
    if (!context.explicit && !context.matchBefore(/"\w*|\w+/)) return null;
    const [document, position, tree] = about(context.state, context.pos);
    const { items = [] } = (await service.doComplete(document, position, tree)) ?? {};
    const edit = items[0]?.textEdit;
    if (!edit || !("range" in edit)) return null;
    const [from = 0, end = 0] = [edit.range.start, edit.range.end].map((place: Position) => document.offsetAt(place));
    // A string with no closing quote runs to the end of its line, which is not to be replaced.
    const to = /^("[^"]*"|\w*)$/.test(context.state.sliceDoc(from, end)) ? end : context.pos;
    const typed = context.state.sliceDoc(from, context.pos).replaceAll('"', "").toLowerCase();
    const options = items
      .filter(({ label }) => label.toLowerCase().includes(typed))
      .map(({ label, documentation, textEdit }) =>
        // CodeMirror's snippets have only the form with braces.
        snippetCompletion((textEdit?.newText ?? label).replace(/\$(\d)/g, "$${$1}"), {
          label,
          info: typeof documentation === "string" ? documentation : documentation?.value,
        }),
      );
    return { from, to, options, filter: false };
  };
  const explain = hoverTooltip(async ({ state }, offset) => {
    const hover = await service.doHover(...about(state, offset));
    const markdown = [hover?.contents ?? []].flat().join(" ");
    const dom = Object.assign(document.createElement("p"), { textContent: markdown.replace(/\\(.)/g, "$1") });
    return markdown ? { pos: offset, create: () => ({ dom }) } : null;
  });
  return [autocompletion({ override: [complete], icons: false }), explain];
}

export interface TextEditorOptions {
  parent: HTMLElement;
  label: string;
  schema: unknown;
  onFocus(): void;
  onChange(text: string): void;
}

/** All its texts and offsets have "\n" alone for a line break. */
export class TextEditor {
  private readonly view: EditorView;

  constructor(doc: string, { parent, label, schema, onFocus, onChange }: TextEditorOptions) {
    const extensions = [
      [lineNumbers(), lintGutter(), history(), bracketMatching(), closeBrackets(), indentOnInput(), THEME],
      [StreamLanguage.define(json), syntaxHighlighting(COLOURS), schemaHelp(schema as JSONSchema)],
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.domEventObservers({ focus: onFocus }),
      EditorView.updateListener.of(({ transactions, state }) => {
        if (transactions.some((each) => each.docChanged && !each.annotation(FROM_PAGE))) onChange(state.doc.toString());
      }),
    ];
    this.view = new EditorView({ doc, parent, extensions });
  }

  /** Replaces only what differs, so that the caret and the marks keep their places. */
  show(text: string): void {
    const old = this.view.state.doc.toString();
    if (text === old) return;
    const shorter = Math.min(old.length, text.length);
    let [from, tail] = [0, 0];
    while (from < shorter && old[from] === text[from]) from++;
    while (from + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    const changes = { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
    this.view.dispatch({ changes, annotations: FROM_PAGE.of(true) });
  }

  mark(findings: Diagnostic[]): void {
    this.view.dispatch(setDiagnostics(this.view.state, findings));
  }

  select(anchor: number, head: number): void {
    this.view.dispatch({ selection: { anchor, head }, scrollIntoView: true });
    this.view.focus();
  }

  destroy(): void {
    this.view.destroy();
  }
}
