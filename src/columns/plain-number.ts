export type DecimalMark = "." | ",";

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
