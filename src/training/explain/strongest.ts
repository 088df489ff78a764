import { sum } from "../../basics/numbers";
import { quoted } from "../../basics/wording";
import { columnNames } from "../../features/encoder";
import type { Scorer } from "../../model/scorer";
import { ESTIMATES } from "../../model/wiring";
import { Table } from "../../tables/table";
import { outputsOf } from "./effects";

export interface FeatureWeight {
  feature: string;
  /** What one unit of the scaled feature adds to the node's logit. In a forest, the feature's share of the importance. */
  weight: number;
}

export function strongestFeatures(scorer: Scorer, node: number | null, top: number): Table<FeatureWeight> {
  const { hierarchy, state, form } = scorer;
  const learnt = (nodes: Iterable<number>): number[] =>
    Array.from(nodes).flatMap((each) => outputsOf(scorer, each).filter((output) => output !== null));
  if (node === null) {
    if (form?.importances)
      return importances(scorer, learnt(hierarchy.nodes.keys()), top, "The most important features");
    throw new Error("Name a node, as in strongestFeatures(node). Only a forest has importances for the whole model.");
  }
  const caption = hierarchy.caption(node);
  const own = learnt([node]);
  const pooled = own.length === 0 && ESTIMATES[state.wiring.estimates[node]] === "exact";
  const outputs = pooled ? learnt(hierarchy.graph.descendantsOf([node])) : own;
  if (outputs.length === 0) {
    const why = state.nodeTraining[node].note;
    throw new Error(`${quoted(caption)} has no classifier of its own${why ? ` (${why})` : ""}. Choose another node.`);
  }
  if (form?.importances)
    return importances(scorer, outputs, top, `The most important features of the trees for ${caption}`);
  if (!form?.weights) {
    throw new Error("Only a linear learner, such as logistic(), has weights. Use model.explain(rows) on this model.");
  }
  // Under perParent in a DAG, too, a node has several outputs: one for each parent.
  const mean = new Map<number, number>();
  for (const output of outputs) {
    const { columns, weights } = form.weights(state.fitted!, output);
    columns.forEach((column, k) => mean.set(column, (mean.get(column) ?? 0) + weights[k] / outputs.length));
  }
  const names = columnNames(state.encoder);
  const ranked = Array.from(mean, ([column, weight]) => ({ feature: names[column], weight }));
  ranked.sort((a, b) => b.weight - a.weight);
  const rows = [
    ...ranked.filter(({ weight }) => weight > 0).slice(0, top),
    ...ranked.filter(({ weight }) => weight < 0).slice(-top),
  ];
  return new Table(rows, {
    title: `The strongest features for and against ${caption}`,
    note: pooled
      ? "The node has no classifier of its own, so each weight is the mean over the classes below it."
      : undefined,
    columns: ["feature", "weight"],
  });
}

function importances({ form, state }: Scorer, outputs: number[], top: number, title: string): Table<FeatureWeight> {
  const gains = form!.importances!(state.fitted!, outputs);
  const [names, total] = [columnNames(state.encoder), sum([...gains.values()])];
  const ranked = Array.from(gains, ([column, gain]) => ({ feature: names[column], weight: gain / total }));
  return new Table(ranked.sort((a, b) => b.weight - a.weight).slice(0, top), {
    title,
    note: "A weight is the feature's share of all that the trees' splits gained. It has no direction.",
    columns: ["feature", "weight"],
  });
}
