import type { Row } from "../../basics/row";
import type { Hierarchy } from "../../hierarchy/hierarchy";
import { BAND, MUTED } from "../style/colours";
import { FONT_SIZE, textWidth } from "../style/font";
import { captionOf } from "../style/names";
import { isNarrow, page } from "../style/page";
import { coloured, literal, shortened } from "../style/text";
import { boxesTrace, textTrace, type Point } from "../style/traces";
import { furtherParents, hiddenMark } from "./describe";
import type { Branch, Excerpt } from "./excerpt";

const [SHORTEST_NAME, LONGEST_NAME] = [50, 220];

/** Where an indented tree, which gives every node a row of its own, has its top node, and its steps across and down. */
export interface Grid extends Point {
  indent: number;
  rowHeight: number;
}

export function outlinePoints({ branches }: Excerpt, grid: Grid): (Point & { node: number })[] {
  return branches.map(({ node, level }, row) => ({
    node,
    x: grid.x + level * grid.indent,
    y: grid.y + row * grid.rowHeight,
  }));
}

/** An elbow from each node to its parent. */
export function outlineEdges(excerpt: Excerpt, grid: Grid): Point[][] {
  const points = outlinePoints(excerpt, grid);
  const pointOf = new Map<Branch | undefined, Point>(excerpt.branches.map((branch, row) => [branch, points[row]]));
  return excerpt.branches.flatMap(({ parent }, row) => {
    const [from, to] = [pointOf.get(parent), points[row]];
    return from ? [[from, { x: from.x, y: to.y }, to]] : [];
  });
}

/** The indented names, and where the longest ends. */
export function outlineNames(
  hierarchy: Hierarchy,
  excerpt: Excerpt,
  grid: Grid,
  isBold: (node: number) => boolean = () => false,
): { trace: Row; end: number } {
  const names = outlinePoints(excerpt, grid).map(({ node, x, y }, row) => {
    const branch = excerpt.branches[row];
    // On paper the names get under half the width, so further parents are named only if that is wide.
    const parents = isNarrow() ? "" : furtherParents(hierarchy, excerpt, branch);
    const mark = [hiddenMark(branch), page().isPaper ? shortened(parents, LONGEST_NAME / 2) : parents]
      .filter(Boolean)
      .join(" ");
    const room = page().isPaper ? Math.max(SHORTEST_NAME, 0.48 * page().width - x - textWidth(` ${mark}`)) : Infinity;
    const name = shortened(captionOf(hierarchy, node), Math.min(LONGEST_NAME, room), FONT_SIZE.label, isBold(node));
    const text =
      (isBold(node) ? `<b>${literal(name)}</b>` : literal(name)) + (mark && ` ${coloured(literal(mark), MUTED)}`);
    return { x, y, text, end: x + textWidth(`${name} ${mark}`, FONT_SIZE.label, isBold(node)) };
  });
  return { trace: textTrace(names), end: Math.max(...names.map(({ end }) => end)) };
}

/** Shades every other row, to lead the eye from a name across the figure. */
export function rowBands({ branches }: Excerpt, { y, rowHeight }: Grid, width: number): Row {
  const bands = branches.map((_, row) => ({ x: width / 2, y: y + row * rowHeight, width, hover: "" }));
  const shaded = bands.filter((_, row) => row % 2 === 0);
  return { ...boxesTrace(shaded, rowHeight, { color: BAND, cornerradius: 0, line: { width: 0 } }), hoverinfo: "skip" };
}
