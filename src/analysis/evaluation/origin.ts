import type { NodeTraining } from "../../model/record";

/** Where a report's rows and predictions came from. */
export interface Origin {
  /** Sentences on how the predictions were made, for the report's method. */
  method: string;
  /** Each row's position in the data that was given, from which unlabelled rows may have been left out. */
  rows: Int32Array;
  /** Each row's group, as an integer. */
  groups: Int32Array | null;
  /** By node id, where one model made the predictions. */
  training: ReadonlyMap<string, NodeTraining> | null;
}
