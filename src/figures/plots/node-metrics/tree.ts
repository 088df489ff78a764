import { grouped } from "../../../basics/wording";
import type { Figure } from "../../figure";
import { inkOn, LINE } from "../../style/colours";
import { compose } from "../../style/compose";
import { FONT_SIZE, textWidth } from "../../style/font";
import { briefValue } from "../../style/node-measures";
import { literal } from "../../style/text";
import { boxesTrace, textTrace } from "../../style/traces";
import { nodeLimit, type Branch } from "../../tree/excerpt";
import { sidewaysTree } from "../../tree/sideways";
import type { MeasuredNodes } from "./measured-nodes";
import { overviewOf } from "./overview";

const CHIP_HEIGHT = 14;

/** Each node's value is printed on a coloured chip, so that nobody has to read it off a colour. */
export function asTree(measured: MeasuredNodes, limit: number | undefined): Figure {
  const overview = overviewOf(measured, nodeLimit(limit, measured.nodes.length, 200, 80));
  const label = (node: number): string => briefValue(measured.measure, measured.value(node));
  const width =
    Math.max(16, ...overview.excerpt.branches.map(({ node }) => textWidth(label(node), FONT_SIZE.small))) + 6;
  const showsSupport = measured.measure.name !== "support";
  const suffix = ({ node, children }: Branch): string =>
    showsSupport && children.length === 0 ? `n=${grouped(measured.support(node))}` : "";
  const tree = sidewaysTree(measured.hierarchy, overview.excerpt, { markWidth: width, suffix });

  const chips = tree.points.map((point) => {
    const fill = overview.fill(point.node);
    return {
      ...point,
      width,
      fill,
      hover: measured.hover(point.node),
      text: literal(label(point.node)),
      colour: inkOn(fill),
    };
  });
  const line = { color: LINE, width: chips.map(({ node }) => (measured.value(node) === null ? 1 : 0)) };
  return compose({
    ...overview,
    ...tree,
    notes: [showsSupport ? "n is a node's true rows." : "", ...overview.notes, ...tree.notes],
    data: [
      ...tree.data,
      boxesTrace(chips, CHIP_HEIGHT, { color: chips.map(({ fill }) => fill), line }),
      textTrace(chips, "centre", FONT_SIZE.small),
    ],
  });
}
