import type { Row } from "../../../basics/row";
import { pixelAxes } from "../../style/axes";
import { GRID, inkOn, LINE, PAPER } from "../../style/colours";
import { FONT_SIZE, textWidth } from "../../style/font";
import { captionOf } from "../../style/names";
import { briefValue } from "../../style/node-measures";
import { isNarrow, page } from "../../style/page";
import { literal, shortened } from "../../style/text";
import type { Branch, Excerpt } from "../../tree/excerpt";
import type { MeasuredNodes } from "./measured-nodes";
import type { Overview } from "./overview";

const ROOT = "root";
/** Plotly's padding inside a tile. */
const PADDING = 10;

export interface Tiling {
  /** A tile's size, less that of its children. */
  ownSize: (branch: Branch) => number;
  /** The pixels along which a label runs. */
  length: (branch: Branch) => number;
  hasTwoLines: (branch: Branch) => boolean;
}

/** What Plotly's icicle and sunburst traces share: a tile for each node, beside its parent's. */
export function tilesTrace(measured: MeasuredNodes, { excerpt, fill }: Overview, tiling: Tiling): Row {
  const hasRoot = excerpt.tops.length > 1;
  const tiles = excerpt.branches.map((branch) => {
    const { node, parent } = branch;
    const twoLines = tiling.hasTwoLines(branch);
    // On a narrow page one line has room only for the name, and the colour must tell the value.
    const value = twoLines || !isNarrow() ? briefValue(measured.measure, measured.value(node)) : "";
    const room = tiling.length(branch) - PADDING - (twoLines ? 0 : textWidth(`${value}  `, FONT_SIZE.small));
    const name = shortened(captionOf(measured.hierarchy, node), room, FONT_SIZE.small);
    return {
      id: String(node),
      parent: parent ? String(parent.node) : hasRoot ? ROOT : "",
      label: [name, value].map(literal).join(twoLines ? "<br>" : "  "),
      size: tiling.ownSize(branch),
      fill: fill(node),
      hover: measured.hover(node),
    };
  });
  if (hasRoot) tiles.unshift({ id: ROOT, parent: "", label: "all", size: 0, fill: GRID, hover: "all nodes" });
  const each = <K extends keyof (typeof tiles)[number]>(key: K): (typeof tiles)[number][K][] =>
    tiles.map((tile) => tile[key]);
  return {
    ...{ ids: each("id"), parents: each("parent"), labels: each("label"), textinfo: "label" },
    ...{ values: each("size"), branchvalues: "remainder", sort: false, leaf: { opacity: 1 } },
    ...{ hovertext: each("hover"), hoverinfo: "text" },
    marker: {
      colors: each("fill"),
      line: { width: 1, color: each("fill").map((fill) => (fill === PAPER ? LINE : PAPER)) },
    },
    textfont: { size: FONT_SIZE.small, color: each("fill").map(inkOn) },
  };
}

/** A label that does not fit is hidden, not shrunk. The axes are only for the colour key. */
export function tilesLayout(width: number, height: number): Row {
  return { ...pixelAxes(width, height), uniformtext: { minsize: FONT_SIZE.small, mode: "hide" } };
}

/** Columns or rings, with the one that joins several top nodes. */
export function tileLevels({ branches, tops }: Excerpt): number {
  return Math.max(...branches.map(({ level }) => level)) + (tops.length > 1 ? 2 : 1);
}

export function tilesNote({ crossLinks }: Excerpt): string {
  const parents = crossLinks.length > 0 ? "A node with several parents stands beside the deepest. " : "";
  return page().isPaper ? parents.trim() : `${parents}Hover for whole names, and click to zoom.`;
}
