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

/** One classifier that `auto` considered. Its values are from the last round that it reached, and null if it was left out. */
export type CandidateRecord = {
  /** The call that makes it. */
  candidate: string;
  /** Its share of the model's scores. */
  share: number;
  /** Of the measure. */
  value: number | null;
  brierScore: number | null;
  trainedOn: number | null;
  judgedOn: number | null;
  note: string | null;
};

/** A decoder as data, so that a model can be saved with it. */
export type DecoderChoice =
  { name: "threshold"; minimum: number } | { name: "bestF"; leavesOnly: boolean } | { name: "likeliest" | "minHLoss" };
