// The scenario being edited. Its text is the truth; the server says what that looks like and what is wrong with it.

import type { Mistake, Region } from "undercroft-client";
import { type Client, Problem } from "undercroft-client";
import { Camera } from "../stage/camera";
import { Latest, mayPass, RETRY_MS } from "../ui/fetched";
import { Signal } from "../ui/signal";
import { complain } from "../ui/toasts";
import { Lore } from "../world/lore";
import { isHeldWhole, regionFor } from "../world/regions";
import { contentsOf, pointOf, Scene } from "../world/scene";
import { type Path, pointerTo, readScenario, valueAt, withItem, withoutItems, withValue } from "./document";
import type { WorkingCopy } from "./working-copy";

const CHECK_REST_MS = 150;
const MOST_UNDONE = 100;
const FIRST_REGION = { x: 0, y: 0, width: 200, height: 200 };

export class Draft {
  readonly changed = new Signal();
  readonly camera = new Camera();
  /** The last version that the server accepted. */
  scene: Scene | null = null;
  size = { width: 0, height: 0 };
  mistakes: Mistake[] = [];
  warnings: Mistake[] = [];
  /** The text that those are about. */
  checkedText: string | null = null;
  /** Why the server has not judged the text, if it has failed to. */
  failure: unknown;
  private parsed: unknown;
  private region: Region = FIRST_REGION;
  private retry: number | undefined;
  private readonly undone: string[] = [];
  private readonly checks = new Latest(CHECK_REST_MS);

  constructor(
    readonly client: Client,
    readonly copy: WorkingCopy,
  ) {
    this.parsed = readScenario(this.text);
    this.check();
  }

  get text(): string {
    return this.copy.text;
  }

  get title(): string {
    return String(this.get(["name"]) || this.copy.name || "Untitled");
  }

  get isChanged(): boolean {
    return this.text !== this.copy.original;
  }

  /** Whether the scene is that of the text as it now stands. */
  get isShown(): boolean {
    return this.checkedText === this.text && this.mistakes.length === 0;
  }

  get canUndo(): boolean {
    return this.undone.length > 0;
  }

  /** Whether the text can be changed by path, and not only by typing. */
  get isWellFormed(): boolean {
    return typeof this.get(["map"]) === "object";
  }

  /** Keys come in lower case, however the file has them. */
  get(path: Path): unknown {
    return valueAt(this.parsed, path);
  }

  /** The objects of a list, or none if it is missing or mistyped. */
  list<Item extends object>(path: Path): Item[] {
    const value = this.get(path);
    return Array.isArray(value) ? value.filter((item) => typeof item === "object" && item !== null) : [];
  }

  /** Marks the place that Undo comes back to. */
  beginChange(): void {
    if (this.undone.at(-1) !== this.text) this.undone.push(this.text);
    if (this.undone.length > MOST_UNDONE) this.undone.shift();
  }

  set(path: Path, value: unknown): void {
    this.edit(path, () => withValue(this.text, path, value));
  }

  add(path: Path, item: unknown): void {
    this.edit(path, () => withItem(this.text, path, item));
  }

  removeFrom<Item extends object>(path: Path, goes: (item: Item) => boolean): void {
    if (this.list<Item>(path).some(goes)) this.setText(withoutItems(this.text, path, goes));
  }

  change(path: Path, value: unknown): void {
    this.beginChange();
    this.set(path, value);
  }

  setText(text: string): void {
    if (text === this.text) return;
    this.copy.write(text);
    this.parsed = readScenario(text);
    this.check();
    this.changed.raise();
  }

  undo(): void {
    if (this.undone.at(-1) === this.text) this.undone.pop();
    this.setText(this.undone.pop() ?? this.text);
    this.changed.raise();
  }

  revert(): void {
    this.beginChange();
    this.setText(this.copy.original);
  }

  close(): void {
    clearTimeout(this.retry);
    this.checks.cancel();
  }

  keepUpWithCamera(): void {
    const region = isHeldWhole(this.size.width, this.size.height)
      ? { x: 0, y: 0, ...this.size }
      : regionFor(this.camera, this.region);
    if (JSON.stringify(region) === JSON.stringify(this.region)) return;
    this.region = region;
    this.check();
  }

  check(): void {
    clearTimeout(this.retry);
    this.checks.run(async () => {
      const { text } = this;
      try {
        await this.judge(text);
        this.failure = undefined;
      } catch (error) {
        const isVerdict = error instanceof Problem && error.status === 400;
        this.failure = isVerdict ? undefined : error;
        if (mayPass(error)) this.retry = setTimeout(() => this.check(), RETRY_MS);
        if (isVerdict) {
          this.mistakes = error.errors.length > 0 ? error.errors : [{ pointer: "", message: error.message }];
          this.warnings = [];
          this.checkedText = text;
        }
      }
      this.changed.raise();
    });
  }

  private edit(path: Path, edited: () => string): void {
    try {
      this.setText(edited());
    } catch {
      complain(`Mend the file first: it has no room for ${pointerTo(path)}.`);
    }
  }

  private async judge(text: string): Promise<void> {
    const { state, rules } = await this.client.preview({ file: text }, this.region);
    const { warnings } = await this.client.validate({ file: text });
    // A stroke may have gone on meanwhile, and must not be painted over with the past.
    if (text !== this.text) return;
    this.scene = new Scene(new Lore(rules), contentsOf(state));
    this.size = { width: state.width, height: state.height };
    this.camera.showMap(state.width, state.height, state.game.entrance && pointOf(state.game.entrance));
    [this.mistakes, this.warnings, this.checkedText] = [[], warnings, text];
  }
}
