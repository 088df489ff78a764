import { readdirSync } from "node:fs";
import { readDataset, readHierarchy } from "hierlab";
import { dataPath } from "./measure.mjs";

const hmc = (...names) => readDataset(names.map((name) => dataPath("hmc", `${name}.arff`)));
const clinc = (part) =>
  readDataset(dataPath("clinc150", `${part}.csv`), { labels: ["domain", "intent"], text: ["text"] });

const sets = {
  imclef: { train: () => hmc("ImCLEF07A_Train"), test: () => hmc("ImCLEF07A_Test") },
  clinc: { train: () => clinc("train"), test: () => clinc("test") },
  eisen: {
    train: () => hmc("eisen_GO.train", "eisen_GO.valid"),
    test: () => hmc("eisen_GO.test"),
    ignore: ["GO0003674", "GO0005575", "GO0008150"],
  },
};

/** The fits that are timed beside Python. */
export const workloads = {
  "imclef-siblings": { ...sets.imclef, policy: "siblings", C: 1 },
  "imclef-less-inclusive": { ...sets.imclef, policy: "less-inclusive", C: 1 },
  "clinc-siblings": { ...sets.clinc, policy: "siblings", C: 10 },
  "clinc-less-inclusive": { ...sets.clinc, policy: "less-inclusive", C: 10 },
  "eisen-go-parent": { ...sets.eisen, policy: "parent", C: 0.03 },
};

/** Holds back every nth row, from the first. */
export function everyNth(data, n) {
  const rows = [...Array(data.size).keys()];
  return { train: data.take(rows.filter((row) => row % n)), test: data.take(rows.filter((row) => row % n === 0)) };
}

/** ESCO's job titles, from these files or from those of all 21 languages. */
export async function escoTitles(files = readdirSync(dataPath("esco", "titles")).sort()) {
  const hierarchy = await readHierarchy(dataPath("esco", "taxonomy.csv"), {
    id: "code",
    parent: "parent",
    name: "name",
  });
  const paths = files.map((file) => dataPath("esco", "titles", file));
  return readDataset(paths, { labels: "code", text: ["title"], hierarchy });
}
