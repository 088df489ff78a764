import type { Row } from "../../../basics/row";
import type { Hierarchy } from "../../../hierarchy/hierarchy";
import { INK, inkOn, MUTED } from "../../style/colours";
import { FONT_SIZE, textWidth } from "../../style/font";
import { captionOf } from "../../style/names";
import { page } from "../../style/page";
import { literal, shortened, wrapped } from "../../style/text";
import { boxesTrace, linesTrace, textTrace, type Point } from "../../style/traces";
import { slotsOf, type Branch, type Excerpt } from "../../tree/excerpt";
import { ROLES, type Drawing, type Panel } from "./panel";

const [BOX_HEIGHT, LEVEL_HEIGHT, LINE_HEIGHT, PANEL_GAP, LEAST_PANEL, MOST_LEVELS] = [20, 38, 18, 20, 190, 6];

const OUTLINE_ROOM = 4;

/** The whole tree from the top down in every panel, as papers draw it; undefined unless two fit side by side. */
export function smallTrees(hierarchy: Hierarchy, excerpt: Excerpt, node: number, panels: Panel[]): Drawing | undefined {
  const { branches, tops, crossLinks } = excerpt;
  const pageWidth = page().width - (page().isPaper ? OUTLINE_ROOM : 0);
  const slots = slotsOf(tops);
  const boxWidth = (branch: Branch): number => textWidth(captionOf(hierarchy, branch.node)) + 10;
  const step = smallestStep(branches, slots, boxWidth);
  const reach = (side: 1 | -1): number =>
    Math.max(...branches.map((branch) => side * step * (slots.get(branch) as number) + boxWidth(branch) / 2));
  const treeWidth = reach(1) + reach(-1);
  const levels = 1 + Math.max(...branches.map(({ level }) => level));
  const across = Math.min(
    panels.length,
    Math.floor((pageWidth + PANEL_GAP) / (Math.max(treeWidth, LEAST_PANEL) + PANEL_GAP)),
  );
  if (
    2 * Math.max(treeWidth, LEAST_PANEL) + PANEL_GAP > pageWidth ||
    levels > MOST_LEVELS ||
    branches.length < hierarchy.nodes.length
  )
    return undefined;

  const panelWidth = Math.min((pageWidth + PANEL_GAP) / across - PANEL_GAP, Math.max(treeWidth, 280));
  const formulas = panels.map((panel, i) => {
    // The last panel's formulas may run on over the empty places beside it.
    const room = i === panels.length - 1 ? panelWidth * (across - (i % across)) : panelWidth;
    return panel.formulas.flatMap((formula, k) => wrapped(`Tr${"⁺⁻"[k]} = ${formula}`, room - 10, FONT_SIZE.label));
  });
  const heading = 23 + LINE_HEIGHT * Math.max(...formulas.map((lines) => lines.length));
  const panelHeight = heading + levels * LEVEL_HEIGHT + 26;

  const data = panels.flatMap((panel, i): Row[] => {
    const corner = { x: 2 + (i % across) * (panelWidth + PANEL_GAP), y: Math.floor(i / across) * panelHeight };
    const at = (branch: Branch): Point => ({
      x: corner.x + reach(-1) + step * (slots.get(branch) as number),
      y: corner.y + heading + (branch.level + 0.7) * LEVEL_HEIGHT,
    });
    const root = { x: (at(tops[0]).x + at(tops[tops.length - 1]).x) / 2, y: corner.y + heading + 2 };
    const edges = branches.map((branch) => [branch.parent ? at(branch.parent) : root, at(branch)]);
    const furtherEdges = crossLinks.map((link) => link.map(at));
    const title = `<b>${literal(shortened(panel.name, panelWidth, FONT_SIZE.body, true))}</b>`;
    const lines = formulas[i].map((line, k) => ({
      x: corner.x,
      y: corner.y + 27 + k * LINE_HEIGHT,
      // At the size of the text, the two strokes of these arrows run together.
      text: literal(line).replace(/[⇓⇑]/g, '<span style="font-size:17px">$&</span>'),
      colour: INK,
    }));
    const boxes = branches.map((branch) => {
      const role = panel.roles[branch.node];
      const { fill, outline } = ROLES[role];
      const [text, colour] = [literal(captionOf(hierarchy, branch.node)), role === "unused" ? MUTED : inkOn(fill)];
      const border = branch.node === node ? { color: INK, width: 2 } : { color: outline, width: 1 };
      return { ...at(branch), width: boxWidth(branch), hover: panel.hover(branch.node), text, colour, fill, border };
    });
    const line = { color: boxes.map(({ border }) => border.color), width: boxes.map(({ border }) => border.width) };
    return [
      textTrace([{ x: corner.x, y: corner.y + 8, text: title }], "start", FONT_SIZE.body),
      textTrace(lines, "start"),
      { ...linesTrace(edges), zorder: -1 },
      { ...linesTrace(furtherEdges, { dash: "3px,3px" }), zorder: -1 },
      boxesTrace(boxes, BOX_HEIGHT, { color: boxes.map(({ fill }) => fill), line }),
      textTrace(boxes, "centre"),
    ];
  });
  return {
    data,
    width: across * (panelWidth + PANEL_GAP) - PANEL_GAP + OUTLINE_ROOM,
    height: Math.ceil(panels.length / across) * panelHeight - 24,
    notes: [
      "In the formulas ⇓ is descendants, ⇑ ancestors, ↑ parents and ↔ siblings.",
      crossLinks.length > 0 ? "A dashed line leads to a further parent." : "",
    ],
  };
}

/** The least distance between leaves that keeps neighbours on every level apart. */
function smallestStep(branches: Branch[], slots: Map<Branch, number>, boxWidth: (branch: Branch) => number): number {
  const lastOnLevel: Branch[] = [];
  let step = 30;
  for (const branch of branches) {
    const before = lastOnLevel[branch.level];
    const apart = before && (slots.get(branch) as number) - (slots.get(before) as number);
    if (before) step = Math.max(step, ((boxWidth(before) + boxWidth(branch)) / 2 + 5) / apart);
    lastOnLevel[branch.level] = branch;
  }
  return step;
}
