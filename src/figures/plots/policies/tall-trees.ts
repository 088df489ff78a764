import type { Row } from "../../../basics/row";
import { grouped } from "../../../basics/wording";
import type { Hierarchy } from "../../../hierarchy/hierarchy";
import { INK, MUTED } from "../../style/colours";
import { FONT_SIZE } from "../../style/font";
import { page } from "../../style/page";
import { literal, shortened } from "../../style/text";
import { linesTrace, markersTrace, textTrace } from "../../style/traces";
import { furtherParentsNote, hiddenMarkNote } from "../../tree/describe";
import type { Excerpt } from "../../tree/excerpt";
import { outlineEdges, outlineNames, outlinePoints, rowBands, type Grid } from "../../tree/outline";
import { panelHeading, ROLES, type Drawing, type Panel, type Role } from "./panel";

const [ROW_HEIGHT, HEADING, PANEL_WIDTH] = [15, 56, 88];
/** A narrower panel is one column of marks, under an upright name. */
const [LEAST_TREE, LEAST_PANEL, UPRIGHT_NAME] = [64, 16, 104];

/** An indented tree in every panel. Their rows line up, so the names are written once, at the left. */
export function tallTrees(hierarchy: Hierarchy, excerpt: Excerpt, node: number, panels: Panel[]): Drawing {
  const deepest = Math.max(1, ...excerpt.branches.map(({ level }) => level));
  const rows = { x: 4, y: HEADING, indent: Math.min(10, 100 / deepest), rowHeight: ROW_HEIGHT };
  const namesOn = (grid: Grid): { trace: Row; end: number } =>
    outlineNames(hierarchy, excerpt, grid, (other) => other === node);
  const left = namesOn(rows).end + 16;
  const step = page().isPaper
    ? Math.max(LEAST_PANEL, Math.min(PANEL_WIDTH, (page().width - left) / panels.length))
    : PANEL_WIDTH;
  const hasTrees = step >= LEAST_TREE;
  const grid = hasTrees ? rows : { ...rows, y: UPRIGHT_NAME + 16 };
  const width = left + panels.length * step;

  const trees = panels.flatMap((panel, i): Row[] => {
    const x = left + i * step;
    const own = hasTrees
      ? { ...grid, x: x + 5, indent: Math.min(12, (step - 28) / deepest) }
      : { ...grid, x: x + step / 2, indent: 0 };
    const points = outlinePoints(excerpt, own).map((point) => ({ ...point, hover: panel.hover(point.node) }));
    const looks = points.map((point) => ROLES[panel.roles[point.node]]);
    const count = (role: Role): string => grouped(panel.roles.filter((other) => other === role).length);
    const counts = { x, y: HEADING - 18, text: `+${count("positive")}  −${count("negative")}`, colour: MUTED };
    return [
      ...(hasTrees
        ? [
            panelHeading(panel.name, { x, y: HEADING - 33 }, step - 8),
            textTrace([counts], "start", FONT_SIZE.small),
            linesTrace(outlineEdges(excerpt, own)),
          ]
        : []),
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
    data: [rowBands(excerpt, grid, width), namesOn(grid).trace, ...trees],
    annotations: hasTrees
      ? undefined
      : panels.map(({ name }, i) => ({
          ...{ text: literal(shortened(name, UPRIGHT_NAME)), x: left + (i + 0.5) * step, y: grid.y - 8 },
          ...{ textangle: -90, yanchor: "bottom", showarrow: false, font: { size: FONT_SIZE.label } },
        })),
    width,
    height: grid.y + excerpt.branches.length * ROW_HEIGHT,
    notes: [
      hasTrees ? "The counts are of classes in the whole hierarchy." : "",
      hiddenMarkNote(excerpt),
      furtherParentsNote(excerpt),
    ],
  };
}
