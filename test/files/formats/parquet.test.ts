import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, it } from "vitest";
import { readDataset, readFrame } from "../../../src";
import { featureCells, fileWith, labelTexts } from "../../support/files";

describe("Parquet", () => {
  it("is read with its types: text stays text, and 64-bit integers are numbers", async () => {
    const columnData = [
      { name: "x", data: [1.5, null], type: "DOUBLE" },
      { name: "n", data: [1n, 2n], type: "INT64" },
      { name: "zip", data: ["1.10", "1.10"], type: "STRING" },
      {
        name: "v",
        data: [
          [1, 2],
          [3, 4],
        ],
        type: "JSON",
      },
      { name: "label", data: [11n, 12n], type: "INT64" },
    ];
    const path = fileWith("a.parquet", Buffer.from(parquetWriteBuffer({ columnData })));
    const data = await readDataset(path, { labels: "label", prefixes: [1, 2], vectors: ["v"] });
    expect(featureCells(data)).toEqual({
      x: [1.5, null],
      n: [1, 2],
      zip: ["1.10", "1.10"],
      v: [
        [1, 2],
        [3, 4],
      ],
    });
    expect(labelTexts(data)).toEqual(["11", "12"]);
    expect((await readFrame(path)).values[0]).toEqual([1.5, 1, "1.10", [1, 2], 11]);
  });

  it("keeps the order of its rows over several row groups, in a table of many columns", async () => {
    const columnData = Array.from({ length: 120 }, (_, i) => ({ name: `x${i}`, data: [i, null, 0.5], type: "DOUBLE" }));
    const labels = { name: "label", data: ["a", "b", "c"], type: "STRING" };
    const bytes = parquetWriteBuffer({ columnData: [...columnData, labels], rowGroupSize: 2 });
    const data = await readDataset(fileWith("a.parquet", Buffer.from(bytes)), { labels: "label" });
    expect(featureCells(data)).toEqual(Object.fromEntries(columnData.map(({ name, data }) => [name, data])));
    expect(labelTexts(data)).toEqual(["a", "b", "c"]);
  });

  it("is refused if it is something else", async () => {
    await expect(readFrame(fileWith("a.parquet", "x,label\n1,a\n"))).rejects.toThrow(
      /Cannot read a.parquet as Parquet/,
    );
  });
});

it.each(["INT64", "FIXED_LEN_BYTE_ARRAY"])(
  "DECIMAL stored as %s is exact text in labels, and numbers in features",
  async (type) => {
    const decimal = (name, scale) => ({
      name,
      type,
      type_length: type === "INT64" ? undefined : 9,
      converted_type: "DECIMAL",
      scale,
      precision: 18,
      repetition_type: "OPTIONAL",
    });
    const schema = [
      { name: "root", num_children: 4 },
      decimal("label", 2),
      decimal("x", 2),
      decimal("id", 0),
      { name: "big", type: "INT64", repetition_type: "OPTIONAL" },
    ];
    const big = [2n ** 53n, 2n ** 53n + 1n];
    const cells = { label: [110n, 101n], x: [-5n, null], id: big, big: big.map((n) => -n) };
    const columnData = Object.entries(cells).map(([name, data]) => ({ name, data }));
    const path = fileWith("a.parquet", Buffer.from(parquetWriteBuffer({ schema, columnData })));
    const data = await readDataset(path, { labels: "label", separator: ".", features: ["x", "id", "big"] });
    expect(labelTexts(data)).toEqual(["1.10", "1.01"]);
    expect(featureCells(data)).toEqual({ x: [-0.05, null], id: big.map(String), big: big.map((n) => `-${n}`) });
  },
);
