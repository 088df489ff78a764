import { rowsInAStep } from "../basics/work";
import type { FeatureColumns } from "../columns/feature-columns";
import { withEnds } from "../decoders/one-node";
import { denseWidth, encode, type Encoder } from "../features/encoder";
import { warnOfUnfamiliar } from "../features/unfamiliar";
import type { Hierarchy } from "../hierarchy/hierarchy";
import { Scores } from "../hierarchy/scores";
import type { Matrix } from "../matrix/matrix";
import type { Calibration } from "./calibration";
import type { Form, FittedLearner } from "./forms/form";
import { Joiner } from "./join";
import type { CandidateRecord, CodingRule, DecoderChoice, Method, NodeTraining } from "./record";
import { rowByRow, Search, type Goal } from "./search";
import type { Wiring } from "./wiring";

/** All that a model knows beside its hierarchy. Saved models hold it as it is: see docs/saved-models.md. */
export type ModelState = {
  encoder: Encoder;
  /** Null where no node had anything to learn. */
  fitted: FittedLearner | null;
  wiring: Wiring;
  calibration: Calibration | null;
  nodeTraining: readonly NodeTraining[];
  method: Method;
  /** There if `autocode` made the model. */
  coding?: CodingRule;
  /** These two are there if `auto` made the model. */
  decoder?: DecoderChoice;
  candidates?: { measure: string; rows: CandidateRecord[] };
};

/** With fewer nodes it is quicker to score them all, many rows at a time. */
const FEWEST_NODES_SEARCHED = 300;

/** Each block pays a fixed cost for each column, so a very wide table gets blocks of up to eight steps. */
function rowsToEncode(encoder: Encoder): number {
  const rows = rowsInAStep(denseWidth(encoder));
  return Math.max(rows, Math.min(8 * rows, 256));
}

/** Takes rows from their columns to their scores, a block at a time. */
export class Scorer {
  readonly #joiner: Joiner;
  readonly #blockRows: number;
  /** Whether rows list only their scores above 0. A calibration would lift the others above 0 too. */
  readonly #isListed: boolean;
  #search: Search | undefined;

  constructor(
    readonly hierarchy: Hierarchy,
    readonly state: ModelState,
    readonly form: Form | null,
  ) {
    this.#joiner = new Joiner(hierarchy.graph, state.wiring);
    this.#isListed = form?.shortlist !== undefined && !state.calibration;
    const joined = rowsInAStep(this.#isListed ? 1 : hierarchy.nodes.length);
    this.#blockRows = Math.min(joined, rowsToEncode(state.encoder), form?.blockRows ?? Infinity);
  }

  /** All the rows in one matrix. */
  all(input: FeatureColumns, local: boolean): Scores {
    warnOfUnfamiliar(this.state.encoder, input);
    const scores = withEnds(new Scores(this.hierarchy, input.size), this.state.wiring);
    for (const [from, matrix] of this.#matrices(input)) this.#write(matrix, scores, from, local);
    return scores;
  }

  /** The rows in order, in memory that does not grow with their number. With a goal, scores that it does not need may be 0. */
  *blocks(input: FeatureColumns, local: boolean = false, goal?: Goal): Generator<Scores> {
    // Raw outputs are only ever taken beside the scores, which have warned already.
    if (!local) warnOfUnfamiliar(this.state.encoder, input);
    if (goal && this.#joiner.goesDownward && this.hierarchy.nodes.length >= FEWEST_NODES_SEARCHED)
      yield* this.#searched(input, goal);
    else for (const [, matrix] of this.#matrices(input)) yield this.of(matrix, local);
  }

  *#searched(input: FeatureColumns, goal: Goal): Generator<Scores> {
    const { fitted, wiring, calibration, encoder } = this.state;
    const search = (this.#search ??= new Search(this.hierarchy, this.#joiner, wiring, calibration));
    const onDemand = this.form?.onDemand;
    for (const [, matrix] of this.#matrices(input, onDemand && rowsToEncode(encoder))) {
      const outputs = onDemand?.(fitted!, matrix) ?? rowByRow(this.outputs(matrix), matrix.rows);
      yield withEnds(search.block(matrix.rows, outputs, goal), wiring);
    }
  }

  of(matrix: Matrix, local: boolean = false): Scores {
    if (this.#isListed && !local) return this.#listed(matrix);
    const scores = withEnds(new Scores(this.hierarchy, matrix.rows), this.state.wiring);
    this.#write(matrix, scores, 0, local);
    return scores;
  }

  /** One row's scores from a search that leaves nothing out. Null if the model's own does not either. */
  withoutBeam({ columns }: FeatureColumns, row: number): Scores | null {
    return this.#isListed ? this.#listed(encode(this.state.encoder, columns, row, row + 1), true) : null;
  }

  /** The learner's outputs, row after row. */
  outputs(matrix: Matrix): Float32Array | Float64Array {
    return this.form?.predict(this.state.fitted!, matrix) ?? new Float64Array(0);
  }

  *#matrices({ size, columns }: FeatureColumns, blockRows: number = this.#blockRows): Generator<[number, Matrix]> {
    for (let from = 0; from < size; from += blockRows) {
      yield [from, encode(this.state.encoder, columns, from, Math.min(size, from + blockRows))];
    }
  }

  #listed(matrix: Matrix, everything?: boolean): Scores {
    const { fitted, wiring } = this.state;
    const { nodes, scores } = this.#joiner.listed(this.form!.shortlist!(fitted!, matrix, everything));
    return withEnds(Scores.sparse(this.hierarchy, nodes, scores), wiring);
  }

  #write(matrix: Matrix, scores: Scores, firstRow: number, local: boolean): void {
    if (this.#isListed && !local) {
      const read = this.#listed(matrix).reader();
      for (let row = 0; row < matrix.rows; row++) scores.row(firstRow + row).set(read(row).values);
      return;
    }
    const { calibration } = this.state;
    const outputs = this.outputs(matrix);
    const width = outputs.length / matrix.rows;
    for (let row = 0; row < matrix.rows; row++) {
      const into = scores.row(firstRow + row);
      this.#joiner[local ? "local" : "scores"](outputs.subarray(row * width, (row + 1) * width), into);
      if (calibration && !local) this.#joiner.calibrate(calibration, into);
    }
  }
}
