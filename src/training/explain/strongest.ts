import { sum } from "../../basics/numbers";
import { quoted } from "../../basics/wording";
import { columnNames } from "../../features/encoder";
import type { Step } from "../../features/step";
import { formOf } from "../../model/forms";
import { AVERAGE, type FittedAverage, type Span } from "../../model/forms/average";
import { Scorer } from "../../model/scorer";
import { Table } from "../../tables/table";
import { isTotal, outputsOf } from "./effects";

export interface FeatureWeight {
  feature: string;
  /** What one unit of the scaled feature adds to the node's logit. In a forest, the feature's share of the importance. */
  weight: number;
}

export interface ColumnWeight {
  column: number;
  weight: number;
}

/** For an average of models, its largest member that ranks features, and its call. Any other model speaks for itself. */
export function speakerOf(scorer: Scorer): { scorer: Scorer; call?: string } {
  const { hierarchy, state } = scorer;
  const members = state.fitted?.kind === AVERAGE ? (state.fitted as FittedAverage).parts : [];
  for (const { call, fitted, wiring, dense, sparse } of members) {
    const form = fitted && formOf(fitted);
    if (!form?.weights && !form?.importances) continue;
    const own = (steps: Step[], spans: Span[]): Step[] => spans.map(({ step }) => steps[step]);
    const encoder = {
      ...state.encoder,
      dense: own(state.encoder.dense, dense),
      sparse: own(state.encoder.sparse, sparse),
    };
    return { scorer: new Scorer(hierarchy, { ...state, encoder, fitted, wiring }, form), call };
  }
  return { scorer };
}

export function strongestFeatures(whole: Scorer, node: number | null, top: number): Table<FeatureWeight> {
  const { scorer, call } = speakerOf(whole);
  const { hierarchy, state, form } = scorer;
  const table = (outputs: number[], title: string, note?: string): Table<FeatureWeight> => {
    const names = columnNames(state.encoder);
    const rows = strongest(scorer, outputs, top).map(({ column, weight }) => ({ feature: names[column], weight }));
    const notes = [call && `They are those of one of the averaged models, ${call}.`, note].filter(Boolean).join(" ");
    return new Table(rows, { title, note: notes || undefined, columns: ["feature", "weight"] });
  };
  const gains = "A weight is the feature's share of all that the trees' splits gained. It has no direction.";
  if (node === null) {
    if (form?.importances) return table(learnt(scorer, hierarchy.nodes.keys()), "The most important features", gains);
    throw new Error("Name a node, as in strongestFeatures(node). Only a forest has importances for the whole model.");
  }
  const caption = hierarchy.caption(node);
  const outputs = outputsBehind(scorer, node);
  if (outputs.length === 0) {
    const why = state.nodeTraining[node].note;
    throw new Error(`${quoted(caption)} has no classifier of its own${why ? ` (${why})` : ""}. Choose another node.`);
  }
  if (form?.importances) return table(outputs, `The most important features of the trees for ${caption}`, gains);
  if (!form?.weights) {
    throw new Error("Only a linear learner, such as logistic(), has weights. Use model.explain(rows) on this model.");
  }
  const note =
    learnt(scorer, [node]).length === 0
      ? "The node has no classifier of its own, so each weight is the mean over the classes below it."
      : "The weights are for ending exactly at this node, so the classes below it are not counted.";
  return table(outputs, `The strongest features for and against ${caption}`, isTotal(scorer, node) ? note : undefined);
}

/** The same features as columns of the matrix. Empty where the node or the learner has none. */
export function strongestColumns(scorer: Scorer, node: number, top: number): ColumnWeight[] {
  const { form } = scorer;
  const outputs = form?.weights || form?.importances ? outputsBehind(scorer, node) : [];
  return outputs.length === 0 ? [] : strongest(scorer, outputs, top);
}

function learnt(scorer: Scorer, nodes: Iterable<number>): number[] {
  return Array.from(nodes).flatMap((node) => outputsOf(scorer, node).filter((output) => output !== null));
}

/** The node's own outputs or, where its score is the sum of those below it, theirs. */
function outputsBehind(scorer: Scorer, node: number): number[] {
  const own = learnt(scorer, [node]);
  const isPooled = own.length === 0 && isTotal(scorer, node);
  return isPooled ? learnt(scorer, scorer.hierarchy.graph.descendantsOf([node])) : own;
}

/** The `top` largest weights of each sign, in descending order. */
function strongest(scorer: Scorer, outputs: number[], top: number): ColumnWeight[] {
  const { columns, weights } = weightsOf(scorer, outputs);
  // The explorer asks this of every node, so only the few that are kept are sorted.
  const side = (sign: number): ColumnWeight[] => {
    const kept: ColumnWeight[] = [];
    for (let k = 0; k < weights.length; k++) {
      const size = sign * weights[k];
      if (size <= (kept.length === top ? sign * kept[top - 1].weight : 0)) continue;
      const place = kept.findLastIndex(({ weight }) => sign * weight >= size) + 1;
      kept.splice(place, 0, { column: columns[k], weight: weights[k] });
      if (kept.length > top) kept.pop();
    }
    return kept;
  };
  return [...side(1), ...side(-1).reverse()];
}

/** A forest's shares of the gain, or the mean of linear weights. Under perParent in a DAG, a node has an output for each parent. */
function weightsOf(
  { form, state }: Scorer,
  outputs: number[],
): { columns: ArrayLike<number>; weights: ArrayLike<number> } {
  if (form!.importances) {
    const gains = form!.importances(state.fitted!, outputs);
    const total = sum([...gains.values()]);
    return { columns: [...gains.keys()], weights: Array.from(gains.values(), (gain) => gain / total) };
  }
  if (outputs.length === 1) return form!.weights!(state.fitted!, outputs[0]);
  const mean = new Map<number, number>();
  for (const output of outputs) {
    const { columns, weights } = form!.weights!(state.fitted!, output);
    columns.forEach((column, k) => mean.set(column, (mean.get(column) ?? 0) + weights[k] / outputs.length));
  }
  return { columns: [...mean.keys()], weights: [...mean.values()] };
}
