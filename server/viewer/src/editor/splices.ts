// The three changes to JSON text: replace a value, add a member, remove some. None of them drops a comment, as
// jsonc-parser's own `modify` does.

import { createScanner, type Node } from "jsonc-parser";
import { pretty } from "../ui/files";

type Span = { offset: number; length: number };

function endOf({ offset, length }: Span): number {
  return offset + length;
}

function splice(text: string, from: number, to: number, content: string): string {
  return text.slice(0, from) + content.replace(/\r?\n/g, text.includes("\r\n") ? "\r\n" : "\n") + text.slice(to);
}

function lineUpTo(text: string, offset: number): string {
  return text.slice(text.lastIndexOf("\n", offset) + 1, offset);
}

function indentOf(text: string, node: Span): string {
  const line = lineUpTo(text, node.offset);
  return line.slice(0, line.length - line.trimStart().length);
}

function commentsIn(text: string, node: Span): string[] {
  const source = text.slice(node.offset, endOf(node));
  const scanner = createScanner(source);
  const comments: string[] = [];
  while (scanner.getPosition() < source.length) {
    scanner.scan();
    const token = source.slice(scanner.getTokenOffset(), scanner.getPosition());
    if (token.startsWith("/")) comments.push(token);
  }
  return comments;
}

/** The comments inside a node, each ending its line, to stand where `member` begins. */
function rescuedComments(text: string, node: Span, member = node): string {
  const indent = indentOf(text, member);
  return commentsIn(text, node)
    .map((comment) => `${comment}\n${indent}`)
    .join("");
}

/** An object's value stands in a property, with its key; a list's stands alone. */
export function memberOf(node: Node): Node {
  return node.parent?.type === "property" ? node.parent : node;
}

export function hasComments(text: string, node: Span): boolean {
  return commentsIn(text, node).length > 0;
}

export function isOnOneLine(text: string, node: Span): boolean {
  return !text.slice(node.offset, endOf(node)).includes("\n");
}

/** An item of a list may be replaced by several. Comments inside the old value move in front of it. */
export function replace(text: string, node: Node, values: unknown[]): string {
  const member = memberOf(node);
  const [key, indent] = [text.slice(member.offset, node.offset), indentOf(text, node)];
  const laidOut = values.map((value) => pretty(value, indent, key)).join(`,\n${indent}`);
  return splice(text, member.offset, endOf(node), rescuedComments(text, node, member) + key + laidOut);
}

/** Adds to the end of a list, or of an object if there is a `key`. */
export function append(text: string, holder: Node, value: unknown, key?: string): string {
  const members = holder.children ?? [];
  const last = members.at(-1);
  const outer = indentOf(text, holder);
  const inner = last && lineUpTo(text, last.offset).trim() === "" ? indentOf(text, last) : `${outer}  `;
  const label = key === undefined ? "" : `${JSON.stringify(key)}: `;
  const added = label + pretty(value, inner, label);
  const [start, end] = [holder.offset + 1, endOf(holder) - 1];
  const inside = text.slice(start, end);
  if (inside.includes("\n") || hasComments(text, holder)) {
    // After any comment that follows the last member, which is about that one.
    const at = start + inside.trimEnd().length;
    const longer = splice(text, at, at, `\n${inner}${added}`);
    return last ? splice(longer, endOf(last), endOf(last), ",") : longer;
  }
  const all = [...members.map((member) => text.slice(member.offset, endOf(member))), added];
  return splice(text, start, end, all.join(", "));
}

/** Null if no comma follows the member. */
function withoutCommaAfter(text: string, member: Span): string | null {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(member));
  scanner.scan();
  const at = scanner.getTokenOffset();
  return text[at] === "," ? splice(text, at, at + 1, "") : null;
}

/** Of the gaps on a member's two sides one is left: one that ends a line if there is any, or else none at a bracket. */
function cut(text: string, member: Span): string {
  const from = text.slice(0, member.offset).trimEnd().length;
  const to = text.length - text.slice(endOf(member)).trimStart().length;
  const [before, after] = [text.slice(from, member.offset), text.slice(endOf(member), to)];
  const comments = rescuedComments(text, member);
  if (comments) return splice(text, member.offset, to, after.includes("\n") ? comments.trimEnd() + after : comments);
  const lineEnd = [after, before].find((gap) => gap.includes("\n"));
  return splice(text, from, to, lineEnd ?? (before && after));
}

type Going = { run: Span; previous: Node | undefined };

/** Neighbours that go are cut as one, since each cut copies the text. */
function runsThatGo(members: Node[], goes: (member: Node) => boolean): Going[] {
  const gone = members.map(goes);
  const runs: Going[] = [];
  members.forEach((member, index) => {
    if (!gone[index]) return;
    const open = gone[index - 1] ? runs.at(-1)?.run : undefined;
    if (open) open.length = endOf(member) - open.offset;
    else runs.push({ run: { offset: member.offset, length: member.length }, previous: members[index - 1] });
  });
  return runs;
}

/** Comments in and round the members that go are left where they were. */
export function remove(text: string, holder: Node, goes: (member: Node) => boolean): string {
  // From the end, so that the places of the members still to come stay true.
  return runsThatGo(holder.children ?? [], goes).reduceRight((rest, { run, previous }) => {
    const withoutComma = withoutCommaAfter(rest, run);
    if (withoutComma !== null) return cut(withoutComma, run);
    const shorter = cut(rest, run);
    return (previous && withoutCommaAfter(shorter, previous)) ?? shorter;
  }, text);
}
