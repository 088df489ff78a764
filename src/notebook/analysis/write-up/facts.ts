import { diagnose, type Comparison, type Report } from "../../../analysis";
import type { Finding } from "../../../analysis/diagnosis/finding";
import { withoutWarnings } from "../../../basics/warn";
import type { Suspect } from "../../../coding/suspects";
import type { Dataset } from "../../../data";
import { explore } from "../../../explorer";
import type { Result as Mistakes } from "../../../explorer/snapshot";
import { nodeTitles, titleText } from "../../../hierarchy/titles";
import { specificSets } from "../../../measures/cases";
import { outcomes } from "../../../measures/sets/outcomes";
import type { TableColumn } from "../../../tables/column";
import type { Table } from "../../../tables/table";
import type { Model } from "../../../training";
import { resultOf, type Result } from "../result";
import { nodeLink, type Prose } from "./prose";

export interface WriteUpParts {
  /** Fitted on `train`, usually by `auto`. */
  model: Model;
  /** Of that model on `test`. */
  report: Report;
  train: Dataset;
  test: Dataset;
  /** From `comparePolicies`. */
  comparison: Comparison;
  /** From `suspectLabels`. */
  suspects?: Table<Suspect>;
  /** The model's file, and the number of rows that the saved model was trained on. */
  saved?: { file: string; rows: number };
  /** Sentences on how the data was read. */
  remarks?: readonly string[];
  /** Sentences on the work that was not done. */
  leftOut?: readonly string[];
}

/** How one test row was answered. A broad answer is right as far as it goes, but stops short of the truth. */
export interface Answer {
  kind: "exact" | "broad" | "wrong";
  /** The score of its least sure node. Null without an answer. */
  confidence: number | null;
}

/** What the parts of a write-up share. A node is its position in the report's hierarchy. */
export interface Facts extends WriteUpParts {
  result: Result;
  answers: Answer[];
  /** The explorer's, so that the two agree. */
  mistakes: Mistakes;
  findings: Finding[];
  title(node: number): string;
  link(node: number): Prose;
}

export async function factsOf(parts: WriteUpParts): Promise<Facts> {
  const { report, train, test } = parts;
  const { nodes, names, graph } = report.hierarchy;
  const titles = nodeTitles(nodes, names, graph).map((title) =>
    // One name is enough to place a bare code in a sentence.
    titleText({ ...title, under: title.under?.replace(/ · .*/s, ", …") ?? null }),
  );
  return {
    ...parts,
    result: await resultOf(report, train),
    answers: answersOf(report),
    mistakes: explore(report).snapshot.results[0],
    findings: await withoutWarnings(async () => diagnose(train, { test }).rows),
    title: (node) => titles[node],
    link: (node) => nodeLink(nodes[node], titles[node]),
  };
}

function answersOf({ cases, scores, size }: Report): Answer[] {
  const { missed, extra } = cases.once(outcomes);
  const { predicted } = cases.once(specificSets);
  return Array.from({ length: size }, (_, row) => {
    const given = Array.from(predicted.at(row), (node) => scores?.at(row, node) ?? 0);
    const isWrong = extra.lengthOf(row) > 0 || given.length === 0;
    return {
      kind: isWrong ? "wrong" : missed.lengthOf(row) > 0 ? "broad" : "exact",
      confidence: given.length > 0 ? Math.min(...given) : null,
    };
  });
}

export function decimal(value: number | null): string {
  return value?.toFixed(3) ?? "–";
}

/** A column of shares, which readers see as percentages. */
export function shares(name: string): TableColumn {
  return { name, heading: `${name} (%)`, show: (row) => 100 * (row[name] ?? NaN), digits: 1 };
}
