import type { Command } from "commander";
import { join, resolve } from "node:path";
import type { Row } from "../basics/row";
import type { AnalysisInput } from "../notebook/analysis/cells";
import { addFileFlags, nameList, wholeNumber } from "./flags";
import { runNotebook } from "./run";

export function register(program: Command): void {
  const command = program
    .command("analyse")
    .alias("analyze")
    .summary("write and run a notebook that analyses your own file")
    .description(
      "Write analysis.ipynb for a labelled table, run it, and export analysis.html: a summary of the data, " +
        "warnings, policy tables, a comparison of the policies, per-node figures and the worst nodes.",
    )
    .argument("<data>", "a file of labelled rows")
    .requiredOption("--out <folder>", "where the notebook and the page go")
    .option("--test <file>", "rows to test on; by default a quarter of the data is held back")
    .helpOption("-h, --help")
    .optionsGroup("Labels:")
    .option("--labels <columns>", "a column of paths or ids, or one column a level: A,B,C", nameList)
    .option("--separator <text>", 'between the levels of a path, "/" by default')
    .option("--multiple <text>", "between several labels in one cell")
    .option("--prefixes <lengths>", "the levels are prefixes of a code: 2,4,6", (v) => nameList(v).map(wholeNumber))
    .option("--names <column>", "the display name of each row's label")
    .option("--hierarchy <file>", "a declared taxonomy; otherwise it is taken from the labels")
    .option("--hierarchy-id <column>", "its column of ids")
    .option("--hierarchy-parent <column>", "its column of parents")
    .option("--hierarchy-name <column>", "its column of names")
    .option("--hierarchy-levels <columns>", "its columns, one a level", nameList)
    .option("--hierarchy-separator <text>", "between the levels of its paths")
    .optionsGroup("Other columns:")
    .option("--features <columns>", "numeric and categorical; by default all that have no other role", nameList)
    .option("--text <columns>", "free text, read as TF-IDF", nameList)
    .option("--vectors <columns>", "embeddings", nameList)
    .option("--ignore <columns>", "not features", nameList)
    .option("--group <column>", "rows of a group stay on one side of the split")
    .option("--weight <column>", "each row's weight");
  addFileFlags(command).action(analyse);
}

async function analyse(data: string, { out, ...flags }: Row): Promise<void> {
  const { writeAnalysis }: typeof import("../notebook/analysis/write") = require("../notebook/analysis/write");
  if (out === "") throw new Error("--out needs the name of a folder.");
  const notebook = join(out, "analysis.ipynb");
  await writeAnalysis(notebook, inputOf(data, flags));
  await runNotebook(notebook, { out: notebook, html: join(out, "analysis.html") });
  console.log('To go on from here, open the notebook with "hierlab lab".');
}

function inputOf(data: string, { test, hierarchy, ...flags }: Row): AnalysisInput {
  const options: Row = {};
  const hierarchyOptions: Row = {};
  for (const [flag, value] of Object.entries(flags)) {
    const ofHierarchy = /^hierarchy(.+)/.exec(flag)?.[1].toLowerCase();
    if (ofHierarchy === undefined) options[flag] = flag === "labels" && value.length === 1 ? value[0] : value;
    else if (hierarchy === undefined) throw new Error(`--hierarchy-${ofHierarchy} needs --hierarchy.`);
    else hierarchyOptions[ofHierarchy] = value;
  }
  if (options.labels === undefined && !/\.arff(\.gz)?$/i.test(data)) {
    throw new Error("Say where the labels are: --labels path for one column, or --labels family,genus,species.");
  }
  return {
    data: resolve(data),
    options,
    test: test === undefined ? undefined : resolve(test),
    hierarchy: hierarchy === undefined ? undefined : { path: resolve(hierarchy), options: hierarchyOptions },
  };
}
