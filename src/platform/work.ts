import type { Checkpoint } from "./checkpoint";

/** Long work, which yields wherever it can pause. A yield costs far less than an await. */
export type Work<T = void> = Generator<void, T, void>;

export async function finish<T>(work: Work<T>, checkpoint: Checkpoint): Promise<T> {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
    const pause = checkpoint();
    if (pause !== undefined) await pause;
  }
}
