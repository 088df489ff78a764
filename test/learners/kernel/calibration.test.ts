import { expect, test } from "vitest";
import { fitCalibration } from "../../../src/learners/kernel/calibration/fit";
import { Tally } from "../../../src/learners/kernel/calibration/tally";
import { calibratedLogit, calibrationTerms, PLAIN_CALIBRATION } from "../../../src/model/forms/kernel/calibration";

const noPause = () => {};

/** Fits pairs that are positive exactly as often as `logitAt` says. */
async function fitTo(logitAt) {
  const tally = new Tally();
  for (const rate of [0.002, 0.03, 0.2, 0.7]) {
    const add = tally.counter(rate);
    for (let shift = -0.5; shift <= 0.5; shift += 0.01) {
      const p = 1 / (1 + Math.exp(-logitAt(rate, shift)));
      add(shift, 1000 * p, true);
      add(shift, 1000 * (1 - p), false);
    }
  }
  return (await fitCalibration(tally.cells(), 1, noPause)).calibration;
}

test("prediction weighs the same terms that were fitted", () => {
  const calibration = Float64Array.of(-0.3, 0.9, 2, 0.5, 0.25);
  const expected = calibrationTerms(0.04, 0.3).reduce((sum, term, i) => sum + term * calibration[i], 0);
  expect(calibratedLogit(calibration, 0.04)(0.3)).toBeCloseTo(expected, 12);
});

test("the curve that made the labels is recovered", async () => {
  const truth = Float64Array.of(-0.3, 0.9, 2, 0.5, 0.25);
  const fitted = await fitTo((rate, shift) => calibratedLogit(truth, rate)(shift));
  truth.forEach((value, term) => expect(fitted[term]).toBeCloseTo(value, 1));
});

test("shifts that point the wrong way are ignored, not reversed", async () => {
  const fitted = await fitTo((_, shift) => -5 * shift);
  expect([...fitted.subarray(2)]).toEqual([0, 0, 0]);
});

test("without held-back pairs the plain calibration stands", async () => {
  expect([...(await fitCalibration([], 1, noPause)).calibration]).toEqual(PLAIN_CALIBRATION);
});
