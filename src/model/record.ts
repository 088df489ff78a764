// What a model keeps about its training, for reports.

/** What a node was trained on. The counts are rows, whatever their weights. */
export type NodeTraining = {
  positives: number;
  negatives: number;
  /** The policy that took the place of the chosen one. */
  fallback: string | null;
  /** "no positives", "fell back to siblings" and the like; null for a node that trained as usual. */
  note: string | null;
};

/** How a model was made, in sentences that a paper can use. A model shows the summary, and a report gives both. */
export type Method = { summary: readonly string[]; details: readonly string[] };
