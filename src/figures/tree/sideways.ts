import type { Row } from "../../basics/row";
import type { Hierarchy } from "../../hierarchy/hierarchy";
import { pixelAxes } from "../style/axes";
import { MUTED } from "../style/colours";
import { textWidth } from "../style/font";
import { captionOf } from "../style/names";
import { leastWidth, page } from "../style/page";
import { coloured, literal, shortened } from "../style/text";
import { levelLine, linesTrace, textTrace, type Point } from "../style/traces";
import { furtherParents, furtherParentsNote, hiddenMark, hiddenMarkNote } from "./describe";
import { leafCount, slotsOf, subtree, type Branch, type Excerpt } from "./excerpt";
import { outlineEdges, outlinePoints } from "./outline";

/** The length of the line on either side of a fork, and the space around a name. */
const [TWIG, GAP, COLUMN_GAP] = [7, 4, 28];
/** On the screen a deep tree may outgrow the page by this much before its names are cut short. */
const OVERHANG = 1.3;
/** The most that the deepest level of an indented tree is indented, and the height of its rows. */
const [INDENT_ROOM, INDENTED_ROW] = [120, 17];

const NAME_WIDTHS = [280, 200, 150, 120, 100, 80, 64, 50];
/** A forest of more rows than this flows into columns, if they fit. */
const ROWS_BEFORE_COLUMNS = 36;

export interface SidewaysOptions {
  /** The room to leave for the mark that the caller draws at each node. */
  markWidth: number;
  /** Faint text after a name. */
  suffix?: (branch: Branch) => string;
}

export interface SidewaysTree {
  /** The centre of each node's mark. */
  points: (Point & { node: number })[];
  /** The edges and the names. */
  data: Row[];
  layout: Row;
  width: number;
  height: number;
  notes: string[];
}

interface Place extends Point {
  /** Where the node's label ends. */
  end: number;
  label: string;
}

/** A tree that grows to the right, with a row for each leaf, so that every name is level and none overlaps another. */
export function sidewaysTree(hierarchy: Hierarchy, excerpt: Excerpt, options: SidewaysOptions): SidewaysTree {
  const rows = excerpt.tops.reduce((sum, top) => sum + leafCount(top), 0);
  const rowHeight = rows <= 24 && !page().isPaper ? 26 : 17;
  const places = placeAcross(hierarchy, excerpt, options);
  if (!places) return indentedTree(hierarchy, excerpt, options);
  const at = (branch: Branch): Place => places.get(branch) as Place;

  const columns = intoColumns(excerpt.tops, rows, Math.floor(page().width / (rightEdge(places.values()) + COLUMN_GAP)));
  const lines: Point[][] = [];
  let left = 0;
  for (const tops of columns) {
    for (const [branch, slot] of slotsOf(tops, 0.5)) {
      const { x, end, label } = at(branch);
      places.set(branch, { x: x + left, y: (slot + 0.5) * rowHeight, end: end + left, label });
    }
    if (excerpt.tops.length > 1) lines.push(...fork(tops.map(at)));
    left = rightEdge(tops.flatMap(subtree).map(at)) + COLUMN_GAP;
  }
  for (const branch of excerpt.branches.filter(({ children }) => children.length > 0)) {
    const { end, y } = at(branch);
    const children = branch.children.map(at);
    lines.push(levelLine(end + GAP, children[0].x - TWIG, y), ...fork(children));
  }

  const placed = excerpt.branches.map((branch) => ({ node: branch.node, ...at(branch) }));
  const names = placed.map(({ x, y, label }) => ({ x: x + options.markWidth + GAP, y, text: label }));
  const width = Math.max(rightEdge(placed), leastWidth());
  const height = Math.max(...placed.map(({ y }) => y)) + rowHeight / 2;
  return {
    points: placed.map(({ node, x, y }) => ({ node, x: x + options.markWidth / 2, y })),
    data: [linesTrace(lines), textTrace(names)],
    layout: { ...pixelAxes(width, height), barmode: "overlay" },
    width,
    height,
    notes: [hiddenMarkNote(excerpt), furtherParentsNote(excerpt)],
  };
}

