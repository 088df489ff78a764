export type DecimalMark = "." | ",";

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

/** A double holds this many digits exactly. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

/** Digits with perhaps a minus, a mark and an exponent, which nearly every cell is. Any other may give NaN. */
export function parsePlain(text: string, mark: DecimalMark, start: number = 0, end: number = text.length): number {
  const markCode = mark.charCodeAt(0);
  const first = text[start] === "-" ? start + 1 : start;
  if (end - first > EXACT_DIGITS) return parseLong(text.slice(start, end), mark);
  let whole = 0;
  let markAt = end;
  for (let i = first; i < end; i++) {
    const code = text.charCodeAt(i);
    if (code >= 48 && code <= 57) whole = whole * 10 + (code - 48);
    else if (code === markCode && markAt === end && i + 1 < end) markAt = i;
    else return text[i] === "e" || text[i] === "E" ? parseLong(text.slice(start, end), mark) : NaN;
  }
  if (first === end) return NaN;
  // Both are exact, so the quotient is rounded just as `Number` would round.
  return (first > start ? -whole : whole) / POWERS_OF_TEN[Math.max(0, end - markAt - 1)];
}

function parseLong(text: string, mark: DecimalMark): number {
  // `Number` would also take "0x1F", "Infinity" and spaces alone.
  const code = text.charCodeAt(0);
  if (code < 44 || code > 57 || (code === 48 && text[1] > "9") || text[1] === "I") return NaN;
  return mark === "." ? Number(text) : text.includes(".") ? NaN : Number(text.replace(",", "."));
}
