// Scenario text as people like to read it, and downloads.

export const LINE_WIDTH = 100;

function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  return `{${membersOf(value)
    .map(([label, member]) => label + inline(member))
    .join(", ")}}`;
}

function membersOf(value: object): [label: string, member: unknown][] {
  const given = Object.entries(value).filter(([, member]) => member !== undefined);
  return given.map(([key, member]) => [Array.isArray(value) ? "" : `${JSON.stringify(key)}: `, member]);
}

/** JSON with whatever is short on one line, but a map's rows each on their own. `label` stands before it. */
export function pretty(value: unknown, indent = "", label = ""): string {
  const short = inline(value);
  if (typeof value !== "object" || value === null) return short;
  const line = indent + label + short;
  if (!line.includes('"rows": [') && line.length <= LINE_WIDTH) return short;
  const inner = `${indent}  `;
  const lines = membersOf(value).map(([key, member]) => inner + key + pretty(member, inner, key));
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  return `${open}\n${lines.join(",\n")}\n${indent}${close}`;
}

/** A title as the name of a file, in any script. */
export function fileName(title: string, extension: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["dungeon"];
  return `${[...words.join("-")].slice(0, 48).join("")}.${extension}`;
}

export function download(name: string, contents: Blob | string): void {
  const href = URL.createObjectURL(new Blob([contents]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
