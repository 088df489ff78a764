import type { NodeRow } from "../../../analysis/evaluation/breakdown";
import type { Report } from "../../../analysis/evaluation/report";
import { checkNumber } from "../../../basics/checks";
import { counted, grouped } from "../../../basics/wording";
import type { Hierarchy, NodeRef } from "../../../hierarchy/hierarchy";
import { nodeMeasure, type NodeMeasure } from "../../style/node-measures";
import { numberText } from "../../style/text";
import { nodeHover } from "../../tree/describe";
import { focusOn, type Focus } from "../../tree/focus";

export interface NodeChoice {
  /** A measure of `report.nodes`, such as "recall" or "hLoss". "f1" by default. */
  metric?: NodeMeasure["name"] | (string & {});
  /** Takes only this node and what lies below it. */
  under?: NodeRef;
  /** Leaves out the nodes that have fewer true rows. */
  minSupport?: number;
}

export const NODE_CHOICE = ["metric", "under", "minSupport"];

/** One measure of a report, over the nodes that the user chose. */
export class MeasuredNodes {
  readonly hierarchy: Hierarchy;
  readonly measure: NodeMeasure;
  readonly focus: Focus;
  /** Those in focus that are not ignored and have enough support, the best supported first. */
  readonly nodes: number[];
  /** Says what `minSupport` left out. */
  readonly note: string;
  readonly #rows: Map<number, NodeRow>;

  constructor(report: Report, { metric, under, minSupport = 0 }: NodeChoice) {
    this.hierarchy = report.hierarchy;
    this.measure = nodeMeasure(metric);
    this.focus = focusOn(report.hierarchy, under);
    checkNumber("minSupport", minSupport, { min: 0 });
    this.#rows = new Map(report.nodes.rows.map((row) => [report.hierarchy.indexOf(row.node), row]));
    const judged = this.focus.nodes
      .filter((node) => !this.isIgnored(node))
      .sort((a, b) => this.support(b) - this.support(a));
    if (judged.length === 0)
      throw new Error(`The report ignores every node${this.focus.where}, so there is nothing to draw.`);
    this.nodes = judged.filter((node) => this.support(node) >= minSupport);
    const rows = counted(minSupport, "true row");
    if (this.nodes.length === 0) {
      throw new Error(
        `No node${this.focus.where} has ${rows}. Lower minSupport to at most ${this.support(judged[0])}.`,
      );
    }
    const dropped = judged.length - this.nodes.length;
    this.note = dropped > 0 ? `Left out: ${counted(dropped, "node")} with fewer than ${rows}.` : "";
  }

  isIgnored(node: number): boolean {
    return !this.#rows.has(node);
  }

  value(node: number): number | null {
    return this.#rows.get(node)?.[this.measure.name] ?? null;
  }

  support(node: number): number {
    return this.#rows.get(node)?.support ?? 0;
  }

  /** The worst first, or for a count the largest; among equals the best supported; undefined values last. */
  worstFirst(): number[] {
    const sign = this.measure.better === "higher" ? 1 : -1;
    const rank = (node: number): number => sign * (this.value(node) ?? sign * Number.MAX_VALUE);
    return this.nodes.toSorted((a, b) => rank(a) - rank(b));
  }

  hover(node: number): string {
    const row = this.#rows.get(node);
    if (!row) return nodeHover(this.hierarchy, node, "ignored by the report");
    return nodeHover(
      this.hierarchy,
      node,
      `${this.measure.title}: ${numberText(this.value(node))}`,
      `${counted(row.support, "true row")}, ${grouped(row.predicted)} predicted`,
      `precision ${numberText(row.precision)}, recall ${numberText(row.recall)}`,
      row.note ?? "",
    );
  }

  /** Explains the dash, if any of these nodes shows one. */
  dashNote(shown: readonly number[]): string {
    const blank = shown.filter((node) => this.value(node) === null);
    const reasons = [
      blank.some((node) => !this.isIgnored(node)) && `has ${this.measure.undefinedFor}`,
      blank.some((node) => this.isIgnored(node)) && "is ignored",
    ];
    return blank.length > 0 ? `A dash is undefined, not 0: the node ${reasons.filter(Boolean).join(", or ")}.` : "";
  }
}
