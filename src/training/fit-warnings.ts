import { upTo } from "../basics/numbers";
import { counted, listed, quoted } from "../basics/wording";
import type { Encoder } from "../features/encoder";
import type { TfIdf } from "../features/tf-idf";
import type { Hierarchy } from "../hierarchy/hierarchy";
import type { NodeTraining } from "../model/record";
import type { Wiring } from "../model/wiring";

const MOST_NAMED = 8;

/** The nodes whose scores come from any of these outputs. */
export function nodesReading({ starts, readings }: Wiring, outputs: readonly number[]): number[] {
  if (outputs.length === 0) return [];
  const wanted = new Set(outputs);
  return Array.from(upTo(starts.length - 1)).filter((node) =>
    readings.subarray(starts[node], starts[node + 1]).some((output) => wanted.has(output)),
  );
}

export function withUnconvergedNotes(training: readonly NodeTraining[], nodes: readonly number[]): NodeTraining[] {
  const noted = [...training];
  for (const node of nodes) {
    noted[node] = { ...training[node], note: [training[node].note, "did not converge"].filter(Boolean).join("; ") };
  }
  return noted;
}

export function unconvergedWarnings(hierarchy: Hierarchy, nodes: readonly number[]): string[] {
  if (nodes.length === 0) return [];
  const names = nodes.map((node) => hierarchy.caption(node));
  const rest = nodes.length > MOST_NAMED ? " A report's `nodes` table marks them all in `note`." : "";
  return [
    `The fit did not converge for ${counted(nodes.length, "node")}: ${listed(names, MOST_NAMED)}. ` +
      `Scores there may be off; a stronger penalty (for logistic, a smaller C) usually helps.${rest}`,
  ];
}

export function termlessWarnings({ features, dense, sparse }: Encoder): string[] {
  const withTerms = sparse.filter(({ state }) => state.kind.startsWith("tf-idf") && (state as TfIdf).terms.length > 0);
  const names = features
    .filter(
      ({ role }, position) => role === "text" && ![...dense, ...withTerms].some(({ feature }) => feature === position),
    )
    .map(({ name }) => quoted(name));
  if (names.length === 0) return [];
  return [
    `The model learns nothing from the text in ${listed(names)}, which has no terms. ` +
      "Check that the training rows have words there, or lower the encoding's minFrequency.",
  ];
}
