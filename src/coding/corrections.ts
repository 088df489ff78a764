import { IndexLists } from "../basics/index-lists";
import { upTo } from "../basics/numbers";
import { cellOf, type Feature } from "../columns/column";
import { foldedName } from "../columns/source";
import { Dataset, withRows } from "../data/dataset";
import { featureColumns } from "../data/examples";
import { Labels } from "../hierarchy/labels";

/**
 * Each correction relabels the rows that have its features, or is added if there is none. Of two with the same features
 * the later wins. Both data sets are over one hierarchy.
 */
export function corrected(data: Dataset, corrections: Dataset): Dataset {
  const { features } = corrections.parts;
  const latest = new Map(keysOf(corrections, features).map((key, row) => [key, row]));
  const matches = keysOf(data, features).map((key) => latest.get(key));
  const labels = IndexLists.build(data.size, (row) =>
    matches[row] === undefined ? data.labels.specific.at(row) : corrections.labels.specific.at(matches[row]),
  );
  const used = new Set(matches);
  const added = corrections.take([...latest.values()].filter((row) => !used.has(row)));
  const relabelled = new Dataset({ ...data.parts, labels: new Labels(data.hierarchy, labels) });
  return withRows(relabelled, added.labels, added.parts.columns);
}

/** The rows that no correction is about. A model that learns the corrections cannot be judged on the others. */
export function untouchedBy(data: Dataset, corrections: Dataset): Dataset {
  const { features } = corrections.parts;
  const [taken, keys] = [new Set(keysOf(corrections, features)), keysOf(data, features)];
  return data.take(upTo(data.size).filter((row) => !taken.has(keys[row])));
}

/** A spreadsheet keeps only 15 digits, and a model sees no difference of case or spacing in text. */
function keysOf(data: Dataset, features: readonly Feature[]): string[] {
  const { size, columns } = featureColumns(data, features);
  return Array.from({ length: size }, (_, row) => {
    const cells = columns.map((column, i) => {
      const cell = cellOf(column, row);
      if (typeof cell === "number") return cell.toPrecision(14);
      return features[i].role === "text" ? foldedName((cell as string | null) ?? "") : cell;
    });
    return JSON.stringify(cells);
  });
}
