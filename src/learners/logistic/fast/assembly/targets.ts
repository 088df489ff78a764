import { allocate, reserve } from "../../../../matrix/simd/assembly/memory";
import { spend } from "../../../../matrix/simd/assembly/pause";
import { sumOfLanes } from "../../../../matrix/simd/assembly/registers";
import { Design } from "./design";
import { Rows } from "./layout";
import { Output } from "./output";
import { Team } from "./team";
import { addScaled, bytes, fill, floatAt, intAt, RUN, setFloat, setInt, setScaled } from "./vectors";

/** The arguments are those of `newSolver`. The lists number their rows as the training matrix does. */
export function writeTargets(
  outputs: StaticArray<Output>,
  design: Design,
  matrixRows: i32,
  list: usize,
  givenWeights: usize,
): void {
  const slotOfRow = reserve(matrixRows);
  const weights = allocate(design.rows.slots);
  for (let i = 0; i < design.rows.count; i++) {
    const slot = intAt(design.sparse.slices.slotOf, i);
    setInt(slotOfRow, intAt(list, 1 + i), slot);
    setFloat(weights, slot, givenWeights === 0 ? 1 : floatAt(givenWeights, i));
  }
  for (let k = 0; k < outputs.length; k++) {
    const targets = outputs[k].targets;
    setScaled(targets, -1, weights, design.rows.slots);
    list = nextList(list);
    setListed(targets, 1, weights, list, slotOfRow);
    list = nextList(list);
    setListed(targets, 0, weights, list, slotOfRow);
    spend(design.rows.slots);
  }
}

function nextList(list: usize): usize {
  return list + bytes(1 + intAt(list, 0));
}

function setListed(targets: usize, times: f32, weights: usize, list: usize, slotOfRow: usize): void {
  for (let k = 1; k <= intAt(list, 0); k++) {
    const slot = intAt(slotOfRow, intAt(list, k));
    setFloat(targets, slot, times * floatAt(weights, slot));
  }
}

/** The weight of the positive rows that are fitted or, with a sign of −1, of the negative ones. */
export function sideWeight(output: Output, sign: f32, rows: Rows): f64 {
  const side = f32x4.splat(sign);
  const zero = f32x4.splat(0);
  let total: f64 = 0;
  for (let first = 0; first < rows.fittedSlots; first += RUN) {
    let sum = zero;
    for (let at = bytes(first); at < bytes(min(first + RUN, rows.fittedSlots)); at += 16)
      sum = f32x4.add(sum, f32x4.pmax(f32x4.mul(side, v128.load(output.targets + at)), zero));
    total += sumOfLanes(sum);
  }
  // A side may weigh too little for single precision.
  return max(total, 1e-30 * rows.fitted);
}

/** Makes one output's two sides weigh the same. */
export function balanceSides(output: Output, rows: Rows): void {
  const positive = sideWeight(output, 1, rows);
  const negative = sideWeight(output, -1, rows);
  const half = (positive + negative) / 2;
  for (let slot = 0; slot < rows.slots; slot++) {
    const target = floatAt(output.targets, slot);
    setFloat(output.targets, slot, f32((target * half) / (target > 0 ? positive : negative)));
  }
}

/** Makes the classes of a softmax weigh the same. */
export function balanceClasses(outputs: StaticArray<Output>, rows: Rows, team: Team): void {
  const factors = allocate(rows.slots);
  for (let k = 0; k < outputs.length; k++) {
    const factor = f32(f64(rows.fitted) / team.classes / sideWeight(outputs[k], 1, rows));
    for (let slot = 0; slot < rows.slots; slot++)
      if (floatAt(outputs[k].targets, slot) > 0) setFloat(factors, slot, factor);
    spend(rows.slots);
  }
  // A row has its factor from the one thread that holds its class.
  const all = reserve(team.stretch);
  for (let first = 0; first < rows.slots; first += team.stretch) {
    const length = min(team.stretch, rows.slots - first);
    fill(all, 0, length);
    team.receive(all, length);
    addScaled(all, 1, factors + bytes(first), length);
    team.complete(all, length);
    memory.copy(factors + bytes(first), all, bytes(length));
  }
  for (let k = 0; k < outputs.length; k++) {
    for (let at: usize = 0; at < bytes(rows.slots); at += 16)
      v128.store(outputs[k].targets + at, f32x4.mul(v128.load(outputs[k].targets + at), v128.load(factors + at)));
    spend(rows.slots);
  }
}
