import { basename } from "node:path";
import type { Row } from "../../basics/row";
import { HEADLINE, type Cell } from "../document";

/** Paths are absolute, so that the notebook can be moved. Options are JSON. */
export interface AnalysisInput {
  data: string;
  /** For `readDataset`. */
  options: Row;
  /** What the user should know about the options that were chosen for them. */
  notes?: string[];
  test?: string;
  hierarchy?: { path: string; options: Row };
}

/** The notebook that `hierlab analyse` writes. `node` is the one whose policy table it shows. */
export function analysisCells(input: AnalysisInput, node: string): Cell[] {
  // `test: test` is spelt out, as the stock kernel fails on the shorthand for a name from an earlier cell.
  return [
    markdown(`# Analysis of <code>${inert(basename(input.data))}</code>`, "Change any cell and run it again."),
    markdown("## The data", "Check that each column has the role that you meant."),
    code(imports(input), "", ...reading(input), "data"),
    code("plot.hierarchy(data.hierarchy)"),
    markdown("## Warnings", "What may mislead the training or the test."),
    headline(
      input.test === undefined
        ? "const { train, test } = split(data, { test: 0.25, seed: 1 });"
        : `const train = data;\nconst test = await readDataset(${literal(input.test)}, options);`,
      "diagnose(train, { test: test })",
    ),
    markdown(
      "## What each policy trains on",
      "Each node gets a classifier of its own. A policy says which rows are its positive and negative examples.",
    ),
    code(`const node = ${literal(node)};`, "policyTable(data.hierarchy, node)"),
    code("exampleCounts(train)"),
    markdown(
      "## Which policy works",
      "All are fitted on the same training rows and judged on the same test rows. " +
        "For a spread over folds, use `comparePolicies(data, { folds: 5 })`.",
    ),
    code("const comparison = await comparePolicies(train, { test: test });"),
    headline("comparison"),
    code("plot.comparison(comparison)"),
    code("plot.heatmap(comparison)"),
    markdown(
      "## Where the best one fails",
      "The best policy is picked by hierarchical F on the test rows, so its figures lean a little high.",
    ),
    code("const report = comparison.reports[comparison.best];", "show(`The best policy: ${comparison.best}`, report);"),
    code('plot.nodeMetrics(report, { metric: "f1" })'),
    code('plot.support(report, { metric: "f1" })'),
    headline("worstNodes(report)"),
    markdown(
      "## Go on",
      [
        "- `confusedSiblings(report)`: the siblings most often taken for each other",
        "- `misclassified(report, test, node)`: the rows that a node gets wrong",
        '- `const model = await perNode({ policy: comparison.best }).fit(data)`, then `await model.save("model.hierlab")`',
      ].join("\n"),
    ),
  ];
}

function imports({ test, hierarchy }: AnalysisInput): string {
  const reading = ["readDataset", ...(hierarchy ? ["readHierarchy"] : []), ...(test === undefined ? ["split"] : [])];
  return [
    `import { ${reading.join(", ")}, diagnose, policyTable, exampleCounts, plot, show } from "hierlab";`,
    'import { comparePolicies, worstNodes, confusedSiblings, misclassified, perNode } from "hierlab";',
  ].join("\n");
}

function reading({ data, options, notes = [], hierarchy }: AnalysisInput): string[] {
  const declared = hierarchy && `await readHierarchy(${literal(hierarchy.path)}, ${objectLiteral(hierarchy.options)})`;
  return [
    ...(declared ? [`const hierarchy = ${declared};`] : []),
    `const options = ${objectLiteral(options, declared ? ["hierarchy"] : [])};`,
    ...notes.map((note) => `console.warn(${literal(`Warning: ${note}`)});`),
    `const data = await readDataset(${literal(data)}, options);`,
  ];
}

/** The keys are option names, never the user's text. */
function objectLiteral(options: Row, variables: string[] = []): string {
  const members = [...Object.entries(options).map(([key, value]) => `${key}: ${literal(value)}`), ...variables];
  return members.length === 0 ? "{}" : `{ ${members.join(", ")} }`;
}

/** The one way in which a user's text enters the code. TypeScript ends a line at the two characters escaped here. */
function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  return JSON.stringify(value).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
}

/** Text with no meaning left to Markdown or HTML. Inside `<code>`, Jupyter does not look for mathematics either. */
function inert(text: string): string {
  return text.replace(/[^\p{L}\p{N} .-]|(?<=www)\./giu, (character) => `&#${character.codePointAt(0)};`);
}

function markdown(...paragraphs: string[]): Cell {
  return { cell_type: "markdown", metadata: {}, source: paragraphs.join("\n\n") };
}

function code(...lines: string[]): Cell {
  return { cell_type: "code", metadata: {}, source: lines.join("\n"), execution_count: null, outputs: [] };
}

function headline(...lines: string[]): Cell {
  return { ...code(...lines), metadata: { tags: [HEADLINE] } };
}
