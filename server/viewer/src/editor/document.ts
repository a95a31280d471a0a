// Reading and changing a scenario as text, so that its comments and layout outlive an edit.

import { getNodeValue, type JSONPath, type Node, type ParseError, parse, parseTree } from "jsonc-parser";
import type { Mistake } from "undercroft-client";
import { LINE_WIDTH } from "../ui/files";
import { append, hasComments, isOnOneLine, memberOf, remove, replace } from "./splices";

export type Path = JSONPath;

/** Undefined unless the text is JSON, with or without comments. */
export function parseJson(text: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors);
  return errors.length === 0 ? value : undefined;
}

/** The server reads a key in any ASCII letter case, and so does the editor. */
function folded(key: string | number): string {
  return String(key).replace(/[A-Z]/g, (letter) => letter.toLowerCase());
}

function withKeysFolded(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withKeysFolded);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [folded(key), withKeysFolded(member)]));
}

/** A scenario's value, with its keys in lower case. */
export function readScenario(text: string): unknown {
  return withKeysFolded(parseJson(text));
}

export function valueAt(root: unknown, path: Path): unknown {
  const step = (value: unknown, key: string | number): unknown => {
    if (typeof value !== "object" || value === null) return undefined;
    const own = [key, folded(key)].find((each) => Object.hasOwn(value, each));
    return own === undefined ? undefined : Reflect.get(value, own);
  };
  return path.reduce(step, root);
}

function childOf(node: Node | undefined, key: string | number): Node | undefined {
  if (node?.type === "array") return node.children?.[Number(key)];
  return node?.children?.find(({ children }) => folded(children?.[0]?.value) === folded(key))?.children?.[1];
}

function nodeAt(text: string, path: Path): Node | undefined {
  return path.reduce(childOf, parseTree(text));
}

/** Adds a member. A line that it makes too long is laid out afresh, from the outermost value that stood on it. */
function withMember(text: string, path: Path, holder: Node, value: unknown, key?: string): string {
  const longer = append(text, holder, value, key);
  let [outermost, depth] = [holder, path.length];
  for (let above = memberOf(holder).parent; above && isOnOneLine(text, above); above = memberOf(above).parent)
    [outermost, depth] = [above, depth - 1];
  const grown = nodeAt(longer, path.slice(0, depth));
  if (!grown || !isOnOneLine(text, outermost) || hasComments(longer, grown)) return longer;
  const column = grown.offset - longer.lastIndexOf("\n", grown.offset);
  const fits = isOnOneLine(longer, grown) && column + grown.length <= LINE_WIDTH;
  return fits ? longer : replace(longer, grown, [getNodeValue(grown)]);
}

/** Removes a member of a list or an object, and any object that this leaves empty. */
function without(text: string, path: Path): string {
  const node = nodeAt(text, path);
  const member = node && memberOf(node);
  const holder = member?.parent;
  if (!holder) return text;
  const empties = path.length > 1 && holder.type === "object" && holder.children?.length === 1;
  return empties ? without(text, path.slice(0, -1)) : remove(text, holder, (each) => each === member);
}

/** Undefined removes the value. Throws if something other than an object stands where a new key must go. */
export function withValue(text: string, path: Path, value: unknown): string {
  if (value === undefined) return without(text, path);
  const node = nodeAt(text, path);
  if (node) return replace(text, node, [value]);
  const [above, key] = [path.slice(0, -1), path.at(-1)];
  const holder = nodeAt(text, above);
  if (typeof key !== "string" || (holder && holder.type !== "object")) throw new TypeError("not an object");
  return holder ? withMember(text, above, holder, value, key) : withValue(text, above, { [key]: value });
}

/** Adds to the end of a list, or starts one. */
export function withItem(text: string, path: Path, item: unknown): string {
  const list = nodeAt(text, path);
  return list?.type === "array" ? withMember(text, path, list, item) : withValue(text, path, [item]);
}

/** Puts several items in the place of one. */
export function withItemsFor(text: string, path: Path, items: unknown[]): string {
  const node = nodeAt(text, path);
  return node ? replace(text, node, items) : text;
}

/** Removes those objects of a list that `goes` picks. */
export function withoutItems<Item>(text: string, path: Path, goes: (item: Item) => boolean): string {
  const list = nodeAt(text, path);
  if (list?.type !== "array") return text;
  return remove(text, list, (member) => member.type === "object" && goes(withKeysFolded(getNodeValue(member)) as Item));
}

export function pointerTo(path: Path): string {
  return path.map((key) => `/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
}

export interface PlacedMistake extends Mistake {
  /** From 0. */
  line: number;
  from: number;
  to: number;
}

/** Finds each mistake in the text: at its value, or else at the nearest one that holds it. */
export function placeMistakes(text: string, mistakes: Mistake[]): PlacedMistake[] {
  const syntaxErrors: ParseError[] = [];
  const root = mistakes.length > 0 ? parseTree(text, syntaxErrors) : undefined;
  return mistakes.map((mistake) => {
    let node = root;
    for (const escaped of mistake.pointer.split("/").slice(1)) {
      const key = escaped.replaceAll("~1", "/").replaceAll("~0", "~");
      const child = childOf(node, key);
      if (!child) break;
      node = child;
    }
    const { offset, length } = syntaxErrors[0] ?? node ?? { offset: 0, length: 0 };
    return { ...mistake, from: offset, to: offset + length, line: text.slice(0, offset).split("\n").length - 1 };
  });
}
