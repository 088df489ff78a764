import type { Row } from "../../../basics/row";
import { grouped } from "../../../basics/wording";
import type { Hierarchy } from "../../../hierarchy/hierarchy";
import { INK, MUTED } from "../../style/colours";
import { FONT_SIZE } from "../../style/font";
import { linesTrace, markersTrace, textTrace } from "../../style/traces";
import { furtherParentsNote, hiddenMarkNote } from "../../tree/describe";
import type { Excerpt } from "../../tree/excerpt";
import { outlineEdges, outlineNames, outlinePoints, rowBands } from "../../tree/outline";
import { panelHeading } from "./heading";
import { ROLES, type Drawing, type Panel, type Role } from "./panel";

const [ROW_HEIGHT, HEADING, PANEL_WIDTH] = [15, 56, 88];

/** An indented tree in every panel. Their rows line up, so the names are written once, at the left. */
export function tallTrees(hierarchy: Hierarchy, excerpt: Excerpt, node: number, panels: Panel[]): Drawing {
  const deepest = Math.max(1, ...excerpt.branches.map(({ level }) => level));
  const grid = { x: 4, y: HEADING, indent: Math.min(10, 100 / deepest), rowHeight: ROW_HEIGHT };
  const names = outlineNames(hierarchy, excerpt, grid, (other) => other === node);
  const left = names.end + 16;
  const width = left + panels.length * PANEL_WIDTH;

  const trees = panels.flatMap((panel, i): Row[] => {
    const x = left + i * PANEL_WIDTH;
    const own = { ...grid, x: x + 5, indent: Math.min(12, (PANEL_WIDTH - 28) / deepest) };
    const points = outlinePoints(excerpt, own).map((point) => ({ ...point, hover: panel.hover(point.node) }));
    const looks = points.map((point) => ROLES[panel.roles[point.node]]);
    const count = (role: Role): string => grouped(panel.roles.filter((other) => other === role).length);
    const counts = { x, y: HEADING - 18, text: `+${count("positive")}  −${count("negative")}`, colour: MUTED };
    return [
      panelHeading(panel.name, { x, y: HEADING - 33 }, PANEL_WIDTH - 8),
      textTrace([counts], "start", FONT_SIZE.small),
      linesTrace(outlineEdges(excerpt, own)),
      markersTrace(points, {
        size: points.map((point) => (point.node === node ? 11 : 8)),
        opacity: 1,
        color: looks.map(({ fill }) => fill),
        symbol: looks.map(({ symbol }) => symbol),
        line: {
          color: points.map((point, row) => (point.node === node ? INK : looks[row].outline)),
          width: points.map((point) => (point.node === node ? 2 : 1)),
        },
      }),
    ];
  });
  return {
    data: [rowBands(excerpt, grid, width), names.trace, ...trees],
    width,
    height: HEADING + excerpt.branches.length * ROW_HEIGHT,
    notes: ["The counts are of classes in the whole hierarchy.", hiddenMarkNote(excerpt), furtherParentsNote(excerpt)],
  };
}
