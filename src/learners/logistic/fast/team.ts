import { concatenated } from "../../../basics/numbers";
import type { Work } from "../../../basics/work";
import type { Workspace } from "../../../matrix/simd/workspace";
import type { LinearPart } from "../../../model/forms/linear/part";
import type { Seat, Task, TrainingSet } from "../../task";

/* Threads fit a large softmax together: each holds some of its classes, and assembly/team.ts adds up over them all. */

/** The multiplications in a pass over the rows that a thread needs, or it would spend its time waiting for the others. */
const LEAST_COST = 2 ** 22;
/** What the loss of a row costs, counted in features. */
const LOSS_COST = 16;
/** A thread takes about this many rows × classes between meetings. */
const CELLS_IN_A_STRETCH = 2 ** 19;
/** In rows. The first is `RUN` in assembly/vectors.ts. */
const [SHORTEST_STRETCH, LONGEST_STRETCH] = [1024, 32_768];
const BOARD_INTS = 2 * LONGEST_STRETCH;
/** A count of the turns taken, and two boards that are used in turn, so that a quick thread cannot overwrite what a slow one reads. */
export const TEAM_INTS = 1 + 2 * BOARD_INTS;
/** A thread looks this often for its turn before it sleeps, since waking takes longer than most waits. */
const LOOKS = 20_000;
const MS_ASLEEP = 5;

/** The products take eight classes in a pass over sparse rows, and two over dense ones. */
function classesInAPass({ matrix }: TrainingSet): number {
  return matrix.sparse.columns > 0 ? 8 : 2;
}

export function mostMembers(training: TrainingSet, { link, rows, outputs }: Task): number {
  const { dense, sparse, rows: allRows } = training.matrix;
  const cost = rows.length * outputs.length * (LOSS_COST + dense.columns + sparse.values.length / allRows);
  const passes = Math.ceil(outputs.length / classesInAPass(training));
  return link === "softmax" ? Math.max(1, Math.min(passes, Math.floor(cost / LEAST_COST))) : 1;
}

/** One thread's place in the fit of a task. Without a seat it holds every class. */
export class Member {
  /** The task, with only the classes that are held here. A team that is larger than the task needs leaves some with none. */
  readonly task: Task;
  readonly #classes: number;
  readonly #size: number;
  #handOvers = 0;

  constructor(
    training: TrainingSet,
    whole: Task,
    private readonly seat: Seat | undefined,
  ) {
    const [member, unit] = [seat?.member ?? 0, classesInAPass(training)];
    this.#classes = whole.outputs.length;
    this.#size = seat ? Math.min(seat.size, mostMembers(training, whole)) : 1;
    const firstOf = (place: number): number =>
      unit * Math.floor((place * Math.ceil(this.#classes / unit)) / this.#size);
    this.task = seat ? { ...whole, outputs: whole.outputs.slice(firstOf(member), firstOf(member + 1)) } : whole;
  }

  /** The address of a new `Team` of assembly/team.ts. */
  enter({ kernels }: Workspace): number {
    const runs = this.#size > 1 ? Math.ceil((CELLS_IN_A_STRETCH * this.#size) / this.#classes / SHORTEST_STRETCH) : 1;
    return kernels.newTeam(this.#classes, this.task.outputs.length, Math.min(LONGEST_STRETCH, runs * SHORTEST_STRETCH));
  }

  /** `space.run`, which hands totals over wherever the call pauses for that. */
  run(space: Workspace, team: number, call: () => number): Work<number> {
    return this.#size > 1 ? this.#handingOver(space, team, space.run(call)) : space.run(call);
  }

  *#handingOver(space: Workspace, team: number, work: Work<number>): Work<number> {
    for (let step = work.next(); ; step = work.next()) {
      if (step.done) return step.value;
      const length = space.kernels.offeredLength(team);
      if (length > 0) yield* this.#handOver(space.ints(space.kernels.offered(team) >>> 0, length));
      yield;
    }
  }

  /** By turns it receives a total from the member before, and hands it on to wait for the last member's. */
  *#handOver(total: Int32Array): Work {
    const { shared, member } = this.seat!;
    const [round, receives] = [this.#handOvers >> 1, this.#handOvers++ % 2 === 0];
    const board = shared.subarray(1 + (round % 2) * BOARD_INTS).subarray(0, total.length);
    if (receives && member === 0) return;
    if (!receives) {
      board.set(total);
      Atomics.add(shared, 0, 1);
      Atomics.notify(shared, 0);
    }
    const awaited = round * this.#size + (receives ? member : this.#size);
    for (let looks = 0, turns; (turns = Atomics.load(shared, 0)) < awaited; looks++) {
      if (looks > LOOKS && Atomics.wait(shared, 0, turns, MS_ASLEEP) === "timed-out") yield;
    }
    total.set(board);
  }
}

/** The members' classes, side by side. */
export function joinParts(parts: readonly LinearPart[]): LinearPart {
  const intercepts = concatenated(parts.map((part) => part.intercepts));
  const columns = parts[0].weights.length / parts[0].intercepts.length;
  const weights = new Float32Array(columns * intercepts.length);
  let first = 0;
  for (const part of parts) {
    const [own, count] = [part.weights, part.intercepts.length];
    for (let j = 0; j < columns; j++)
      weights.set(own.subarray(j * count, (j + 1) * count), j * intercepts.length + first);
    first += count;
  }
  const unconverged = parts[0].unconverged.length > 0 ? [...intercepts.keys()] : [];
  return { ...parts[0], intercepts, weights, unconverged };
}
