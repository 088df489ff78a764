import type { Source } from "../../columns/source";
import type { Hierarchy } from "../../hierarchy/hierarchy";

/** A table, or one block of its rows. */
export interface TableFile {
  source: Source;
  /** What an ARFF file declares for its hierarchical attributes, by column. */
  hierarchies?: ReadonlyMap<string, Hierarchy>;
  /** Of an ARFF file: where its declarations end. */
  dataPlace?: string;
}
