// Where the editor's text lives: the saved scenario that it began from, and its draft in this browser.

import { type Client, Problem } from "undercroft-client";
import { currentRoute, showInAddressBar } from "../route";
import { pretty } from "../ui/files";
import { discardDraft, findDraft, type KeptDraft, keepDraft, newDraftId } from "./shelf";
import { STARTER } from "./starter";

/** A program's one long line is laid out; a person's text stays as it was saved. */
function readable(text: string): string {
  try {
    return text.trim().includes("\n") ? text : `${pretty(JSON.parse(text))}\n`;
  } catch {
    return text;
  }
}

function unlessMissing(error: unknown): undefined {
  if (!(error instanceof Problem && error.status === 404)) throw error;
}

/** Why a save would destroy something: the name is another scenario's, or this one was saved elsewhere meanwhile. */
export type Clash = "taken" | "changed";

export class WorkingCopy {
  /** False while the browser has no room for the draft, which then lasts only as long as the page. */
  isKept = true;
  text: string;
  id: string | undefined;
  /** The text that the changes were made to; unknown for some drafts. */
  private base: string | undefined;

  private constructor(
    private readonly client: Client,
    /** Empty until it is saved on the server. */
    public name: string,
    /** What Revert goes back to. */
    public original: string,
    draft: KeptDraft | undefined,
  ) {
    this.text = draft?.text ?? original;
    this.base = draft ? draft.base : original;
    this.id = draft?.id;
    if (draft) this.isKept = keepDraft(draft);
  }

  /** A draft opens even if its scenario has been deleted since. */
  static async open(client: Client, name: string, draftId: string | undefined): Promise<WorkingCopy> {
    // 0.1.0 linked to a dropped file's draft by its name alone, which has a space.
    const draft = findDraft(draftId ?? (name.includes(" ") ? name : "~"));
    if (!draft)
      return new WorkingCopy(
        client,
        name,
        name ? readable(await client.scenarioText(name)) : `${pretty(STARTER)}\n`,
        draft,
      );
    const saved = draft.name ? await client.scenarioText(draft.name).then(readable, unlessMissing) : undefined;
    return new WorkingCopy(client, draft.name, saved ?? draft.base ?? draft.text, draft);
  }

  /** Whether the saved scenario may have work in it that this draft began without. */
  get isBehind(): boolean {
    return this.name !== "" && this.base !== this.original;
  }

  write(text: string): void {
    this.leaveDraftIfTaken();
    this.text = text;
    if (text === this.original) this.base = text;
    this.store();
  }

  /** Call when another tab has stored something: if it has changed this draft, this tab's text becomes a new one. */
  guard(): void {
    if (this.leaveDraftIfTaken()) this.store();
  }

  /** Saves unless that would replace something unseen, and then says what. */
  async save(name: string, overwrites: boolean): Promise<Clash | undefined> {
    const { text, client } = this;
    const clash = name === this.name ? "changed" : "taken";
    const saved = overwrites ? undefined : await client.scenarioVersion(name).catch(unlessMissing);
    if (saved && readable(saved.text) !== text) {
      if (clash === "taken") return clash;
      this.original = readable(saved.text);
      if (this.isBehind) return clash;
    }
    try {
      const unchanged = saved ? { "If-Match": saved.tag } : ({ "If-None-Match": "*" } as const);
      await client.saveScenario(name, text, overwrites ? undefined : unchanged);
    } catch (error) {
      if (error instanceof Problem && error.code === "scenario_changed") return clash;
      throw error;
    }
    this.name = name;
    this.original = this.base = readable(text);
    this.write(this.text === text ? this.original : this.text);
    return undefined;
  }

  private leaveDraftIfTaken(): boolean {
    const isTaken = this.id !== undefined && findDraft(this.id)?.text !== this.text;
    if (isTaken) this.id = undefined;
    return isTaken;
  }

  private store(): void {
    const { text, name, base } = this;
    // The server has the original of a saved scenario. Any other has no copy but the draft.
    if (name !== "" && text === this.original) {
      if (this.id !== undefined) discardDraft(this.id);
      this.id = undefined;
      this.isKept = true;
    } else {
      this.id ??= newDraftId();
      this.isKept = keepDraft({ id: this.id, text, name, base, changedAt: Date.now() });
    }
    if (currentRoute().edit !== undefined) showInAddressBar({ edit: name, draft: this.id });
  }
}
