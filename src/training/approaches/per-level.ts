import { checkOptions } from "../../basics/checks";
import { upTo } from "../../basics/numbers";
import type { Dataset } from "../../data/dataset";
import { Classifier, CLASSIFIER_OPTIONS, type ClassifierOptions } from "../classifier";
import { PlanBuilder, type Plan } from "../plan";
import { CHOICE_RULE, planChoice } from "./choice";

/** One classifier for each depth, which chooses among its nodes or none of them. Each trains on all rows. */
export function perLevel(options: ClassifierOptions = {}): Classifier {
  checkOptions("perLevel", options, CLASSIFIER_OPTIONS);
  return new Classifier({ summary: "One classifier for each level.", details: [CHOICE_RULE], plan }, options);
}

function plan({ labels }: Dataset, labelled: number): Plan {
  const { graph } = labels.hierarchy;
  const several = labels.hasSeveral;
  const rows = upTo(labels.size);
  const rowsAtOrBelow = labels.closed.transposed(graph.size);
  const builder = new PlanBuilder(labels, "marginal", labelled);
  for (let depth = 1; depth <= graph.height; depth++) {
    const nodes = upTo(graph.size).filter((node) => graph.depths[node] === depth);
    planChoice(builder, { rows, nodes }, rowsAtOrBelow, several);
  }
  return builder.build();
}
