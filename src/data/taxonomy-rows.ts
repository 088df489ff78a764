import { checkOptions } from "../basics/checks";
import { IndexLists } from "../basics/index-lists";
import { upTo } from "../basics/numbers";
import { quoted } from "../basics/wording";
import { checkHierarchy, type Hierarchy } from "../hierarchy/hierarchy";
import { Labels } from "../hierarchy/labels";
import { Dataset, withRows } from "./dataset";

/** A row for each name, synonym and description in the hierarchy, labelled with its node. `text` names their column. */
export function taxonomyRows(
  hierarchy: Hierarchy,
  options: {
    /** The name to give the text column. */
    text: string;
  },
): Dataset {
  checkHierarchy("taxonomyRows", hierarchy);
  checkOptions("taxonomyRows", options ?? {}, ["text"]);
  const name = options?.text;
  if (typeof name !== "string" || name.trim() === "") {
    throw new Error(`taxonomyRows needs a name for its text column, as in { text: "title" }, but got ${quoted(name)}.`);
  }
  const { texts, labels } = rowsOfWords(hierarchy, upTo(hierarchy.nodes.length));
  return new Dataset({
    labels,
    columns: [{ name, type: "string", values: texts }],
    features: [{ name, role: "text" }],
    groups: null,
    groupValues: [],
    weights: null,
  });
}

/** The rows, and after them the taxonomy's words. */
export function withTaxonomyRows(data: Dataset): Dataset {
  const { features } = data.parts;
  const textNames = features.filter(({ role }) => role === "text").map(({ name }) => name);
  if (textNames.length === 0) {
    throw new Error("taxonomyRows adds rows of text, but the data set has no text column. Name one in `text`.");
  }
  const { texts, labels } = rowsOfWords(data.hierarchy, endsFor(data.labels));
  return withRows(
    data,
    labels,
    textNames.map((name) => ({ name, type: "string", values: texts })),
  );
}

/**
 * The label that each node's words get, or −1. Answers must go on ending where the labelled rows do: at their labels,
 * at leaves and, if the deepest of them stop above the leaves, at that depth, to which the words below it move up.
 */
function endsFor({ hierarchy: { graph }, specific }: Labels): Int32Array {
  const stops = new Set(specific.items);
  const deepest = [...stops].reduce((depth, node) => Math.max(depth, graph.depths[node]), 0);
  const isCut = [...stops].some((node) => graph.depths[node] === deepest && !graph.isLeaf(node));
  return upTo(graph.size).map((node) => {
    if (!isCut || graph.depths[node] < deepest) return stops.has(node) || graph.isLeaf(node) ? node : -1;
    const above = graph.withAncestors([node]).filter((other) => graph.depths[other] === deepest);
    return above.length === 1 ? above[0] : -1;
  });
}

function rowsOfWords(hierarchy: Hierarchy, labelOf: Int32Array): { texts: string[]; labels: Labels } {
  const rows = hierarchy.nodes.flatMap((id, node) => {
    const { synonyms = [], description = "" } = hierarchy.glosses.get(id) ?? {};
    // A node that was given no name is called by its code, which teaches nothing.
    const texts = [...new Set([hierarchy.names[node], ...synonyms, description])].filter((text) => /\p{L}/u.test(text));
    return labelOf[node] < 0 ? [] : texts.map((text) => ({ text, label: labelOf[node] }));
  });
  if (rows.length === 0) {
    throw new Error(
      "The hierarchy has only codes, and no words to learn from. " +
        "Read it with its names, as in readHierarchy(path, { id, parent, name, synonyms, description }).",
    );
  }
  const labels = IndexLists.build(rows.length, (row) => [rows[row].label]);
  return { texts: rows.map(({ text }) => text), labels: new Labels(hierarchy, labels) };
}
