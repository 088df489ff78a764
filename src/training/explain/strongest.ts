import { quoted } from "../../basics/wording";
import { columnNames } from "../../features/encoder";
import type { Scorer } from "../../model/scorer";
import { ESTIMATES } from "../../model/wiring";
import { Table } from "../../tables/table";
import { outputsOf } from "./effects";

export interface FeatureWeight {
  feature: string;
  /** What one unit of the scaled feature adds to the node's logit. */
  weight: number;
}

export function strongestFeatures(scorer: Scorer, node: number, top: number): Table<FeatureWeight> {
  const { hierarchy, state, form } = scorer;
  const caption = hierarchy.caption(node);
  const learnt = (nodes: Iterable<number>): number[] =>
    Array.from(nodes).flatMap((each) => outputsOf(scorer, each).filter((output) => output !== null));
  const own = learnt([node]);
  const pooled = own.length === 0 && ESTIMATES[state.wiring.estimates[node]] === "exact";
  const outputs = pooled ? learnt(hierarchy.graph.descendantsOf([node])) : own;
  if (outputs.length === 0) {
    const why = state.nodeTraining[node].note;
    throw new Error(`${quoted(caption)} has no classifier of its own${why ? ` (${why})` : ""}. Choose another node.`);
  }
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
