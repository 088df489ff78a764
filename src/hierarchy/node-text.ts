import { quoted } from "../basics/wording";

/** A node's id, or a name that only one node has. An id wins over a name. A number means its decimal text. */
export type NodeRef = string | number;

/** The one spelling of an id or a name: trimmed, with plain spaces for no-break ones, and in Unicode's composed form. */
export function nodeText(value: NodeRef): string {
  if (typeof value === "string") {
    const text = value.trim();
    return isAscii(text) ? text : text.replace(/[\u00a0\u202f]/g, " ").normalize("NFC");
  }
  if (Number.isFinite(value)) return String(value);
  throw new Error(`A node is given as text or a number, but this one is ${quoted(value)}.`);
}

export function isBlank(value: unknown): boolean {
  return value == null || Number.isNaN(value) || (typeof value === "string" && value.trim() === "");
}

/** Such text needs no normalising, which is slow. */
export function isAscii(text: string): boolean {
  return !/[^ -~]/.test(text);
}
