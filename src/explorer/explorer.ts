import { extname } from "node:path";
import { Comparison } from "../analysis/comparison/comparison";
import { Report } from "../analysis/evaluation/report";
import { checkOptions } from "../basics/checks";
import { Displayable, type MimeBundle } from "../basics/displayable";
import { quoted } from "../basics/wording";
import { checkDataset } from "../data/dataset";
import { saveFile } from "../platform/save";
import { Table } from "../tables/table";
import { checkModel } from "../training/model";
import { explorerHtml, explorerPage, summaryTables } from "./markup";
import type { Snapshot } from "./snapshot";
import { takeSnapshot, type ExploreOptions } from "./take-snapshot";

/** An interactive view of every node. It shows itself as a cell's last value, and needs no running kernel. */
export class Explorer extends Displayable {
  /** @internal */
  readonly snapshot: Snapshot;

  /** @internal */
  constructor(snapshot: Snapshot) {
    super();
    this.snapshot = snapshot;
  }

  /** Writes one .html file, which works offline. */
  async save(path: string): Promise<void> {
    if (typeof path !== "string" || !/^\.html?$/i.test(extname(path))) {
      throw new Error(`Cannot save an explorer as ${quoted(path)}. End the path with .html.`);
    }
    await saveFile(path, explorerPage(this.snapshot));
  }

  override toString(): string {
    return summaryTables(this.snapshot).join("\n\n");
  }

  /** @internal */
  override richForms(): MimeBundle {
    return { "text/html": explorerHtml(this.snapshot) };
  }
}

/** Shows where a model fails: the whole hierarchy, and for each node its measures, confusions, rows and features. */
export function explore(source: Report | Comparison, options: ExploreOptions = {}): Explorer {
  if (!(source instanceof Report || source instanceof Comparison)) {
    throw new Error(
      `explore needs a Report or a Comparison, but got ${quoted(source)}. ` +
        "Make one with evaluate(model, test) or await comparePolicies(data).",
    );
  }
  checkOptions("explore", options, ["data", "train", "model", "suspects"]);
  const { data, train, model, suspects } = options;
  if (data !== undefined) checkDataset("The data option of explore", data);
  if (train !== undefined) checkDataset("The train option of explore", train);
  if (model !== undefined) checkModel("The model option of explore", model);
  if (suspects !== undefined && !(suspects instanceof Table && suspects.rows.every(({ doubt }) => doubt >= 0))) {
    throw new Error(`suspects must be the table that \`await suspectLabels(data)\` gives, but is ${quoted(suspects)}.`);
  }
  return new Explorer(takeSnapshot(source, options));
}