/** Levels line up if that fits the page. Otherwise children follow their parent closely, and then names are cut. On paper it gives up before that. */
function placeAcross(hierarchy: Hierarchy, excerpt: Excerpt, options: SidewaysOptions): Map<Branch, Place> | undefined {
  const attempt = (nameWidth: number, aligned: boolean): Map<Branch, Place> => {
    const places = new Map<Branch, Place>();
    const levelEnds: number[] = [];
    for (const branch of excerpt.branches.toSorted((a, b) => a.level - b.level)) {
      const { node, parent, level, children } = branch;

      const suffix = suffixOf(hierarchy, excerpt, branch, options);
      const after = parent && (aligned ? levelEnds[level - 1] : places.get(parent)?.end);
      const x = after === undefined ? TWIG + 1 : after + GAP + 2 * TWIG;
      // Nothing follows a leaf, so its name may run to the edge of the page.
      const toEdge = page().width - x - options.markWidth - 2 * GAP - textWidth(` ${suffix}`);
      const name = shortened(
        captionOf(hierarchy, node),
        children.length > 0 ? nameWidth : Math.max(toEdge, nameWidth >= 150 ? 320 : 160),
      );
      const end = x + options.markWidth + GAP + textWidth(suffix ? `${name} ${suffix}` : name);
      if (children.length > 0) levelEnds[level] = Math.max(levelEnds[level] ?? 0, end);
      places.set(branch, { x, y: 0, end, label: labelOf(name, suffix) });
    }
    return places;
  };
  let places = attempt(NAME_WIDTHS[0], true);
  if (rightEdge(places.values()) <= page().width) return places;
  for (const nameWidth of NAME_WIDTHS) {
    places = attempt(nameWidth, false);
    if (rightEdge(places.values()) <= (nameWidth > 120 ? 1 : OVERHANG) * page().width) break;
    if (page().isPaper) return undefined;
  }
  return places;
}

/** A row for each node, which needs the least width. */
function indentedTree(hierarchy: Hierarchy, excerpt: Excerpt, options: SidewaysOptions): SidewaysTree {
  const { markWidth } = options;
  const indent = Math.min(markWidth / 2 + TWIG, INDENT_ROOM / Math.max(...excerpt.branches.map(({ level }) => level)));
  const grid = { x: markWidth / 2 + 1, y: INDENTED_ROW / 2, indent, rowHeight: INDENTED_ROW };
  const points = outlinePoints(excerpt, grid);
  const [width, height] = [page().width, points.length * INDENTED_ROW];
  const names = points.map(({ node, x, y }, row) => {
    const start = x + markWidth / 2 + GAP;
    const suffix = suffixOf(hierarchy, excerpt, excerpt.branches[row], options, (width - start) / 2.5);
    return {
      x: start,
      y,
      text: labelOf(shortened(captionOf(hierarchy, node), width - start - textWidth(` ${suffix}`)), suffix),
    };
  });
  return {
    points,
    data: [{ ...linesTrace(outlineEdges(excerpt, grid)), zorder: -1 }, textTrace(names)],
    layout: { ...pixelAxes(width, height), barmode: "overlay" },
    width,
    height,
    notes: [hiddenMarkNote(excerpt), furtherParentsNote(excerpt)],
  };
}

function suffixOf(
  hierarchy: Hierarchy,
  excerpt: Excerpt,
  branch: Branch,
  { suffix }: SidewaysOptions,
  forParents?: number,
): string {
  const parents = furtherParents(hierarchy, excerpt, branch);
  return [hiddenMark(branch), suffix?.(branch), forParents ? shortened(parents, forParents) : parents]
    .filter(Boolean)
    .join(" ");
}

function labelOf(name: string, suffix: string): string {
  return literal(name) + (suffix && ` ${coloured(literal(suffix), MUTED)}`);
}

/** Deals whole top-level subtrees, in order, into columns of about equal height. */
function intoColumns(tops: readonly Branch[], rows: number, most: number): Branch[][] {
  const count = Math.max(1, Math.min(most, Math.ceil(rows / ROWS_BEFORE_COLUMNS)));
  const columns: Branch[][] = Array.from({ length: count }, () => []);
  let before = 0;
  for (const top of tops) {
    columns[Math.floor(((before + leafCount(top) / 2) / rows) * count)].push(top);
    before += leafCount(top);
  }
  return columns.filter((column) => column.length > 0);
}

/** A rail beside some siblings, with a twig to each. */
function fork(siblings: readonly Point[]): Point[][] {
  const twigs = siblings.map(({ x, y }) => levelLine(x - TWIG, x, y));
  return [[twigs[0][0], twigs[twigs.length - 1][0]], ...twigs];
}

function rightEdge(places: Iterable<Place>): number {
  return Math.max(...Array.from(places, ({ end }) => end));
}
