/** "1 row", "1,200 rows". */
export function counted(count: number, one: string, many: string = `${one}s`): string {
  return `${grouped(count)} ${count === 1 ? one : many}`;
}

/** 1200 as "1,200". Not `toLocaleString`, whose first call loads locale data for tens of milliseconds. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** 0.95 as "95%", and 0.8734 as "87.3%". A share very near 0 or 1 keeps the digits that show it. */
export function percent(share: number | null): string {
  if (share === null || Number.isNaN(share)) return "–";
  return `${Number((100 * share).toFixed(share < 0.001 || share > 0.999 ? 3 : 1))}%`;
}

/** For a user's text in a terminal, where a line break would split a row and an escape code would take control. */
export function oneLine(text: string): string {
  return text.replace(/\p{Cc}+/gu, " ");
}

/** "a, b, c and 4 more". */
export function listed(items: readonly string[], most: number = 8): string {
  const shown = items.slice(0, most).join(", ");
  return items.length > most ? `${shown} and ${grouped(items.length - most)} more` : shown;
}

/** A user's value as it appears in a message: text in quotes, and never long. */
export function quoted(value: unknown): string {
  if (typeof value === "string") {
    // A queue's address may be passed in the wrong place, and its password must not reach a notebook's output.
    const text = value.replace(/(rediss?:\/\/).*@/is, "$1***@");
    return JSON.stringify(text.length > 120 ? `${text.slice(0, 120)}…` : text);
  }
  if (Array.isArray(value)) return "an array";
  if (value instanceof Promise) return "a promise (is an `await` missing?)";
  if (typeof value === "function") return "a function";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** A newer hierlab may add a kind and keep the format. Read as one of ours, it would give wrong scores in silence. */
export function unknownKind(part: string, kind: unknown): Error {
  return new Error(`This version of hierlab has no ${part} of the kind ${quoted(kind)}. A newer version may have it.`);
}
