import { checkOptions } from "../../basics/checks";
import { upTo } from "../../basics/numbers";
import type { Dataset } from "../../data/dataset";
import { Classifier, CLASSIFIER_OPTIONS, type ClassifierOptions } from "../classifier";
import { PlanBuilder, type Plan } from "../plan";
import { CHOICE_RULE, planChoice } from "./choice";

/** One classifier over the most specific labels, inner nodes included. The hierarchy only adds up its outputs. */
export function flat(options: ClassifierOptions = {}): Classifier {
  checkOptions("flat", options, CLASSIFIER_OPTIONS);
  const summary = "One flat classifier over the most specific labels.";
  return new Classifier({ summary, details: [CHOICE_RULE], plan: planFlat }, options);
}

/** @internal One task, with an output for each node at which rows end, in the order of the nodes. */
export function planFlat({ labels }: Dataset, labelled: number): Plan {
  const { size } = labels.hierarchy.graph;
  const builder = new PlanBuilder(labels, "exact", labelled);
  const [rowsStoppingAt, rowsAtOrBelow] = [labels.specific.transposed(size), labels.closed.transposed(size)];
  const isClass = (node: number): boolean => rowsStoppingAt.lengthOf(node) > 0;
  const choice = { rows: upTo(labels.size), nodes: upTo(size).filter(isClass) };
  planChoice(builder, choice, rowsStoppingAt, labels.hasSeveral);
  // The other nodes are learnt through their descendants, so a report must not say that they had no positives.
  for (const node of upTo(size).filter((node) => !isClass(node))) {
    builder.countAmong(node, rowsAtOrBelow.at(node), choice.rows);
  }
  return builder.build();
}
