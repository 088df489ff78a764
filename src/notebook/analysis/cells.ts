import { basename, isAbsolute } from "node:path";
import { objectLiteral, literal, callOf } from "../../auto/recipe";
import { HEADLINE, QUIET, type Cell } from "../document";
import type { Reading } from "./input";
import { CHECKING_FOLDS, RUN, type Scope } from "./scope";
import { DOUBTFUL } from "./write-up/data";

export const MODEL_FILE = "model.hierlab";

/**
 * The notebook that `hierlab analyse` writes. All the work comes first, so that the page can open with the answer.
 * `warnings` are those that reading the data gave.
 */
export function analysisCells(reading: Reading, scope: Scope, warnings: readonly string[]): Cell[] {
  const { input, notes } = reading;
  const [working, shown] = [["hide-input", "remove-output"], ["hide-input"]];
  const remarks = new Set([...notes, ...warnings].map(forReaders).filter(Boolean));
  const parts = ["model", "report", "train", "test", "comparison", ...(scope.checker ? ["suspects"] : [])];
  const doubted = scope.checker ? `, suspects: suspects.filter(({ doubt }) => doubt >= ${DOUBTFUL})` : "";
  const rarity = [
    markdown(
      [],
      "Each point below is a class: a *leaf* has none below it, and an *inner node* has. Its *support* is its number of test rows. " +
        "If the low ones are on the left, the weak classes are the rare ones, and more examples should help.",
    ),
    code(shown, 'plot.support(report, { metric: "f1" })'),
  ];
  const [first, ...others] = input.data.map((path) => `<code>${inert(basename(path))}</code>`);
  return [
    markdown([], `# Analysis of ${first}${others.length > 0 ? ` and ${others.length} more` : ""}`),
    markdown(["remove-cell"], "Change any cell and run it again. The page leaves out the first, which has the paths."),
    code(["remove-cell"], ...files(reading)),
    code([...working, HEADLINE], imports(reading, scope), "", ...readingLines(reading), "data"),
    code(working, ...bestModel(reading)),
    // Its warnings concern side models, and stay in the notebook.
    code([...working, QUIET], ...evidence(reading, scope)),
    code(
      working,
      // Each `name: name` is spelt out, as the stock kernel fails on the shorthand for a name from an earlier cell.
      "const findings = await writeUp({",
      `  ${parts.map((name) => `${name}: ${name}`).join(", ")},`,
      `  saved: { file: ${literal(MODEL_FILE)}, rows: data.size },`,
      `  remarks: ${listLiteral([...remarks])},`,
      `  leftOut: ${listLiteral(scope.leftOut)},`,
      "});",
    ),
    code([...shown, HEADLINE], "findings.answer"),
    markdown(
      [],
      "## Look up any class",
      "Here each class, broad or specific, is called a *node*. Search for one, or pick it in the list, " +
        "to see what it is mistaken for and the rows that went wrong.",
    ),
    code(shown, `explore(report, { data: test, train: train, model: model${doubted} })`),
    markdown([], "## How good the model is"),
    code(shown, "findings.quality"),
    markdown([], "## Where it fails"),
    code(shown, "findings.failures"),
    ...(variesInSize(reading) ? rarity : []),
    markdown([], "## Which policy works"),
    code(shown, "findings.policies"),
    markdown([], "## How the model was chosen"),
    code(shown, "findings.search"),
    markdown([], "## The data, and what to be careful of"),
    code(shown, "findings.data"),
    markdown(
      ["remove-cell"],
      "## Go on",
      [
        "- `report.nodes`, `model.candidates`, `comparison.summary`: the full tables",
        '- `plot.nodeMetrics(report, { metric: "f1" })`, `plot.comparison(comparison)`, `plot.heatmap(comparison)`: figures',
        "- `explore(comparison, { train: train })`: each policy's result at each node",
        "- `diagnose(train, { test: test })`: what may mislead, with every node and row",
        "- `await comparePolicies(data, { folds: 5 })`: the policies on all the rows, with a spread over folds",
      ].join("\n"),
    ),
  ];
}

function variesInSize({ test: { labels, hierarchy } }: Reading): boolean {
  const sizes = labels.specific.itemCounts(hierarchy.nodes.length).filter(Boolean).sort();
  return sizes.at(-1)! >= 3 * sizes[0];
}

/** The only cell with paths, which are the user's own business. */
function files({ input: { data, test, hierarchy, search } }: Reading): string[] {
  const sentences = isAbsolute(search?.sentences ?? "") ? search!.sentences : undefined;
  const paths = { data: data.length === 1 ? data[0] : data, test, hierarchy: hierarchy?.path, sentences };
  return [`const files = ${objectLiteral(paths)};`];
}

