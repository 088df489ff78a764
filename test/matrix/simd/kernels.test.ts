import { expect, test } from "vitest";
import { Workspace } from "../../../src/matrix/simd/workspace";
import { largestGap, waves } from "../../learners/problems";

test.each([
  [1, 1, 4],
  [7, 300, 12],
  [8, 5, 16],
])("the product of %d × %d × %d agrees with three loops, also transposed", (rows, inner, columns) => {
  const space = new Workspace();
  const [a, b, c] = [waves(rows * inner, 1), waves(inner * columns, 2), waves(rows * columns, 3)];
  for (const [rowStride, innerStride] of [
    [inner, 1],
    [1, rows],
  ]) {
    const out = space.put(c);
    space.kernels.addProduct(
      space.put(a),
      rowStride,
      innerStride,
      space.put(b),
      columns,
      out,
      columns,
      rows,
      inner,
      columns,
      -2,
    );
    const expected = c.map((sum, at) => {
      const [i, j] = [Math.floor(at / columns), at % columns];
      for (let k = 0; k < inner; k++) sum -= 2 * a[i * rowStride + k * innerStride] * b[k * columns + j];
      return sum;
    });
    expect(largestGap(space.floats(out, c.length), expected)).toBeLessThan(1e-4);
  }
});

test("the sigmoid keeps six digits, even of tiny probabilities", () => {
  const space = new Workspace();
  const logits = Float32Array.from({ length: 1000 }, (_, i) => (i - 500) / 6.3);
  const values = space.put(logits);
  space.kernels.applySigmoid(values, 1000);
  const ratios = Array.from(space.floats(values, 1000), (p, i) => p * (1 + Math.exp(-logits[i])));
  expect(
    largestGap(
      ratios,
      ratios.map(() => 1),
    ),
  ).toBeLessThan(1e-6);
});

test("memory that is handed out again is zeroed, and growing keeps what is there", () => {
  const space = new Workspace();
  const kept = space.put(Float32Array.of(1, 2));
  const { top } = space;
  space.put(waves(100, 1));
  space.top = top;
  expect(space.floats(space.allocate(1e6), 1e6).every((value) => value === 0)).toBe(true);
  expect([...space.floats(kept, 2)]).toEqual([1, 2]);
  expect(() => space.allocate(2 ** 30)).toThrow(/more than the 4 GB/);
});
