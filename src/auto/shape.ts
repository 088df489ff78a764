import { upTo } from "../basics/numbers";
import { sampleRows } from "../basics/random";
import type { StringColumn } from "../columns/column";
import { numbersInARow, type Dataset } from "../data/dataset";
import { featureColumns } from "../data/examples";

/** All that `auto` knows of a data set before it fits anything. Counts of words and labels are means over the rows. */
export interface Shape {
  nodes: number;
  /** The nodes at which some row ends, and those that some row is at or below. */
  classes: number;
  reached: number;
  /** The nodes that a row is at or below, and the children of those and of the root. */
  labels: number;
  choices: number;
  /** The share of the rows that reach each inner node, the root included. */
  families: number[];
  several: boolean;
  /** Numbers, with every place of a vector. */
  numbers: number;
  categories: number;
  hasText: boolean;
  words: number;
  letters: number;
  /** How many names, synonyms and descriptions the hierarchy has. */
  taxonomyTexts: number;
}

const SAMPLE = 500;

export function shapeOf(data: Dataset): Shape {
  const { size, hierarchy, labels, parts } = data;
  const { graph } = hierarchy;
  const counts = labels.closed.itemCounts(graph.size);
  const inner = [...counts.keys()].filter((node) => counts[node] > 0 && !graph.isLeaf(node));
  const { columns } = featureColumns(data, parts.features);
  const having = (role: string): typeof columns => columns.filter((_, i) => parts.features[i].role === role);
  const sample = sampleRows(upTo(size), SAMPLE);
  const texts = having("text").flatMap((column) => Array.from(sample, (row) => (column as StringColumn).values[row]));
  const words = texts.flatMap((text) => text?.match(/[\p{L}\p{N}]+/gu) ?? []);
  const glossed = [...hierarchy.glosses.values()].flatMap(({ synonyms = [], description }) => [
    ...synonyms,
    description,
  ]);
  return {
    nodes: graph.size,
    classes: new Set(labels.specific.items).size,
    reached: counts.filter(Boolean).length,
    labels: labels.closed.items.length / size,
    choices: inner.reduce((all, node) => all + (counts[node] / size) * graph.children.lengthOf(node), graph.top.length),
    families: [1, ...inner.map((node) => counts[node] / size)],
    several: labels.hasSeveral,
    numbers: numbersInARow(data),
    categories: having("categorical").length,
    hasText: having("text").length > 0,
    words: words.length / sample.length,
    letters: words.join("").length / sample.length,
    taxonomyTexts: [...hierarchy.names, ...glossed].filter((text) => /\p{L}{3}/u.test(text ?? "")).length,
  };
}
