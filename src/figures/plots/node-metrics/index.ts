import { checkReport, type Report } from "../../../analysis/evaluation/report";
import { checkChoice, checkOptions } from "../../../basics/checks";
import type { Figure } from "../../figure";
import { asBars } from "./bars";
import { asIcicle } from "./icicle";
import { MeasuredNodes, NODE_CHOICE, type NodeChoice } from "./measured-nodes";
import { asSunburst } from "./sunburst";
import { asTree } from "./tree";

const KINDS = { tree: asTree, icicle: asIcicle, sunburst: asSunburst, bars: asBars };

export interface NodeMetricsOptions extends NodeChoice {
  /** "tree" by default. "bars" sorts the nodes, the worst first. */
  kind?: "tree" | "icicle" | "sunburst" | "bars" | (string & {});
  /** The most nodes to draw. */
  limit?: number;
}

/** Any per-node measure, on the hierarchy or as sorted bars. */
export function nodeMetrics(report: Report, options: NodeMetricsOptions = {}): Figure {
  checkReport("plot.nodeMetrics", report);
  checkOptions("plot.nodeMetrics", options, [...NODE_CHOICE, "kind", "limit"]);
  const kind = checkChoice("kind", options.kind ?? "tree", Object.keys(KINDS) as (keyof typeof KINDS)[]);
  return KINDS[kind](new MeasuredNodes(report, options), options.limit);
}
