import type { Progress } from "../platform/progress";

/** Adds up the progress of many jobs, some of them concurrent, into one percentage that never falls. */
export class Meter {
  private fraction = 0;
  private readonly activities = new Set<{ message: string }>();
  private doing = "";
  private waitingFor: string | null = null;
  private last: Progress = { done: 0, total: 100, message: "" };

  constructor(private readonly report: (progress: Progress) => void) {}

  /** The oldest activity names the progress, until the function that this gives back is called. */
  begin(message: string): () => void {
    const activity = { message };
    this.activities.add(activity);
    this.update();
    return () => this.activities.delete(activity);
  }

  advance(fraction: number): void {
    this.fraction += fraction;
    this.update();
  }

  /** Takes the place of the activity, until it is called with null. */
  wait(message: string | null): void {
    this.waitingFor = message;
    this.update();
  }

  finish(): void {
    this.report({ done: 100, total: 100, message: this.doing });
  }

  private update(): void {
    const [oldest] = this.activities;
    this.doing = oldest?.message ?? this.doing;
    const message = this.waitingFor ?? this.doing;
    const done = Math.min(99, Math.floor(100 * this.fraction));
    if (done === this.last.done && message === this.last.message) return;
    this.last = { done, total: 100, message };
    this.report({ ...this.last });
  }
}

/** A stretch of the meter, which is handed out to jobs and to smaller stretches. */
export class Stretch {
  /** The share of this stretch that has been taken, from 0 to 1. */
  private handedOut = 0;

  constructor(
    private readonly meter: Meter,
    private readonly length: number,
  ) {}

  get left(): number {
    return 1 - this.handedOut;
  }

  /** Cuts off a fraction of this stretch, or what is left if that is less. */
  take(fraction: number): Stretch {
    const taken = Math.max(0, Math.min(fraction, this.left));
    this.handedOut += taken;
    return new Stretch(this.meter, taken * this.length);
  }

  /** Counts a fraction of this stretch as done. */
  fill(fraction: number): void {
    this.meter.advance(this.take(fraction).length);
  }
}
