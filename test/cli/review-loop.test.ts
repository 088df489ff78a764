import { join } from "node:path";
import readWorkbook from "read-excel-file/node";
import { expect, test } from "vitest";
import { loadModel, Table } from "../../src";
import { tickets } from "../coding/tickets";
import { hierlab } from "../support/notebooks";
import { scratchFolder } from "../support/scratch";

const TRAIN = "train data.csv --labels label --text text --effort quick --out m.hierlab".split(" ");

test("train --precision, predict to a workbook, and train --corrections close the loop", async () => {
  const cwd = scratchFolder();
  await new Table(tickets(400, 1)).select(["label", "text"]).save(join(cwd, "data.csv"));
  const trained = await hierlab([...TRAIN, "--precision", "0.9"], { cwd });
  expect(trained.stdout).toMatch(/full code[^]*% were coded automatically/);

  // Enough rows to be read in several blocks.
  const rows = tickets(9000, 2).map(({ text }, i) => ({ text: i % 3 ? text : `voucher${i % 2}` }));
  await new Table(rows).save(join(cwd, "new.csv"));
  const predicted = await hierlab(["predict", "m.hierlab", "new.csv", "--out", "review.xlsx"], { cwd });
  expect(predicted.stdout).toMatch(/9,000 rows to review.xlsx: [\d,]+ auto, [\d,]+ review, 3,\d+ unknown/);
  expect(predicted.stderr).toMatch(/^Warning: Of these 9,000 rows, 3\d.*unknown.*\n$/);

  const [
    {
      data: [names, ...cells],
    },
  ] = await readWorkbook(join(cwd, "review.xlsx"));
  const sheet = cells.slice(0, 50).map((row) => Object.fromEntries(names.map((name, c) => [name, row[c]])));
  sheet[0].corrected = "locked";
  await new Table(sheet).save(join(cwd, "review.xlsx"));
  const repeated = await hierlab(["predict", "m.hierlab", "new.csv", "--out", "review.xlsx"], { cwd });
  expect(repeated).toMatchObject({ status: 1, stderr: expect.stringContaining("holds 1 correction") });
  const again = await hierlab([...TRAIN, "--corrections", "review.xlsx"], { cwd });
  expect(again.stdout).toMatch(/Read 1 correction from[^]*all 401 rows/);
  const model = await loadModel(join(cwd, "m.hierlab"));
  expect(model.features).toEqual([{ name: "text", role: "text" }]);
  expect(model.suggest([rows[0]])[0][0].code).toBe("access/locked");
});

test("a precision in percent is refused", async () => {
  expect((await hierlab([...TRAIN, "--precision", "95"])).stderr).toContain("such as 0.95");
});
