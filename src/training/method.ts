import { countsOf } from "../basics/collections";
import { counted } from "../basics/wording";
import type { Dataset } from "../data/dataset";
import { describeEncoder, type Encoder } from "../features/encoder";
import { describeShape } from "../hierarchy/outline";
import type { Method } from "../model/record";
import { ESTIMATES, type Estimates, type Wiring } from "../model/wiring";
import type { Approach } from "./plan";

interface FitFacts {
  encoder: Encoder;
  wiring: Wiring;
  exceptions: readonly string[];
  /** Null if nothing had to be learnt. */
  learner: string | null;
  /** How many rows the taxonomy's words added. */
  added: number;
}

export function describeFit(approach: Approach, rows: Dataset, facts: FitFacts): Method {
  const { encoder, wiring, exceptions, learner, added } = facts;
  const { graph } = rows.hierarchy;
  const features = describeEncoder(encoder);
  const size = counted(rows.size, rows.parts.weights ? "weighted row" : "row");
  const words = added > 0 ? `, and on ${counted(added, "text")} from the taxonomy,` : "";
  const clauses = Array.from(countsOf(exceptions), ([what, count]) => `${counted(count, "node")} ${what}`);
  const summary = [
    approach.summary,
    `Trained on ${size}${words} over ${describeShape(graph)}.`,
    ...(learner === null ? [] : [`Learner: ${learner}.`]),
    ...(features === "" ? [] : [`Features, fitted on the training rows: ${features}.`]),
    ...(clauses.length === 0 ? [] : [`${clauses.join("; ")}.`]),
  ];
  return { summary, details: [...approach.details, scoreRule(wiring, graph.isTree)] };
}

function scoreRule({ estimates, starts, several }: Wiring, isTree: boolean): string {
  const readsEachParent = estimates.some((_, node) => starts[node + 1] - starts[node] > 1);
  const parents = isTree ? "its parent's score" : "the lowest score of its parents";
  const rules: Record<Estimates, string> = {
    conditional: readsEachParent
      ? "the mean, over its parents, of the parent's score times its output under that parent, capped by the lowest parent"
      : `its output times ${parents}`,
    marginal: `its output, capped by ${parents}`,
    exact: `${several ? "1 − ∏(1 − p) over" : "the sum of"} its own and its descendants' outputs, divided by the same over all nodes`,
  };
  const used = ESTIMATES.filter((_, code) => estimates.includes(code));
  const rule =
    used.length === 1
      ? rules[used[0]]
      : used.map((kind) => `${rules[kind]} where its output is ${kind}`).join(", and ");
  const scaling =
    "; siblings are then scaled to sum to their parent's score, or to at most that where training rows stop";
  return `A node's score is ${rule}${isTree && !several ? scaling : ""}.`;
}
