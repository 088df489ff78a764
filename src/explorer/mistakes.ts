import type { Report } from "../analysis/evaluation/report";
import type { IndexLists } from "../basics/index-lists";
import { specificSets } from "../measures/cases";
import { chargedNodes } from "../measures/sets/h-loss";
import { outcomes } from "../measures/sets/outcomes";
import { NO_NODE, type Mistakes, type Result, type Tally } from "./snapshot";

const MOST_CONFUSED = 8;
const MOST_ANCESTORS = 3;
const MOST_PAIRS = 10;

/** Where each node's mistakes began, and what stood in its place. */
export function mistakesOf({ cases }: Report): Pick<Result, "misses" | "falseAlarms" | "confusions"> {
  const { graph } = cases;
  const { missed, extra } = cases.once(outcomes);
  const { truth, predicted } = cases.once(specificSets);
  const charged = cases.once(chargedNodes);

  /** A row's own label is set against the other side's labels, and a node above it against nodes as high as itself. */
  const inPlaceOf = (node: number, labels: Int32Array, others: Int32Array): Int32Array =>
    graph.mostSpecific(
      labels.includes(node) ? others : others.filter((other) => graph.depths[other] <= graph.depths[node]),
    );

  const kind = (wrong: IndexLists, labels: IndexLists, opposite: IndexLists, oppositeLabels: IndexLists): Mistakes => {
    const rowsByNode = wrong.transposed(graph.size);
    const mistakes: Mistakes = { count: [], own: [], beganAt: [], confusedWith: [] };
    for (let node = 0; node < graph.size; node++) {
      const rows = rowsByNode.at(node);
      const ancestors = new Set(rows.length > 0 ? graph.ancestorsOf([node]) : []);
      const [beganAt, confusedWith] = [new Counter(), new Counter()];
      let own = 0;
      for (const row of rows) {
        for (const first of charged.at(row)) {
          if (first === node) own++;
          else if (ancestors.has(first)) beganAt.add(first);
        }
        let others = inPlaceOf(node, labels.at(row), opposite.at(row));
        // The other side may simply have stopped higher up.
        if (others.length === 0) others = oppositeLabels.at(row).filter((other) => ancestors.has(other));
        for (const other of others.length > 0 ? others : [NO_NODE]) confusedWith.add(other);
      }
      mistakes.count.push(rows.length);
      mistakes.own.push(own);
      mistakes.beganAt.push(beganAt.commonest(MOST_ANCESTORS));
      mistakes.confusedWith.push(confusedWith.commonest(MOST_CONFUSED));
    }
    return mistakes;
  };

  const pairs = new Counter();
  for (let row = 0; row < cases.size; row++) {
    const given = predicted.at(row).filter((node) => extra.at(row).includes(node));
    for (const node of truth.at(row)) {
      if (missed.at(row).includes(node)) for (const other of given) pairs.add(node * graph.size + other);
    }
  }
  return {
    misses: kind(missed, truth, extra, predicted),
    falseAlarms: kind(extra, predicted, missed, truth),
    confusions: pairs
      .commonest(MOST_PAIRS)
      .map(([pair, rows]) => [Math.floor(pair / graph.size), pair % graph.size, rows]),
  };
}

class Counter {
  readonly #counts = new Map<number, number>();

  add(key: number): void {
    this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
  }

  commonest(most: number): Tally[] {
    return [...this.#counts].sort((a, b) => b[1] - a[1] || a[0] - b[0]).slice(0, most);
  }
}