function imports({ input: { test, hierarchy } }: Reading, { checker }: Scope): string {
  const checking = checker ? ["suspectLabels", checker.approach, checker.learner] : [];
  const forTheModel = ["readDataset", hierarchy && "readHierarchy", "split", "auto", test === undefined && "refit"];
  return [
    [...forTheModel, "evaluate", "explore"],
    ["comparePolicies", ...checking, "writeUp", "diagnose", "plot"],
  ]
    .map((names) => `import { ${names.filter(Boolean).join(", ")} } from "hierlab";`)
    .join("\n");
}

function readingLines({ input, notes, testOptions }: Reading): string[] {
  const { options, hierarchy, test, testShare, search } = input;
  const features = `features: ${literal(testOptions.features)}`;
  return [
    ...(hierarchy
      ? [`const hierarchy = await readHierarchy(files.hierarchy, ${objectLiteral(hierarchy.options)});`]
      : []),
    `const options = ${objectLiteral(options, hierarchy ? ["hierarchy"] : [])};`,
    ...notes.map((note) => `console.warn(${literal(`Warning: ${note}`)});`),
    "const data = await readDataset(files.data, options);",
    test === undefined
      ? `const { train, test } = split(data, ${objectLiteral({ test: testShare, seed: search?.seed ?? 1 })});`
      : `const train = data;\nconst test = await readDataset(files.test, { ...options, ignore: [], ${features} });`,
  ];
}

function bestModel({ input: { search: { sentences, ...search } = {}, test } }: Reading): string[] {
  const options = isAbsolute(sentences ?? "")
    ? objectLiteral(search, ["sentences: files.sentences"])
    : objectLiteral({ ...search, sentences });
  const save = `save(${literal(MODEL_FILE)});`;
  return [
    `const model = await auto(${options === "{}" ? "" : options}).fit(train);`,
    "const report = evaluate(model, test);",
    test === undefined ? `const onAllRows = await refit(model, data);\nawait onAllRows.${save}` : `await model.${save}`,
  ];
}

function evidence({ input }: Reading, { stride, shares, checker }: Scope): string[] {
  const seed = input.search?.seed;
  const sample = (side: "train" | "test"): string => {
    const rows = stride > 1 ? `part(${side})` : side;
    return shares[side] < 1 ? `split(${rows}, ${objectLiteral({ test: shares[side], seed })}).test` : rows;
  };
  const options = objectLiteral({ seed }, [`test: ${sample("test")}`]);
  const part = [
    "// The whole hierarchy would take too long. Runs of neighbouring nodes keep families together.",
    `const kept = new Set(train.hierarchy.nodes.filter((_, node) => Math.floor(node / ${RUN}) % ${stride} === 0));`,
    "const part = (rows: typeof train) =>",
    "  rows.take(rows.labels.toArray().flatMap((ids, row) => (ids.some((id) => kept.has(id)) ? [row] : [])));",
  ];
  const checking = checker && `{ classifier: ${callOf(checker)}, folds: ${CHECKING_FOLDS} }`;
  return [
    ...(stride > 1 ? part : []),
    `const comparison = await comparePolicies(${sample("train")}, ${options});`,
    ...(checking ? [`const suspects = await suspectLabels(data, ${checking});`] : []),
  ];
}

/** A warning without its sentences that name an option or a flag. What stands in double quotes is the user's own text. */
function forReaders(warning: string): string {
  const quotation = /"(?:[^"\\]|\\.)*"/g;
  const masked = warning.replace(quotation, (text) => "x".repeat(text.length));
  return Array.from(masked.matchAll(/\S.*?(?:\.(?= |$)|$)/g))
    .filter(([sentence]) => !/`| --\w|\w\(/.test(sentence))
    .map(({ index, 0: sentence }) => warning.slice(index, index + sentence.length))
    .join(" ");
}

function listLiteral(sentences: string[]): string {
  return sentences.length === 0 ? "[]" : `[\n${sentences.map((each) => `    ${literal(each)},\n`).join("")}  ]`;
}

/** Text with no meaning left to Markdown or HTML. Inside `<code>`, Jupyter does not look for mathematics either. */
function inert(text: string): string {
  return text.replace(/[^\p{L}\p{N} .-]|(?<=www)\./giu, (character) => `&#${character.codePointAt(0)};`);
}

function markdown(tags: string[], ...paragraphs: string[]): Cell {
  return { cell_type: "markdown", metadata: { tags }, source: paragraphs.join("\n\n") };
}

function code(tags: string[], ...lines: string[]): Cell {
  return { cell_type: "code", metadata: { tags }, source: lines.join("\n"), execution_count: null, outputs: [] };
}
