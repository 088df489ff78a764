import { checkOptions } from "../../../basics/checks";
import type { Graph } from "../../../hierarchy/graph";
import { checkHierarchy, type Hierarchy, type NodeRef } from "../../../hierarchy/hierarchy";
import { classSets } from "../../../policies/class-sets";
import type { Policy, PolicyDefinition } from "../../../policies/definitions";
import { setFormula } from "../../../policies/formula";
import { resolvePolicies } from "../../../policies/resolve";
import type { Figure } from "../../figure";
import { pixelAxes } from "../../style/axes";
import { compose, legendEntry } from "../../style/compose";
import { captionOf, captionsOf } from "../../style/names";
import { mentioned } from "../../style/text";
import { nodeHover } from "../../tree/describe";
import { excerptOf, inTurn, leftOutNote, nodeLimit } from "../../tree/excerpt";
import { ROLES, type Panel, type Role } from "./panel";
import { smallTrees } from "./small-trees";
import { tallTrees } from "./tall-trees";

export interface PoliciesPlotOptions {
  /** One panel each. All seven by default. */
  policies?: readonly Policy[];
  /** The most classes to draw. */
  limit?: number;
}

/** The classes that each policy makes positive, negative and unused for one node, drawn on the tree. */
export function policies(hierarchy: Hierarchy, node: NodeRef, options: PoliciesPlotOptions = {}): Figure {
  checkHierarchy("plot.policies", hierarchy);
  checkOptions("plot.policies", options, ["policies", "limit"]);
  const { graph } = hierarchy;
  const index = hierarchy.indexOf(node);
  const name = mentioned(captionOf(hierarchy, index));
  const panels = resolvePolicies(options.policies).map((policy) => panelOf(hierarchy, index, policy));
  const excerpt = excerptOf(graph, nearestFirst(graph, index), nodeLimit(options.limit, graph.size, 100, 50));
  const small = smallTrees(hierarchy, excerpt, index, panels);
  const { data, annotations, width, height, notes } = small ?? tallTrees(hierarchy, excerpt, index, panels);
  const legend = Object.entries(ROLES).map(([role, { fill, outline, symbol }]) =>
    legendEntry(role, { color: fill, symbol: small ? "square" : symbol, line: { color: outline, width: 1 } }),
  );
  const classes = ({ roles }: Panel, role: Role): string => {
    const nodes = [...roles.keys()].filter((other) => roles[other] === role);
    return captionsOf(hierarchy, nodes) || "none";
  };
  return compose({
    title: `Which classes train ${name}, under each policy`,
    notes: [
      `A class stands for the rows whose most specific label it is. The dark outline marks ${name}${small ? ", the c of the formulas" : ""}.`,
      leftOutNote(excerpt.branches.length, graph.size, "its nearest relatives of each kind"),
      ...notes,
    ],
    width,
    height,
    data: [...legend, ...data],
    layout: { ...pixelAxes(width, height), barmode: "overlay", annotations },
    text: panels
      .map((panel) => `  ${panel.name}: + ${classes(panel, "positive")}; − ${classes(panel, "negative")}`)
      .join("\n"),
  });
}

function panelOf(hierarchy: Hierarchy, node: number, policy: PolicyDefinition): Panel {
  const sets = classSets(hierarchy, node, policy);
  const roles = hierarchy.nodes.map((): Role => "unused");
  for (const role of ["positive", "negative"] as const) for (const other of sets[role]) roles[other] = role;
  return {
    name: policy.name,
    formulas: [setFormula(policy.positive).text, setFormula(policy.negative).text],
    roles,
    hover: (other) => nodeHover(hierarchy, other, `${policy.name}: ${roles[other]} for ${captionOf(hierarchy, node)}`),
  };
}

/** Policies differ only in which kinds of relative they take, so an excerpt needs some of every kind. */
function nearestFirst(graph: Graph, node: number): number[] {
  const ancestors = graph.ancestorsOf([node]).reverse();
  const siblings = graph.siblingsOf(node);
  const byDepth = (nodes: Iterable<number>): number[] => [...nodes].sort((a, b) => graph.depths[a] - graph.depths[b]);
  const uncles = Array.from(ancestors).flatMap((ancestor) => Array.from(graph.siblingsOf(ancestor)));
  const relatives = inTurn(
    ancestors,
    byDepth(graph.descendantsOf([node])),
    siblings,
    byDepth(graph.descendantsOf(siblings)),
    uncles,
  );
  return [node, ...graph.parents.at(node), ...relatives, ...byDepth(graph.depths.keys())];
}
