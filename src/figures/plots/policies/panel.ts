import type { Row } from "../../../basics/row";
import { BLUE, LINE, ORANGE, PAPER } from "../../style/colours";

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
  /** Of every class in the hierarchy. */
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
