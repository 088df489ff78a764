import { checkNumber, checkOptions } from "../../basics/checks";
import { sum } from "../../basics/numbers";
import { counted } from "../../basics/wording";
import type { Labels } from "../../hierarchy/labels";
import { Cases, checkLabels } from "../../measures/cases";
import { chargedNodes, nodeCosts } from "../../measures/sets/h-loss";
import type { HLossOptions } from "../../measures/settings";
import type { Figure } from "../figure";
import { INK } from "../style/colours";
import { compose } from "../style/compose";
import { outcomeMarks, rowOutcomes } from "../style/outcomes";
import { numberText } from "../style/text";
import { markersTrace } from "../style/traces";
import { excerptText, nodeHover } from "../tree/describe";
import { excerptOf, leftOutNote, nodeLimit } from "../tree/excerpt";
import { sidewaysTree } from "../tree/sideways";

export interface HLossPlotOptions extends HLossOptions {
  /** Counted from 0, which is the default. */
  row?: number;
  /** The most nodes to draw. */
  limit?: number;
}

const WHOLE_TREE = 30;

/** The nodes that H-loss charges in one row: each mistake that has no mistake above it. */
export function hLoss(truth: Labels, predicted: Labels, options: HLossPlotOptions = {}): Figure {
  checkLabels("plot.hLoss", "the truth", truth);
  checkLabels("plot.hLoss", "the prediction", predicted);
  checkOptions("plot.hLoss", options, ["row", "costs", "ignore", "limit"]);
  const cases = new Cases({ truth, predicted }, options);
  const { hierarchy, graph } = cases;
  const row = checkNumber("row", options.row ?? 0, { min: 0, below: cases.size, whole: true });
  const { outcome, ...sets } = rowOutcomes(cases, row);
  const charged = cases.once(chargedNodes).at(row);
  const costs = nodeCosts(cases);

  const involved = [...charged, ...Int32Array.from([...sets.truth, ...sets.predicted]).sort()];
  const others = graph.size <= WHOLE_TREE || options.limit !== undefined ? graph.depths.keys() : graph.top.slice(0, 8);
  const excerpt = excerptOf(graph, [...involved, ...others], nodeLimit(options.limit, graph.size, 80, 80));
  const charge = (node: number): string => (charged.includes(node) ? `costs ${numberText(costs[node])}` : "");
  const tree = sidewaysTree(hierarchy, excerpt, { markWidth: 20, suffix: ({ node }) => charge(node) });
  const points = tree.points.map((point) => ({
    ...point,
    hover: nodeHover(hierarchy, point.node, outcome(point.node).name, charge(point.node)),
  }));
  const marks = outcomeMarks(points, outcome);
  const ringed = points.filter(({ node }) => charged.includes(node));
  const rings = markersTrace(ringed, { symbol: "circle-open", size: 18, color: INK, line: { width: 1.5 } });
  const isDrawn = new Set(points.map(({ node }) => node));
  const which = involved.every((node) => isDrawn.has(node))
    ? "all that are true or predicted, and a few more"
    : "those charged first, then the true and the predicted";
  return compose({
    ...tree,
    title: `Row ${row} has an H-loss of ${numberText(sum(Array.from(charged, (node) => costs[node])))}`,
    notes: [
      `H-loss charges each mistake that has no mistake above it: here ${counted(charged.length, "node")}, with ${cases.settings.costs === "unit" ? "unit" : "sibling"} costs.`,
      leftOutNote(points.length, graph.size, which),
      ...tree.notes,
    ],
    data: [...tree.data, ...marks, ...(ringed.length > 0 ? [{ ...rings, name: "charged" }] : [])],
    text: excerptText(hierarchy, excerpt, (node) => [outcome(node).name, charge(node)].filter(Boolean).join("; ")),
  });
}
