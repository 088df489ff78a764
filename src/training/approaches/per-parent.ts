import { checkOptions } from "../../basics/checks";
import { upTo } from "../../basics/numbers";
import type { Dataset } from "../../data/dataset";
import { Classifier, CLASSIFIER_OPTIONS, type ClassifierOptions } from "../classifier";
import { PlanBuilder, type Plan } from "../plan";
import { CHOICE_RULE, planChoice } from "./choice";

/** One classifier for each parent, which chooses among its children or stops. It trains on the parent's rows. */
export function perParent(options: ClassifierOptions = {}): Classifier {
  checkOptions("perParent", options, CLASSIFIER_OPTIONS);
  return new Classifier({ summary: "One classifier for each parent.", details: [CHOICE_RULE], plan }, options);
}

function plan({ labels }: Dataset, labelled: number): Plan {
  const { graph } = labels.hierarchy;
  const several = labels.hasSeveral;
  const rowsAtOrBelow = labels.closed.transposed(graph.size);
  const builder = new PlanBuilder(labels, "conditional", labelled);
  planChoice(builder, { rows: upTo(labels.size), nodes: graph.top }, rowsAtOrBelow, several);
  for (let parent = 0; parent < graph.size; parent++) {
    planChoice(builder, { rows: rowsAtOrBelow.at(parent), nodes: graph.children.at(parent) }, rowsAtOrBelow, several);
  }
  return builder.build();
}
