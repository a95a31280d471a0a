// The drafts that this browser keeps. Each has its own id, so that no draft, tab or save replaces another's work.

import { goTo, type Route } from "../route";
import { namesAfter, recall, remember } from "../storage";

export interface KeptDraft {
  id: string;
  text: string;
  /** The scenario on the server that it changes; empty if there is none. */
  name: string;
  /** The text that it began from, if that is known. */
  base?: string;
  changedAt?: number;
}

export function newDraftId(): string {
  return `~${Date.now().toString(36)}${Math.random().toString(36).slice(2, 6)}`;
}

export function findDraft(id: string): KeptDraft | undefined {
  const text = recall(`draft ${id}`);
  if (text === undefined) return undefined;
  // A draft stored by 0.1.0 has no origin. Its id is its scenario's name, or "file " and a file's.
  const name = id.includes(" ") || id.startsWith("~") ? "" : id;
  return { id, text, name, ...JSON.parse(recall(`origin ${id}`) ?? "{}") };
}

/** The latest first. */
export function keptDrafts(): KeptDraft[] {
  const drafts = namesAfter("draft ").flatMap((id) => findDraft(id) ?? []);
  return drafts.sort((a, b) => (b.changedAt ?? 0) - (a.changedAt ?? 0));
}

/** Returns whether the browser had room for its text. */
export function keepDraft({ id, text, ...origin }: KeptDraft): boolean {
  const isKept = remember(`draft ${id}`, text);
  remember(`origin ${id}`, JSON.stringify(origin));
  return isKept;
}

export function discardDraft(id: string): void {
  for (const part of ["draft", "origin"]) remember(`${part} ${id}`, undefined);
}

export function routeToDraft({ id, name }: KeptDraft): Route {
  return { edit: name, draft: id };
}

/** Opens a text that is not saved on the server. */
export function openInEditor(text: string): void {
  const draft = keptDrafts().find((kept) => kept.text === text) ?? {
    id: newDraftId(),
    text,
    name: "",
    base: text,
    changedAt: Date.now(),
  };
  keepDraft(draft);
  goTo(routeToDraft(draft));
}
