import { expect, test, vi } from "vitest";
import { calibrate, dataset, decoders, Hierarchy, logistic, perLevel, perNode, perParent } from "../../src";
import { Search } from "../../src/model/search";
import { linearForm } from "../../src/model/forms/linear/predict";
import { randomCases } from "../support/random-cases";
import { captureWarnings } from "../support/warnings";

const learner = logistic({ C: 10 });
const CLASSIFIERS = [
  perNode({ learner }),
  perParent({ learner }),
  perNode({ learner, policy: "siblings" }),
  perNode({ learner, policy: "less-inclusive" }),
  perLevel({ learner }),
];
const DECODERS = [
  decoders.bestF(),
  decoders.bestF({ leavesOnly: true }),
  decoders.threshold([0.4, 0.1]),
  decoders.bestPath(),
  decoders.likeliest(),
];

/** Each row's words name its nodes, with noise. Some nodes get no row, so some scores are 0 and tie. */
function randomData(seed) {
  const make = randomCases(seed);
  const hierarchy = make.hierarchy({ size: 300 + make.below(40), dag: seed % 4 === 3 });
  const labels = make.labels(hierarchy, { rows: 320, most: seed % 3 === 2 ? 2 : 1 }).toArray();
  const wordOf = (id) => `w${make.random() < 0.7 ? hierarchy.nodes.indexOf(id) : make.below(300)}`;
  const rows = labels.map((ids) => ({
    label: ids.join(";"),
    text: ids.flatMap((id) => [id, ...hierarchy.ancestors(id)].map(wordOf)).join(" "),
    x: make.random(),
  }));
  const data = dataset(rows, { labels: "label", text: ["text"], features: ["x"], multiple: ";", hierarchy });
  const part = (from, to) => data.take(rows.map((_, i) => i).slice(from, to));
  return { train: part(0, 300), heldOut: part(300), under: hierarchy.nodes[make.below(hierarchy.nodes.length)] };
}

test.each(Array.from({ length: 20 }, (_, seed) => seed))(
  "pruning changes no answer and no confidence: case %i",
  async (seed) => {
    captureWarnings();
    const { train, heldOut, under } = randomData(seed);
    const fitted = await CLASSIFIERS[seed % CLASSIFIERS.length].fit(train, { threads: 1 });
    const model = seed % 2 === 0 ? fitted : calibrate(fitted, heldOut);
    const answers = () => [
      [1, 3, 400].map((top) => [model.suggest(heldOut, { top }), model.suggest(heldOut, { top, under })]),
      [undefined, ...DECODERS].map((decoder) => [0, 2].map((top) => model.predictions(heldOut, { decoder, top }).rows)),
      model.predict(heldOut).toArray(),
    ];
    const searching = vi.spyOn(Search.prototype, "block");
    const pruned = answers();
    expect(searching.mock.calls.length).toBeGreaterThanOrEqual(12);
    searching.mockClear();
    const blocks = model.scorer.blocks.bind(model.scorer);
    model.scorer.blocks = (input) => blocks(input);
    expect(pruned).toEqual(answers());
    expect(searching).not.toHaveBeenCalled();
    searching.mockRestore();
  },
);

test.each([
  ["perNode", perNode],
  ["perParent", perParent],
])("under %s, few of a large hierarchy's outputs are computed", async (_, make) => {
  const paths = Array.from({ length: 512 }, (_, i) => [i >> 6, i >> 3, i].map((part, level) => "abc"[level] + part));
  const rows = paths.map((path) => ({ label: path.join("/"), text: path.join(" ") }));
  const model = await make({ learner }).fit(
    dataset(rows, { labels: "label", text: ["text"], hierarchy: Hierarchy.fromPaths(paths) }),
  );
  const { onDemand } = linearForm;
  let needed = 0;
  const counting = vi.spyOn(linearForm, "onDemand").mockImplementation((...given) => {
    const outputs = onDemand(...given);
    return { ...outputs, need: (output) => (needed++, outputs.need(output)) };
  });
  expect(model.suggest([rows[77]], { top: 3 })[0][0].code).toBe(rows[77].label);
  expect(model.predictions([rows[77]]).rows[0].code).toBe(rows[77].label);
  counting.mockRestore();
  expect(needed).toBeGreaterThan(0);
  expect(needed).toBeLessThan(model.hierarchy.nodes.length / 3);
});
