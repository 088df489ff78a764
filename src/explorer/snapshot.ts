// All that the explorer's view is given. It is JSON. A node is its position in `ids`, and arrays "by node" follow that order.

export interface Snapshot {
  /** "4,500 rows over a tree of 160 nodes, depth 2". */
  description: string;
  ids: readonly string[];
  /** By node. Empty where the name is the id. */
  names: string[];
  /** By node. */
  parents: number[][];
  /** The columns of each result's `values`. */
  measures: Measure[];
  /** One for a report. For a comparison, one for each classifier, the best first. */
  results: Result[];
  /** The training labels: each set of most specific nodes, and how many rows have it. Null without `train`. */
  training: { sets: number[][]; rows: number[] } | null;
  /** Null without a model whose learner has weights. */
  features: Features | null;
  /** Null without `data`. */
  sample: Sample | null;
  /** The most doubtful first. */
  suspects: Suspect[];
}

/** A row whose label may be wrong. A label that is not a node of the hierarchy stays text. */
export interface Suspect {
  row: number;
  text: string | number | null;
  given: number[] | string;
  suggested: number[] | string;
  doubt: number;
}

export interface Measure {
  name: string;
  title: string;
  /** One plain sentence. */
  meaning: string;
  /** Neither, for a count. */
  better?: "higher" | "lower";
  /** Whether it runs from 0 to 1. */
  isShare: boolean;
  ramp: readonly string[];
}

/** Another node, and a number of rows. */
export type Tally = [node: number, rows: number];

/** In a tally: the row had no other node in this one's place. */
export const NO_NODE = -1;

/** One kind of mistake, which is a miss or a false alarm. Each array is by node. */
export interface Mistakes {
  count: number[];
  /** Those in which every ancestor was right. */
  own: number[];
  /** The ancestors at which the others began, the commonest first. */
  beganAt: Tally[][];
  /** The nodes on the other side of the mistake, the commonest first. An ancestor is where that side stopped. */
  confusedWith: Tally[][];
}

/** How one classifier did. */
export interface Result {
  name: string;
  /** Measures of the whole, such as the hierarchical F. */
  overall: { title: string; meaning: string; value: number }[];
  /** "best", or the difference with its interval. Null for a report. */
  versusBest: string | null;
  /** By measure, then by node. Null where it is undefined, or the node is ignored. */
  values: Record<string, (number | null)[]>;
  /** What was unusual in a node's training. */
  notes: Record<number, string>;
  misses: Mistakes;
  falseAlarms: Mistakes;
  /** The nodes with the most mistakes of their own, and those with the lowest F1. */
  costliest: number[];
  weakest: { nodes: number[]; leastSupport: number };
  /** The most specific labels that are most often confused. */
  confusions: [truth: number, predicted: number, rows: number][];
}

export interface Features {
  names: string[];
  /** By node, from the strongest for it to the strongest against it. */
  weights: [feature: number, weight: number][][];
  /** Whether the weights are a forest's importances, which have no direction. */
  areShares: boolean;
}

/** A row, by its position in the data as it was read, and a score of it. Null where the report has no scores. */
export type Pick = [row: number, score: number | null];

/** The rows chosen for one result. */
export interface Picks {
  /** By node. Mistakes come in order of confidence. */
  missed: Pick[][];
  extra: Pick[][];
  found: Pick[][];
  /** The most confident mistakes of all. */
  worst: Pick[];
  /** The most specific predicted nodes of each chosen row. */
  predicted: Record<number, number[]>;
}

export interface Sample {
  columns: { name: string; isText: boolean }[];
  /** By position in the data as it was read. */
  rows: Record<number, { cells: (string | number | null)[]; truth: number[] }>;
  /** In the order of `results`. */
  picks: Picks[];
  /** The most rows kept for a node's misses, and for its false alarms. */
  quota: number;
}
