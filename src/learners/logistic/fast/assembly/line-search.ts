/** A search ends once the slope has fallen to this share of where it began. */
const FLAT_ENOUGH = 0.15;
const MOST_TRIALS = 40;

/**
 * Finds the lowest point of a convex function along a line, by Newton's method inside a shrinking bracket.
 * It needs no values of the function, whose differences single precision would lose.
 */
export class LineSearch {
  /** Where to look next or, once `settled`, where the search ended. */
  length: f64;
  settled: bool;
  startSlope: f64;
  endSlope: f64;
  private low: f64;
  private high: f64;
  private trials: i32;

  /** Begins a new search. With a guess of 0, it is settled where it stands. */
  start(slope: f64, guess: f64): void {
    this.length = guess;
    this.settled = guess === 0;
    this.startSlope = slope;
    this.endSlope = this.low = 0;
    this.high = Infinity;
    this.trials = 0;
  }

  /** Takes the slope and the curvature at `length`. */
  observe(slope: f64, curvature: f64): void {
    this.endSlope = slope;
    const flat = abs(slope) <= -FLAT_ENOUGH * this.startSlope;
    // Log loss is also flat far beyond its lowest point, where Newton's step would lead most of the way back.
    const overshot = slope > 0.3 * curvature * this.length;
    this.settled = (flat && !overshot) || ++this.trials === MOST_TRIALS;
    if (this.settled) return;
    if (slope < 0) this.low = this.length;
    else this.high = this.length;
    const newton = min(max(this.length - slope / curvature, this.length / 4), 10 * this.length);
    if (newton > this.low && newton < this.high) this.length = newton;
    else this.length = this.low === 0 ? this.high / 4 : min(sqrt(this.low * this.high), 10 * this.low);
  }

  /** How far the function fell, were it a parabola. */
  get decrease(): f64 {
    return (-(this.startSlope + this.endSlope) * this.length) / 2;
  }
}
