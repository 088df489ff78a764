import { reserve } from "../../../../matrix/simd/assembly/memory";
import { spend } from "../../../../matrix/simd/assembly/pause";
import { Descent } from "./descent";
import { Design } from "./design";
import { Operands } from "./operands";
import { Output } from "./output";
import { Preconditioner } from "./preconditioner";
import { Sigmoid } from "./sigmoid";
import { Softmax } from "./softmax";
import { balanceClasses, balanceSides, sideWeight } from "./targets";
import { Team } from "./team";
import { addScaled, bytes, fill, setScaled } from "./vectors";

const MOST_ITERATIONS = 1000;

/**
 * Minimises Σ weight · loss + penalty · ‖w‖² / 2 for a batch of outputs in step, by preconditioned conjugate gradients.
 * An iteration passes over the features twice, for the gradient and for the direction's effect on the logits.
 * The line search then needs the logits alone, so it can afford to be nearly exact.
 */
export class Solver {
  readonly outputs: StaticArray<Output>;
  /** One for each output or, if they are `joint`, one for all. */
  readonly descents: StaticArray<Descent>;
  /** The outputs that have not converged come first. */
  private readonly open: StaticArray<Output>;
  private readonly operands: Operands;
  private readonly preconditioner: Preconditioner;
  private readonly spare: usize;

  constructor(
    readonly design: Design,
    count: i32,
    readonly joint: bool,
    private readonly team: Team,
  ) {
    const operands = new Operands(count, design.width, design.rows.slots);
    this.outputs = new StaticArray<Output>(count);
    this.descents = new StaticArray<Descent>(joint ? 1 : count);
    this.open = new StaticArray<Output>(count);
    this.operands = operands;
    this.preconditioner = new Preconditioner(design, operands, team.classes);
    this.spare = reserve(team.stretch);
    const solo = new Team(1, 1, team.stretch);
    for (let k = 0; k < count; k++) {
      this.outputs[k] = new Output(design);
      spend(design.width + design.rows.slots);
      if (joint) continue;
      const alone = new StaticArray<Output>(1);
      alone[0] = this.outputs[k];
      this.descents[k] = new Descent(design, new Sigmoid(alone), solo);
    }
    if (joint) this.descents[0] = new Descent(design, new Softmax(this.outputs, team, design.rows.fittedSlots), team);
  }

  /** Called once the targets have been written. Each output starts at the intercept that suits it with no weights. */
  start(balanced: bool): void {
    const rows = this.design.rows;
    if (balanced && this.joint) balanceClasses(this.outputs, rows, this.team);
    for (let k = 0; k < this.outputs.length; k++) {
      const output = this.outputs[k];
      if (balanced && !this.joint) balanceSides(output, rows);
      const others = this.joint ? f64(rows.fitted) : sideWeight(output, -1, rows);
      const intercept = f32(Math.log(sideWeight(output, 1, rows) / others));
      store<f32>(output.weights, intercept);
      fill(output.logits, intercept, rows.fittedSlots);
      spend(rows.slots);
    }
    for (let k = 0; k < this.descents.length; k++) this.descents[k].lookAt(0);
  }

  /** Goes on from the weights so far, until each output is within about `tolerance` of its least loss, as a share. */
  solve(penalty: f64, tolerance: f64): void {
    const descents = this.descents;
    for (let k = 0; k < descents.length; k++) descents[k].reopen();
    this.preconditioner.expire();
    for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
      const count = this.listOpen();
      if (count === 0) return;
      this.findGradients(count, f32(penalty));
      this.steer(count, f32(penalty));
      for (let k = 0; k < descents.length; k++) if (!descents[k].done) descents[k].turn();
      this.findMoves(count);
      for (let k = 0; k < descents.length; k++)
        if (!descents[k].done) descents[k].descend(penalty, tolerance, iteration);
    }
  }

  /** The weighted Brier score of all outputs, summed over the rows that were held back. */
  heldBackLoss(): f64 {
    const rows = this.design.rows;
    this.operands.clear();
    for (let k = 0; k < this.outputs.length; k++) this.operands.add(this.outputs[k].weights, this.outputs[k].moves);
    this.design.multiply(this.operands, rows.fittedSlots, rows.slots);
    let loss: f64 = 0;
    for (let k = 0; k < this.descents.length; k++) loss += this.descents[k].heldBackLoss();
    return loss;
  }

  converged(output: i32): bool {
    return this.descents[this.joint ? 0 : output].done;
  }

  private listOpen(): i32 {
    let count = 0;
    for (let k = 0; k < this.outputs.length; k++) if (!this.converged(k)) this.open[count++] = this.outputs[k];
    return count;
  }

  private hindered(): bool {
    for (let k = 0; k < this.descents.length; k++) if (!this.descents[k].done && this.descents[k].hindered) return true;
    return false;
  }

  private findGradients(count: i32, penalty: f32): void {
    this.operands.clear();
    for (let k = 0; k < count; k++) {
      const output = this.open[k];
      const gradient = output.lastGradient;
      output.lastGradient = output.gradient;
      output.gradient = gradient;
      setScaled(gradient, penalty, output.weights, this.design.width);
      this.operands.add(gradient, output.residuals);
      spend(this.design.width);
    }
    this.design.addTransposed(this.operands);
  }

  private steer(count: i32, penalty: f32): void {
    const width = this.design.width;
    this.preconditioner.update(this.open, count, penalty, this.hindered());
    for (let k = 0; k < count; k++) {
      this.preconditioner.apply(this.open[k]);
      spend(width);
    }
    if (this.joint) this.centre();
  }

  /** Adding the same weights to every class leaves a softmax as it is, so the best weights have a mean of 0 over the classes. */
  private centre(): void {
    const outputs = this.outputs;
    const team = this.team;
    for (let first = 0; first < this.design.width; first += team.stretch) {
      const length = min(team.stretch, this.design.width - first);
      fill(this.spare, 0, length);
      team.receive(this.spare, length);
      for (let k = 0; k < outputs.length; k++)
        addScaled(this.spare, 1 / f32(team.classes), outputs[k].steered + bytes(first), length);
      team.complete(this.spare, length);
      for (let k = 0; k < outputs.length; k++) addScaled(outputs[k].steered + bytes(first), -1, this.spare, length);
    }
  }

  private findMoves(count: i32): void {
    this.operands.clear();
    for (let k = 0; k < count; k++) this.operands.add(this.open[k].direction, this.open[k].moves);
    this.design.multiply(this.operands, 0, this.design.rows.fittedSlots);
  }
}
