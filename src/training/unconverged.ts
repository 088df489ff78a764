import { upTo } from "../basics/numbers";
import { counted, listed } from "../basics/wording";
import type { Hierarchy } from "../hierarchy/hierarchy";
import type { NodeTraining, Wiring } from "./plan";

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
