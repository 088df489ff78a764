import { sum } from "../basics/numbers";
import { counted, grouped, listed } from "../basics/wording";
import type { Labels } from "../hierarchy/labels";
import { describeShape } from "../hierarchy/outline";
import type { DatasetParts } from "./dataset";

/** What was read, in a few lines: enough to see that a column has the wrong role. */
export function summarise({ labels, columns, features, groups, weights }: DatasetParts): string {
  const featureNames = new Set(features.map(({ name }) => name));
  const columnsLine = (title: string, chosen: readonly { name: string }[]): [string, string] => {
    const names = chosen.map(({ name }) => name);
    return [title, listed(names, 6)];
  };
  const gaps = columns.filter(
    (column) => column.type === "number" && featureNames.has(column.name) && column.values.includes(NaN),
  );
  const lines: [string, string][] = [
    ["labels", describeLabels(labels)],
    ["features", features.length === 0 ? "none" : ""],
    ...["numeric", "categorical", "text", "vector"].map((role) =>
      columnsLine(
        role,
        features.filter((feature) => feature.role === role),
      ),
    ),
    columnsLine("with gaps", gaps),
    columnsLine(
      "not features",
      columns.filter(({ name }) => !featureNames.has(name)),
    ),
    ["groups", groups ? grouped(new Set(groups).size) : ""],
    ["total weight", weights ? String(Number(sum(weights).toPrecision(6))) : ""],
  ];
  return [
    `Dataset: ${counted(labels.size, "row")} over ${describeShape(labels.hierarchy.graph)}`,
    ...lines.filter(([, text]) => text !== "").map(([title, text]) => `  ${title.padEnd(14)}${text}`),
  ].join("\n");
}

function describeLabels({ size, specific, hierarchy }: Labels): string {
  let [unlabelled, several, inner] = [0, 0, 0];
  for (let row = 0; row < size; row++) {
    const nodes = specific.at(row);
    if (nodes.length === 0) unlabelled++;
    if (nodes.length > 1) several++;
    if (nodes.some((node) => !hierarchy.graph.isLeaf(node))) inner++;
  }
  const remarks = Object.entries({ "with several": several, "at an inner node": inner, "with none": unlabelled })
    .filter(([, count]) => count > 0)
    .map(([words, count]) => `${counted(count, "row")} ${words}`);
  return `${grouped(new Set(specific.items).size)} in use; ${remarks.join(", ") || "one leaf a row"}`;
}
