import type { Figure } from "../../figure";
import { compose } from "../../style/compose";
import { isNarrow, page } from "../../style/page";
import { leafCount, nodeLimit, type Branch } from "../../tree/excerpt";
import type { MeasuredNodes } from "./measured-nodes";
import { overviewOf } from "./overview";
import { tileLevels, tilesLayout, tilesNote, tilesTrace } from "./tiles";

const [LEAST_COLUMN, LEAST_ROW, TWO_LINES] = [100, 20, 34];

/** Every leaf has the same height: the nodes that fail are often the rare ones, and sized by rows they would vanish. */
export function asIcicle(measured: MeasuredNodes, limit: number | undefined): Figure {
  const overview = overviewOf(measured, nodeLimit(limit, measured.nodes.length, 120, 70, isNarrow() ? 24 : undefined));
  const { excerpt } = overview;
  const leaves = excerpt.tops.reduce((sum, top) => sum + leafCount(top), 0);
  const rowHeight = leaves <= 12 || (isNarrow() && leaves <= 22) ? TWO_LINES : LEAST_ROW;
  const [width, height] = [
    Math.max(page().width, page().isPaper ? 0 : LEAST_COLUMN * tileLevels(excerpt)),
    rowHeight * leaves,
  ];
  const tiles = tilesTrace(measured, overview, {
    ownSize: ({ children }: Branch) => (children.length === 0 ? 1 : 0),
    length: () => width / tileLevels(excerpt),
    hasTwoLines: (branch) => leafCount(branch) * rowHeight >= TWO_LINES,
  });
  return compose({
    ...overview,
    notes: ["Height counts leaves, not rows.", ...overview.notes, tilesNote(excerpt)],
    width,
    height,
    data: [{ ...tiles, type: "icicle", textposition: "middle left", pathbar: { visible: false } }],
    layout: tilesLayout(width, height),
  });
}
