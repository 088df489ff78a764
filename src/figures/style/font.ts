import type { SKRSContext2D } from "@napi-rs/canvas";

/** The first is bundled, and sets all measurements. A browser that lacks it takes another of much the same width. */
export const FONT_FAMILY = "DejaVu Sans Condensed, Helvetica, Arial, sans-serif";
export const FONT_FILES = [
  "dejavu-fonts-ttf/ttf/DejaVuSansCondensed.ttf",
  "dejavu-fonts-ttf/ttf/DejaVuSansCondensed-Bold.ttf",
];
export const FONT_SIZE = { title: 16, body: 12, label: 11, small: 10 };

/** The bundled font lacks these, and the fonts that have them set them about one em wide. */
const FULL_WIDTH = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}]/gu;

let ruler: SKRSContext2D | undefined;

/** In whole pixels. */
export function textWidth(text: string, size: number = FONT_SIZE.label, bold: boolean = false): number {
  ruler ??= makeRuler();
  // Measured large, since small text is hinted differently from one system to the next.
  ruler.font = `100px ${bold ? "hierlab-bold" : "hierlab"}`;
  const wide = text.match(FULL_WIDTH)?.length ?? 0;
  const rest = text
    .replace(FULL_WIDTH, "")
    .replace(/\p{Cc}/gu, " ")
    .replace(/[\u2066-\u2069]/g, "");
  return Math.ceil(size * (wide + ruler.measureText(rest).width / 100));
}

function makeRuler(): SKRSContext2D {
  const { createCanvas, GlobalFonts }: typeof import("@napi-rs/canvas") = require("@napi-rs/canvas");
  GlobalFonts.registerFromPath(require.resolve(FONT_FILES[0]), "hierlab");
  GlobalFonts.registerFromPath(require.resolve(FONT_FILES[1]), "hierlab-bold");
  return createCanvas(1, 1).getContext("2d");
}
