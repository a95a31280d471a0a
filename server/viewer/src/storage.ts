// What the browser remembers for this server. Where storage is off or full, it lasts until the page is closed.

const unsaved = new Map<string, string | undefined>();

function keyOf(name: string): string {
  return `undercroft ${location.pathname} ${name}`;
}

export function recall(name: string): string | undefined {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return localStorage.getItem(keyOf(name)) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Undefined forgets it. Returns whether it will outlast the page. */
export function remember(name: string, value: string | undefined): boolean {
  try {
    if (value === undefined) localStorage.removeItem(keyOf(name));
    else localStorage.setItem(keyOf(name), value);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
  return !unsaved.has(name);
}

/** The rest of each remembered name that begins with `prefix`. */
export function namesAfter(prefix: string): string[] {
  const start = keyOf(prefix);
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(start) ? [key.slice(start.length)] : []));
  } catch {
    return [];
  }
}
