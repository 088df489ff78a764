import { cached } from "../../basics/collections";
import { IndexLists } from "../../basics/index-lists";
import { upTo } from "../../basics/numbers";
import { Graph } from "../../hierarchy/graph";
import type { Matrix, SparseBlock } from "../../matrix/matrix";
import { sideBySide } from "../../matrix/stack";
import type { Calibration } from "../calibration";
import { Joiner } from "../join";
import type { Wiring } from "../wiring";
import type { FittedLearner, Form } from "./form";
import { BLOCK } from "./kernel/similarities";

export const AVERAGE = "average";

/** One step of the model's encoder, by its position, and the columns of the matrix's block that it fills. */
export type Span = { step: number; from: number; to: number };

/** One of the models that are averaged. The encoder has the steps of them all, each once. */
export type Member = {
  share: number;
  /** The call that makes it. */
  call: string;
  fitted: FittedLearner | null;
  wiring: Wiring;
  calibration: Calibration | null;
  dense: Span[];
  sparse: Span[];
};

/** Its outputs are the nodes' scores, so it needs each node's parents. */
export type FittedAverage = FittedLearner<{ parents: { starts: Int32Array; items: Int32Array } }, Member>;

/** The weighted mean of several models' scores. `formOf` finds how each of them predicts. */
export function averageForm(formOf: (fitted: FittedLearner) => Form): Form<FittedAverage> {
  const readied = new WeakMap<Member, { joiner: Joiner; form: Form | null }>();
  return {
    kind: AVERAGE,
    // A kernel takes the fewest rows at once of any member.
    blockRows: BLOCK,
    predict({ prepared: { parents }, parts }, matrix) {
      const scores = new Float64Array(parents.starts.length - 1);
      const mean = new Float64Array(matrix.rows * scores.length);
      for (const member of parts) {
        const { share, fitted, wiring, calibration } = member;
        const { joiner, form } = cached(readied, member, () => ({
          joiner: new Joiner(new Graph(new IndexLists(parents.starts, parents.items)), wiring),
          form: fitted && formOf(fitted),
        }));
        const outputs = form?.predict(fitted!, columnsFor(member, matrix)) ?? new Float64Array(0);
        const width = outputs.length / matrix.rows;
        for (let row = 0, at = 0; row < matrix.rows; row++) {
          joiner.scores(outputs.subarray(row * width, (row + 1) * width), scores);
          if (calibration) joiner.calibrate(calibration, scores);
          for (let node = 0; node < scores.length; node++) mean[at++] += share * scores[node];
        }
      }
      return mean;
    },
  };
}

/** The matrix that the member's own encoder would have made. */
function columnsFor(member: Member, { rows, dense, sparse }: Matrix): Matrix {
  const picked = member.dense.flatMap(({ from, to }) => [...upTo(to - from, from)]);
  const values = new Float32Array(rows * picked.length);
  for (let row = 0, at = 0; row < rows; row++) {
    for (const column of picked) values[at++] = dense.values[row * dense.columns + column];
  }
  const blocks = member.sparse.map((span) => sparseSpan(sparse, span));
  return { rows, dense: { columns: picked.length, values }, sparse: sideBySide(rows, blocks) };
}

function sparseSpan(block: SparseBlock, { from, to }: Span): SparseBlock {
  const starts = new Int32Array(block.starts.length);
  const [indices, values]: number[][] = [[], []];
  for (let row = 1; row < starts.length; row++) {
    for (let k = block.starts[row - 1]; k < block.starts[row] && block.indices[k] < to; k++) {
      if (block.indices[k] < from) continue;
      indices.push(block.indices[k] - from);
      values.push(block.values[k]);
    }
    starts[row] = indices.length;
  }
  return { columns: to - from, starts, indices: Int32Array.from(indices), values: Float32Array.from(values) };
}
