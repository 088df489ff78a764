import { counted } from "../../../basics/wording";
import type { Figure } from "../../figure";
import { compose } from "../../style/compose";
import { isNarrow, leastWidth, page } from "../../style/page";
import { nodeLimit, subtree, type Branch, type Excerpt } from "../../tree/excerpt";
import type { MeasuredNodes } from "./measured-nodes";
import { overviewOf } from "./overview";
import { tileLevels, tilesLayout, tilesNote, tilesTrace, type Tiling } from "./tiles";

/** With more rings than this, the centre included, none is wide enough for a name. */
const [MOST_RINGS, MOST_NARROW_RINGS] = [5, 3];
const TWO_LINES = 34;

export function asSunburst(measured: MeasuredNodes, limit: number | undefined): Figure {
  const overview = overviewOf(measured, nodeLimit(limit, measured.nodes.length, 200, 80));
  const { excerpt } = overview;
  const { ownSize, note } = angles(measured, excerpt);
  const rings = Math.min(isNarrow() ? MOST_NARROW_RINGS : MOST_RINGS, tileLevels(excerpt));
  const diameter = rings > 3 || excerpt.branches.length > 30 ? page().width : leastWidth();
  const ring = diameter / 2 / rings;
  const sizeOf = (branches: readonly Branch[]): number => branches.reduce((sum, branch) => sum + ownSize(branch), 0);
  const whole = sizeOf(excerpt.branches);
  const ringOf = ({ level }: Branch): number => level + (excerpt.tops.length > 1 ? 1 : 0);
  const innerArc = (branch: Branch): number => (2 * Math.PI * ring * ringOf(branch) * sizeOf(subtree(branch))) / whole;
  const tiles = tilesTrace(measured, overview, {
    ownSize,
    length: (branch) => (ringOf(branch) === 0 ? 1.7 * ring : ring),
    hasTwoLines: (branch) => ringOf(branch) === 0 || innerArc(branch) >= TWO_LINES,
  });
  const deeper = excerpt.branches.filter((branch) => ringOf(branch) >= rings).length;
  return compose({
    ...overview,
    notes: [
      note,
      ...overview.notes,
      deeper > 0
        ? `Beyond the outer ring: ${counted(deeper, "node")}, which ${page().isPaper ? "" : "zooming or "}“under” will show.`
        : "",
      tilesNote(excerpt),
    ],
    width: diameter,
    height: diameter,
    data: [{ ...tiles, type: "sunburst", maxdepth: rings, insidetextorientation: "radial" }],
    layout: tilesLayout(diameter, diameter),
  });
}

/** Angles can stand for rows only where no row lies under two siblings. */
function angles(measured: MeasuredNodes, { branches }: Excerpt): Pick<Tiling, "ownSize"> & { note: string } {
  const ownRows = ({ node, children }: Branch): number =>
    children.reduce((rest, child) => rest - measured.support(child.node), measured.support(node));
  const empty = branches.filter(({ node }) => measured.support(node) === 0).length;
  if (empty < branches.length && branches.every((branch) => ownRows(branch) >= 0)) {
    const hidden = empty > 0 ? `, which hides ${counted(empty, "node")} with none` : "";
    return { ownSize: ownRows, note: `Angles count true rows${hidden}.` };
  }
  const note = "Angles count leaves, since the rows here do not divide among a node's children.";
  return { ownSize: ({ children }) => (children.length === 0 ? 1 : 0), note };
}
