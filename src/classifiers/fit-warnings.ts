import type { Dataset } from "../data/dataset";
import type { Encoder } from "../data/encoding/encoder";
import type { Hierarchy } from "../hierarchy/hierarchy";
import { counted, listed, quoted } from "../platform/wording";
import type { Wiring } from "./plan";

export function unlabelledWarnings(data: Dataset): string[] {
  const unlabelled = data.size - data.labelledRows().length;
  return unlabelled > 0 ? [`Left out of training: ${counted(unlabelled, "row")} without a label.`] : [];
}

export function termlessWarnings({ features, sparse }: Encoder): string[] {
  const withTerms = sparse.filter(({ state }) => state.kind === "tf-idf" && state.terms.length > 0);
  const names = features
    .filter(({ role }, position) => role === "text" && !withTerms.some(({ feature }) => feature === position))
    .map(({ name }) => quoted(name));
  if (names.length === 0) return [];
  return [
    `The model learns nothing from the text in ${listed(names)}, which has no terms. ` +
      "Check that the training rows have words there, or lower the encoding's minFrequency.",
  ];
}

export function unconvergedWarnings(hierarchy: Hierarchy, wiring: Wiring, outputs: readonly number[]): string[] {
  if (outputs.length === 0) return [];
  const { starts, readings } = wiring;
  const unconverged = new Set(outputs);
  const names = hierarchy.nodes.flatMap((_, node) =>
    readings.subarray(starts[node], starts[node + 1]).some((output) => unconverged.has(output))
      ? [hierarchy.caption(node)]
      : [],
  );
  return [
    `The fit did not converge for ${counted(names.length, "node")}: ${listed(names)}. ` +
      "Their scores may be off; a stronger penalty (for logistic, a smaller C) usually helps.",
  ];
}
