import { expect, test } from "vitest";
import { Workspace } from "../../../src/matrix/simd/workspace";
import { largestGap, waves } from "../problems";

// A wrong factor would only slow the solver down, which its own tests cannot see.
test("the Cholesky factor inverts its matrix", () => {
  const [space, size] = [new Workspace(), 12];
  const entry = (i, j) => 0.7 ** Math.abs(i - j) * (i + 1) * (j + 1);
  const square = space.put(new Float32Array((size + 1) * size).map((_, at) => entry(Math.floor(at / size), at % size)));
  const answer = waves(size, 1);
  const vector = space.put(answer.map((_, i) => answer.reduce((sum, value, j) => sum + entry(i, j) * value, 0)));
  space.kernels.factorHessian(square, size);
  space.kernels.solveHessian(square, size, vector);
  expect(largestGap(space.floats(vector, size), answer)).toBeLessThan(1e-4);
});

test("the losses' exponential keeps five digits over the logits that have a say", () => {
  const space = new Workspace();
  const logits = Float32Array.from({ length: 1000 }, (_, i) => (i - 500) / 16.3);
  const values = space.put(logits);
  space.kernels.exponentiate(values, 1000);
  const ratios = Array.from(space.floats(values, 1000), (value, i) => value / Math.exp(logits[i]));
  expect(largestGap(ratios, new Array(1000).fill(1))).toBeLessThan(3e-6);
});
