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

/** Some most specific nodes, and how sure the model is of them. */
export interface Answer {
  nodes: Int32Array;
  sureness: number;
}

/** What `autocode` chose. A threshold is null where nothing is safe. */
export type CodingRule = {
  precision: number;
  confidence: number;
  /** For full codes. */
  threshold: number | null;
  /** For the part of a code down to each level but the last. */
  levels: (number | null)[];
  unknown: UnknownLimits;
  /** There if full codes are checked against the words of their classes. */
  wording?: Wording;
  /** `worth` is how many independent rows they count as; `review` and `unknown` are shares. */
  heldBack: { rows: number; worth: number; review: number; unknown: number };
  /** Of the held-back rows: one for each of `levels`, and then one for full codes. */
  curves: AutomationCurve[];
  method: Method;
};

/** A row past any of these is unlike the training rows. */
export type UnknownLimits = {
  /** Whether a row without text is. */
  needsText: boolean;
  /** The least chance of a text's likeliest label, after it is multiplied by the share of the text in known words. */
  chance: number;
  /** The most from its standardised numbers to the nearest of the landmarks, which are stored row after row. */
  distance: number;
  landmarks: Float32Array;
};

/** How well each word and pair of words fits each class. A text's fit is the mean of its terms'. */
export type Wording = {
  /** Node i has the terms from `starts[i]` up to `starts[i + 1]`, as hashes in ascending order, and a fit for each. */
  starts: Int32Array;
  terms: Int32Array;
  fits: Float32Array;
  /** By node, the fit of any other term. */
  unseen: Float32Array;
  /** The median fit of a training row to its own class. */
  usual: number;
};

/** What falling thresholds would code. `coded` is the share that the chosen ones code, and `right` is their precision. */
export type AutomationCurve = {
  thresholds: number[];
  shares: number[];
  precisions: number[];
  coded: number;
  right: number | null;
};
