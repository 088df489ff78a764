import { checkNumber, checkOptions } from "../../basics/checks";
import type { Row } from "../../basics/row";
import { counted } from "../../basics/wording";
import { checkDataset, Dataset } from "../../data/dataset";
import type { Policy } from "../../policies/definitions";
import { resolvePolicy } from "../../policies/resolve";
import { Table } from "../../tables/table";
import { trainableRows } from "../../training/training-data";
import type { Finding } from "./finding";
import { exampleFindings, onlyChildren, unseenClasses } from "./node-findings";
import { identicalRows, sharedGroups, unlabelledRows } from "./row-findings";

export interface DiagnoseOptions {
  /** Checked for rows and groups that it shares with training, and for classes that training lacks. */
  test?: Dataset;
  /** The one whose positives and negatives are counted. "parent" by default, as in `perNode`. */
  policy?: Policy;
  /** A node with fewer positives has few. 10 by default. */
  few?: number;
  /** The ratio of a node's larger side to its smaller that counts as extreme. 50 by default. */
  imbalance?: number;
}

/** What may mislead the training or the test, found without fitting. One row for each kind of trouble that is there. */
export function diagnose(train: Dataset, options: DiagnoseOptions = {}): Table<Finding> {
  checkDataset("diagnose", train);
  if (options instanceof Dataset)
    throw new Error("diagnose takes the test set by name: diagnose(train, { test: test }).");
  checkOptions("diagnose", options, ["test", "policy", "few", "imbalance"]);
  const { test } = options;
  if (test !== undefined) checkDataset("The test option of diagnose", test);
  const policy = resolvePolicy(options.policy ?? "parent");
  const few = checkNumber("few", options.few ?? 10, { min: 1, whole: true });
  const imbalance = checkNumber("imbalance", options.imbalance ?? 50, { above: 1 });

  const { labels } = trainableRows(train);
  const findings = [
    ...unlabelledRows(train),
    ...exampleFindings(labels, policy, { few, imbalance }),
    ...onlyChildren(train.hierarchy),
    ...identicalRows(train, test),
    ...(test ? [...sharedGroups(train, test), ...unseenClasses(labels, test.labels)] : []),
  ];
  return new Table(findings, {
    columns: ["finding", "count", "nodes", "rows", "detail", "advice"],
    title: `Diagnosis of ${counted(train.size, "training row")}${test ? ` and ${counted(test.size, "test row")}` : ""}`,
    note: findings.length > 0 ? "Each of .rows lists all its nodes or rows." : "Nothing was found amiss.",
    shownAs: (rows) => new Table<Row>(rows, { columns: ["finding", "detail", "advice"] }),
  });
}
