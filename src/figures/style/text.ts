import { isolated } from "../../basics/direction";
import { grouped } from "../../basics/wording";
import { wrapWords } from "../../tables/text";
import { FONT_SIZE, textWidth } from "./font";
import { literal } from "./literal";

export { literal };

/** No figure has room for more of one name, and measuring a longer one would be slow. */
const MOST_CHARACTERS = 300;
const HOVER_WIDTH = 420;

/** Cut in the middle to fit `width` pixels, since ids and long names most often differ at their ends. */
export function shortened(text: string, width: number, size: number = FONT_SIZE.label, bold: boolean = false): string {
  if (text.length <= MOST_CHARACTERS && textWidth(text, size, bold) <= width) return text;
  const characters = [...text];
  const keeping = (count: number): string =>
    `${characters.slice(0, Math.ceil(count / 2)).join("")}…${characters.slice(characters.length - Math.floor(count / 2)).join("")}`;
  let [fits, tooMany] = [1, Math.min(characters.length, MOST_CHARACTERS)];
  while (tooMany - fits > 1) {
    const count = (fits + tooMany) >> 1;
    if (textWidth(keeping(count), size, bold) <= width) fits = count;
    else tooMany = count;
  }
  return keeping(fits);
}

/** Broken between words into lines of at most `width` pixels. */
export function wrapped(text: string, width: number, size: number = FONT_SIZE.body): string[] {
  return wrapWords(text, (line) => textWidth(line, size) <= width).map((line) => shortened(line, width, size));
}

/** A name as it stands in a title or a note. */
export function mentioned(name: string): string {
  return isolated(shortened(name, 360));
}

/** A hover label: a bold heading over plain lines, all of which may hold users' text. */
export function hoverText(heading: string, ...lines: string[]): string {
  const block = (text: string): string =>
    (text.length > 60 ? wrapped(text, HOVER_WIDTH).slice(0, 8) : [text]).map(literal).join("<br>");
  return [`<b>${block(heading)}</b>`, ...lines.filter((line) => line !== "").map(block)].join("<br>");
}

export function coloured(markup: string, colour: string): string {
  return `<span style="color:${colour}">${markup}</span>`;
}

/** A measure to three places; a count in full; an undefined value in words. */
export function numberText(value: number | null): string {
  if (value === null) return "undefined";
  return Number.isInteger(value) ? grouped(value) : Math.abs(value) < 0.001 ? value.toPrecision(2) : value.toFixed(3);
}

/** For tight places. Only an exact 0 or 1 reads as one, so that rounding never makes a node look perfect. */
export function briefNumber(value: number | null, places: number = 2): string {
  if (value === null) return "–";
  if (value >= 999_500) return `${Math.round(value / 1e6)}M`;
  if (value >= 1000) return `${value < 9950 ? (value / 1000).toFixed(1) : Math.round(value / 1000)}k`;
  if (Number.isInteger(value)) return String(value);
  if (Math.abs(value) > 1) return value.toPrecision(3);
  const bare = (share: number): string => share.toFixed(places).replace("0.", ".");
  const [rounded, least] = [Number(value.toFixed(places)), 10 ** -places];
  return rounded === 0 && value > 0 ? `<${bare(least)}` : rounded === 1 ? `>${bare(1 - least)}` : bare(value);
}
