import { readFile } from "node:fs/promises";
import { refuseOptions } from "../basics/checks";
import type { Row } from "../basics/row";
import { throwIfStopped } from "../basics/work";
import type { Dataset } from "../data/dataset";
import { dataset } from "../data/make-dataset";
import { Hierarchy } from "../hierarchy/hierarchy";
import { embeddedPath, type Embedded, type EmbeddedName } from "./embedded";

/** WordNet's definitions of animals, as text, over a DAG. Rows may stop at an inner node and have several labels. */
export async function animals(): Promise<Dataset> {
  refuseOptions("datasets.animals", arguments[0]);
  const { rows, edges = [] } = await load("animals");
  const hierarchy = Hierarchy.fromEdges(edges);
  return dataset(rows, { labels: "label", multiple: ";", hierarchy, text: ["gloss"], ignore: ["name"] });
}

/** The USDA's foods, by their nutrients, over a tree of uneven depth. The labels are cut from `description`, so it is no feature. */
export async function foods(): Promise<Dataset> {
  refuseOptions("datasets.foods", arguments[0]);
  const { rows } = await load("foods");
  return dataset(rows, { labels: ["group", "food", "kind"], ignore: ["description"] });
}

async function load(name: EmbeddedName): Promise<{ rows: Row[]; edges: Embedded["edges"] }> {
  throwIfStopped();
  const text = await readFile(embeddedPath(`${name}.json`), "utf8").catch((cause: Error) => {
    throw new Error(`Cannot read the ${name} data, which \`npm run build\` makes: ${cause.message}`, { cause });
  });
  const { columns, rows, edges }: Embedded = JSON.parse(text);
  return { rows: rows.map((cells) => Object.fromEntries(columns.map((column, c) => [column, cells[c]]))), edges };
}
