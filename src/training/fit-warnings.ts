import { counted, listed, quoted } from "../basics/wording";
import type { Dataset } from "../data/dataset";
import type { Encoder } from "../features/encoder";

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
