import type { Checkpoint } from "../../basics/work";

/** Times fits that overlap: each moment is shared equally among those in flight, since they share the cores too. */
export class FitClock {
  readonly #running = new Set<{ seconds: number }>();
  readonly #now: () => number;
  #last: number;

  /** `now` is in milliseconds. */
  constructor(now: () => number = () => performance.now()) {
    this.#now = now;
    this.#last = now();
  }

  async time<T>(fit: () => Promise<T>): Promise<{ result: T; seconds: number }> {
    const account = { seconds: 0 };
    this.#charge();
    this.#running.add(account);
    const result = await fit();
    this.#charge();
    this.#running.delete(account);
    return { result, seconds: account.seconds };
  }

  /** Does work that is charged to no fit. Only the time that it gives up at its checkpoints is counted. */
  async pausedBetween<T>(checkpoint: Checkpoint, work: (own: Checkpoint) => Promise<T>): Promise<T> {
    this.#charge();
    const result = await work(async () => {
      this.#last = this.#now();
      await checkpoint();
      this.#charge();
    });
    this.#last = this.#now();
    return result;
  }

  #charge(): void {
    const now = this.#now();
    for (const account of this.#running) account.seconds += (now - this.#last) / 1000 / this.#running.size;
    this.#last = now;
  }
}
