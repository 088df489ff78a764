import { parsePlain, type DecimalMark } from "./plain-number";

export type { DecimalMark };

const SPELLINGS: Record<DecimalMark, RegExp> = {
  ".": /^(?:(?:\d+|[1-9]\d{0,2}([,\s'’])(?:\d{2,3}\1)*\d{3})(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i,
  ",": /^(?:(?:\d+|[1-9]\d{0,2}([.\s'’])(?:\d{3}\1)*\d{3})(?:,\d+)?|,\d+)(?:e[+-]?\d+)?$/i,
};
const DRESSED = /^([+−-]?)(?:\p{Sc}\s?([−-]?))?([\d.,].*?)\s?(%|\p{Sc})?$/u;
const MISSING = /^(?:|n\/?a|n\.a\.|-?nan|null|none|nil|missing|undefined|<na>|\\n|[?.–—]|-+|#[a-z/0]+[!?]?)$/i;
const LONGEST_NUMBER = 400;

/** The value of trimmed text such as "-1.5e3", "1,234.5", "(12)", "$5" or "12%". NaN if it is no number. */
export function parseNumber(text: string, mark: DecimalMark): number {
  const plain = parsePlain(text, mark);
  if (!Number.isNaN(plain) || text.length > LONGEST_NUMBER) return plain;
  const inBrackets = text.startsWith("(") && text.endsWith(")");
  const [, sign, laterSign, digits, unit] = DRESSED.exec(inBrackets ? text.slice(1, -1) : text) ?? [];
  if (digits === undefined || !SPELLINGS[mark].test(digits)) return NaN;
  const size = Number(digits.replace(mark === "." ? /[,\s'’]/g : /[.\s'’]/g, "").replace(",", "."));
  const isNegative = inBrackets || /[−-]/.test(sign + (laterSign ?? ""));
  return (isNegative ? -size : size) / (unit === "%" ? 100 : 1);
}

export function isNumberText(text: string): boolean {
  return !Number.isNaN(parseNumber(text, ".")) || !Number.isNaN(parseNumber(text, ","));
}

/** How R, pandas, databases, spreadsheets and people write a missing number. */
export function isMissingNumber(text: string): boolean {
  return MISSING.test(text);
}

export function otherMark(mark: DecimalMark): DecimalMark {
  return mark === "." ? "," : ".";
}
