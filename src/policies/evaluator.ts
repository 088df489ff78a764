import { IndexLists } from "../basics/index-lists";
import { upTo } from "../basics/numbers";
import type { Graph } from "../hierarchy/graph";
import type { Labels } from "../hierarchy/labels";
import { subtree, type PolicyDefinition } from "./definitions";
import { RowSet } from "./row-set";
import type { Relation, SetExpression } from "./sets";

export interface ExampleRows {
  positive: RowSet;
  negative: RowSet;
}

type RowsAt = (node: number) => RowSet;

const MOST_CACHED_BITS = 2 ** 26;

const relatives: Record<Relation, (graph: Graph, node: number) => Int32Array> = {
  self: (_, node) => Int32Array.of(node),
  parents: (graph, node) => graph.parents.at(node),
  children: (graph, node) => graph.children.at(node),
  ancestors: (graph, node) => graph.ancestorsOf([node]),
  descendants: (graph, node) => graph.descendantsOf([node]),
  siblings: (graph, node) => graph.siblingsOf(node),
};

/** Gives the rows that an expression denotes. Training, tables and figures all get their sets from here. */
export class Evaluator {
  /** Tr: the rows that have a label. */
  readonly all: RowSet;
  readonly #graph: Graph;
  readonly #rowCount: number;
  readonly #rowsStoppingAt: IndexLists;
  /** Kept because each child of a node asks for it. */
  readonly #subtrees = new Map<number, RowSet>();
  /** By expression, and by its JSON. */
  readonly #functions = new Map<SetExpression | string, RowsAt>();
  #overClasses: Evaluator | undefined;

  /** `specific` lists each row's most specific nodes. */
  constructor(graph: Graph, specific: IndexLists) {
    this.#graph = graph;
    this.#rowCount = specific.count;
    this.#rowsStoppingAt = specific.transposed(graph.size);
    this.all = this.#rowsOf(upTo(graph.size));
  }

  static overRows(labels: Labels): Evaluator {
    return new Evaluator(labels.hierarchy.graph, labels.specific);
  }

  /** With one row a node, so that a set of rows is a set of classes. */
  static overClasses(graph: Graph): Evaluator {
    return new Evaluator(
      graph,
      IndexLists.build(graph.size, (node) => [node]),
    );
  }

  examples(policy: PolicyDefinition, node: number): ExampleRows {
    const positive = this.rows(policy.positive, node);
    return { positive, negative: this.rows(policy.negative, node).minus(positive) };
  }

  rows(expression: SetExpression, node: number): RowSet {
    return this.#compiled(expression)(node);
  }

  /** Equal expressions share one function, which keeps its latest answer: a policy's two sets often have parts in common. */
  #compiled(expression: SetExpression): RowsAt {
    const known = this.#functions.get(expression);
    if (known) return known;
    const text = JSON.stringify(expression);
    const rowsAt = this.#functions.get(text) ?? keepingLatest(this.#compile(expression));
    this.#functions.set(expression, rowsAt).set(text, rowsAt);
    return rowsAt;
  }

  #compile(expression: SetExpression): RowsAt {
    if (!("of" in expression)) {
      const classes = this.#classes(expression);
      return (node) => this.#rowsOf(classes(node));
    }
    if (JSON.stringify(expression) === JSON.stringify(subtree)) return (node) => this.#subtree(node);
    const { op, of } = expression;
    if (op === "below" || op === "belowEvery") {
      const classes = this.#classes(of[0]);
      if (op === "below") return (node) => this.#rowsOf(this.#graph.descendantsOf(classes(node)));
      return (node) => {
        const above = classes(node);
        let rows = above.length === 0 ? this.all : this.#subtree(above[0]);
        for (let i = 1; i < above.length; i++) rows = rows.intersection(this.#subtree(above[i]));
        return rows;
      };
    }
    const parts = of.map((part) => this.#compiled(part));
    if (op === "allExcept") parts.unshift(() => this.all);
    if (parts.length === 0) return () => this.#rowsOf(new Int32Array(0));
    return parts.reduce((left, right) =>
      op === "union" ? (node) => left(node).union(right(node)) : (node) => left(node).minus(right(node)),
    );
  }

  #classes(expression: SetExpression): (node: number) => Int32Array {
    if (!("of" in expression)) return relatives[expression.op].bind(null, this.#graph);
    const overClasses = (this.#overClasses ??= Evaluator.overClasses(this.#graph));
    return (node) => overClasses.rows(expression, node).toArray();
  }

  #subtree(node: number): RowSet {
    const cached = this.#subtrees.get(node);
    if (cached) return cached;
    if (this.#subtrees.size * this.#rowCount > MOST_CACHED_BITS) this.#subtrees.clear();
    const rows = this.#rowsOf(this.#graph.withDescendants([node]));
    if (!this.#graph.isLeaf(node)) this.#subtrees.set(node, rows);
    return rows;
  }

  #rowsOf(classes: Int32Array): RowSet {
    return RowSet.ofLists(this.#rowCount, this.#rowsStoppingAt, classes);
  }
}

function keepingLatest(rowsAt: RowsAt): RowsAt {
  let latest = -1;
  let rows: RowSet;
  return (node) => {
    if (node !== latest) rows = rowsAt(node);
    latest = node;
    return rows;
  };
}
