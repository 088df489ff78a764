import { expect, test } from "vitest";
import { dataset, flat, Hierarchy, perLevel, perNode, perParent } from "../../src";

const hierarchy = Hierarchy.fromPaths(["pet/cat", "pet/dog", "bird/heron", "bird/robin"]);
const rows = ["cat", "cat", "dog", "heron"].map((label) => ({ label, title: `a ${label}` }));
const data = dataset(rows, { labels: "label", text: ["title"], hierarchy });
const counts = ({ nodeTraining }) => nodeTraining.map(({ positives, negatives }) => [positives, negatives]);

test.each([flat, perLevel, perParent, perNode])(
  "%o counts only the user's rows beside the taxonomy's",
  async (make) => {
    const model = await make({ taxonomyRows: true }).fit(data);
    expect(counts(model)).toEqual(counts(await make().fit(data)));
    expect(model.nodeTraining[hierarchy.indexOf("robin")].note).toBe("learnt from the taxonomy's words alone");
  },
);
