import type { Row } from "../../../basics/row";
import { BLUE, LINE, ORANGE, PAPER } from "../../style/colours";
import { FONT_SIZE, textWidth } from "../../style/font";
import { literal, shortened } from "../../style/text";
import { textTrace, type Point } from "../../style/traces";

const LINE_HEIGHT = 13;

export type Role = "positive" | "negative" | "unused";

export const ROLES: Record<Role, { fill: string; outline: string; symbol: string }> = {
  positive: { fill: BLUE, outline: BLUE, symbol: "circle" },
  negative: { fill: ORANGE, outline: ORANGE, symbol: "square" },
  unused: { fill: PAPER, outline: LINE, symbol: "circle" },
};

/** What one policy does for one node. */
export interface Panel {
  name: string;
  /** Its positive and negative sets, in the survey's notation. */
  formulas: [string, string];
  /** The role of every class in the hierarchy. */
  roles: Role[];
  hover: (node: number) => string;
}

/** Panels, laid out in pixels. */
export interface Drawing {
  data: Row[];
  annotations?: Row[];
  width: number;
  height: number;
  notes: string[];
}

/** A policy's name over a narrow panel. A long one breaks after its first hyphen or space, and grows upwards. */
export function panelHeading(name: string, { x, y }: Point, width: number): Row {
  const cut = textWidth(name, FONT_SIZE.label, true) > width ? name.search(/[- ]/) + 1 : 0;
  const lines = [name.slice(cut), name.slice(0, cut)].filter((line) => line !== "");
  const bold = (line: string): string => `<b>${literal(shortened(line, width, FONT_SIZE.label, true))}</b>`;
  return textTrace(lines.map((line, i) => ({ x, y: y - i * LINE_HEIGHT, text: bold(line) })));
}
