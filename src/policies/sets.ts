import { quoted } from "../basics/wording";

export const RELATIONS = ["self", "parents", "children", "ancestors", "descendants", "siblings"] as const;
export type Relation = (typeof RELATIONS)[number];

/** A set of training rows, relative to a node c, in the notation of Silla and Freitas. It is plain JSON. */
export type SetExpression =
  | { readonly op: Relation }
  | { readonly op: "below" | "belowEvery" | "union" | "minus" | "allExcept"; readonly of: readonly SetExpression[] };

const relation = (op: Relation): SetExpression => Object.freeze({ op });

/** The parts of a policy. A set of classes stands for the rows that have one of them as a most specific label. */
export const sets = Object.freeze({
  /** ∗(c) */
  self: relation("self"),
  /** ↑(c) */
  parents: relation("parents"),
  /** ↓(c) */
  children: relation("children"),
  /** ⇑(c) */
  ancestors: relation("ancestors"),
  /** ⇓(c) */
  descendants: relation("descendants"),
  /** ↔(c) */
  siblings: relation("siblings"),
  /** ⇓(X): the descendants of the classes, which are not themselves included. */
  below: (classes: SetExpression): SetExpression => ({ op: "below", of: [classes] }),
  /** The rows that are at or below every one of the classes: all rows, if there are no such classes. */
  belowEvery: (classes: SetExpression): SetExpression => ({ op: "belowEvery", of: [classes] }),
  /** The rows that are in any of the parts. */
  union: (...parts: readonly SetExpression[]): SetExpression => ({ op: "union", of: parts }),
  /** The rows of the first set that are in none of the others. */
  minus: (whole: SetExpression, ...parts: readonly SetExpression[]): SetExpression => ({
    op: "minus",
    of: [whole, ...parts],
  }),
  /** Tr \ (A ∪ B ∪ …) */
  allExcept: (...parts: readonly SetExpression[]): SetExpression => ({ op: "allExcept", of: parts }),
});

/** The fewest and the most operands. */
const OPERANDS = new Map([
  ["below", [1, 1]],
  ["belowEvery", [1, 1]],
  ["union", [0, Infinity]],
  ["minus", [1, Infinity]],
  ["allExcept", [0, Infinity]],
]);

/** A checked copy, which later changes to the user's object cannot reach. */
export function checkedExpression(value: unknown): SetExpression {
  const { op, of } = Object(value);
  if (RELATIONS.includes(op)) return { op };
  const [fewest, most] = OPERANDS.get(op) ?? [];
  if (Array.isArray(of) && of.length >= fewest && of.length <= most) return { op, of: of.map(checkedExpression) };
  throw new Error(`${quoted(value)} is not a set. Build it from \`sets\`, as in sets.union(sets.self, sets.children).`);
}
