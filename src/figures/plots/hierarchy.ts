import { checkOptions } from "../../basics/checks";
import { counted } from "../../basics/wording";
import { checkHierarchy, type Hierarchy, type NodeRef } from "../../hierarchy/hierarchy";
import { describeShape } from "../../hierarchy/outline";
import type { Figure } from "../figure";
import { BLUE, PAPER } from "../style/colours";
import { compose } from "../style/compose";
import { captionOf } from "../style/names";
import { mentioned } from "../style/text";
import { markersTrace } from "../style/traces";
import { excerptText, nodeHover } from "../tree/describe";
import { excerptOf, leftOutNote, nodeLimit } from "../tree/excerpt";
import { focusOn } from "../tree/focus";
import { sidewaysTree } from "../tree/sideways";

export interface HierarchyPlotOptions {
  /** Draws only this node and what lies below it. */
  under?: NodeRef;
  /** The most nodes to draw. */
  limit?: number;
}

/** The hierarchy itself. A large one is drawn from the top down, as far as there is room. */
export function hierarchy(shown: Hierarchy, options: HierarchyPlotOptions = {}): Figure {
  checkHierarchy("plot.hierarchy", shown);
  checkOptions("plot.hierarchy", options, ["under", "limit"]);
  const { graph } = shown;
  const { under, nodes } = focusOn(shown, options.under);
  const wanted = nodes.toSorted(
    (a, b) => graph.depths[a] - graph.depths[b] || graph.children.lengthOf(b) - graph.children.lengthOf(a),
  );
  const excerpt = excerptOf(graph, wanted, nodeLimit(options.limit, nodes.length, 200, 100), under);
  const tree = sidewaysTree(shown, excerpt, { markWidth: 8 });
  const points = tree.points.map((point) => {
    const below = counted(graph.descendantsOf([point.node]).length, "node");
    return { ...point, hover: nodeHover(shown, point.node, `depth ${graph.depths[point.node]}, with ${below} below`) };
  });
  const fills = points.map(({ node }) => (graph.isLeaf(node) ? PAPER : BLUE));
  return compose({
    ...tree,
    title:
      under === undefined
        ? `The hierarchy: ${describeShape(graph)}`
        : `${mentioned(captionOf(shown, under))} and the ${counted(nodes.length - 1, "node")} below it`,
    notes: [leftOutNote(points.length, nodes.length, "those nearest the top; focus with “under”"), ...tree.notes],
    data: [...tree.data, markersTrace(points, { size: 7, color: fills, line: { color: BLUE, width: 1.2 } })],
    text: excerptText(shown, excerpt, () => ""),
  });
}
