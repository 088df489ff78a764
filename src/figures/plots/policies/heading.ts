import type { Row } from "../../../basics/row";
import { FONT_SIZE, textWidth } from "../../style/font";
import { literal, shortened } from "../../style/text";
import { textTrace, type Point } from "../../style/traces";

const LINE_HEIGHT = 13;

/** A policy's name over a narrow panel. A long one breaks after its first hyphen or space, and grows upwards. */
export function panelHeading(name: string, { x, y }: Point, width: number): Row {
  const cut = textWidth(name, FONT_SIZE.label, true) > width ? name.search(/[- ]/) + 1 : 0;
  const lines = [name.slice(cut), name.slice(0, cut)].filter((line) => line !== "");
  const bold = (line: string): string => `<b>${literal(shortened(line, width, FONT_SIZE.label, true))}</b>`;
  return textTrace(lines.map((line, i) => ({ x, y: y - i * LINE_HEIGHT, text: bold(line) })));
}
