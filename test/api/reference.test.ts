// Makes docs/api.md from the doc comments. After changing one, write the page again with `npm test -- -u`.
import ts from "typescript";
import { expect, test } from "vitest";
import { packagePath } from "../../src/platform/package";

const entry = packagePath("dist", "index.d.ts");
const program = ts.createProgram([entry], { module: ts.ModuleKind.Node20, lib: ["lib.es2023.d.ts"], types: [] });
const checker = program.getTypeChecker();
const printer = ts.createPrinter({ removeComments: true });

/** By the folder that declares a name. */
const SECTIONS = {
  "Data and taxonomies": /\/(files|data|datasets|hierarchy|columns|features)\//,
  Policies: /\/(policies|surveys)\//,
  "Classifiers and models": /\/(auto|training|learners|runners|platform|model)\//,
  "Decoders and coding": /\/(decoders|coding)\//,
  "Judging and comparing": /\/(measures|analysis)\//,
  "Tables, figures and notebooks": /./,
};

const target = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
const fileOf = (symbol) => symbol.declarations?.[0].getSourceFile().fileName.replace(/^.*\/dist\//, "/") ?? "";
const isOurs = (symbol) => symbol?.declarations?.some((node) => !/node_modules/.test(node.getSourceFile().fileName));
const typeOf = (symbol) => checker.getNonNullableType(checker.getTypeOfSymbol(symbol));
const oneLine = (text) => text.replace(/\s+/g, " ").trim();

function docOf(symbol) {
  const own = symbol.getDocumentationComment(checker);
  return oneLine(
    ts.displayPartsToString(
      own.length > 0 ? own : typeOf(symbol).getCallSignatures()[0]?.getDocumentationComment(checker),
    ),
  );
}

const printed = (node) =>
  oneLine(printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile()))
    .replace(/import\("[^"]*"\)\.| \| \(string & \{\}\)/g, "")
    .replace(/; }/g, " }");

const undocumented = [];

/** A list item for a function or a member, with the options of a function below it. */
function itemOf(symbol, prefix, indent = "") {
  const signatures = indent
    ? []
    : typeOf(symbol)
        .getCallSignatures()
        .filter(({ declaration }) => declaration?.type);
  const name = prefix + symbol.name;
  const shapes = signatures.map(({ declaration: { parameters, type } }) => {
    const given = parameters.map((one) =>
      one.name.getText() === "options" ? `options${one.questionToken ? "?" : ""}` : printed(one),
    );
    return `${name}(${given.join(", ")}): ${printed(type)}`;
  });
  const declared = symbol.declarations?.[0].type;
  const shown = shapes.length > 0 ? shapes : [declared ? `${name}: ${printed(declared)}` : name];
  if (indent === "" && docOf(symbol) === "") undocumented.push(name);
  const options = signatures[0]?.parameters.find((parameter) => parameter.name === "options");
  const below = options && indent === "" ? optionsOf(name, typeOf(options).getProperties()) : [];
  return [`${indent}- ${shown.map((shape) => `\`${shape}\``).join(" or ")}. ${docOf(symbol)}`.trimEnd(), ...below].join(
    "\n",
  );
}

const firstTakenBy = new Map();

/** An option that several functions share is described under the first. */
function optionsOf(name, options) {
  const shared = new Map();
  const own = options.flatMap((option) => {
    const first = firstTakenBy.get(option.declarations[0]);
    if (first) shared.set(first, [...(shared.get(first) ?? []), `\`${option.name}\``]);
    else firstTakenBy.set(option.declarations[0], name);
    return first ? [] : [itemOf(option, "", "  ")];
  });
  return [...own, ...Array.from(shared, ([first, names]) => `  - As for \`${first}\`: ${names.join(", ")}.`)];
}

function entryOf(symbol) {
  const membersOf = (type, prefix) =>
    type
      .getProperties()
      .filter((member) => isOurs(member) && !/^(#|prototype$|toString$)/.test(member.name))
      .map((member) => itemOf(member, prefix));
  if (symbol.flags & ts.SymbolFlags.Function) return itemOf(symbol, "");
  const instance = symbol.name[0].toLowerCase() + symbol.name.slice(1);
  const members =
    symbol.flags & ts.SymbolFlags.Class
      ? [
          ...membersOf(typeOf(symbol), `${symbol.name}.`),
          ...membersOf(checker.getDeclaredTypeOfSymbol(symbol), `${instance}.`),
        ]
      : membersOf(typeOf(symbol), `${symbol.name}.`);
  if (docOf(symbol) === "") undocumented.push(symbol.name);
  return `\n### ${symbol.name}\n\n${docOf(symbol)}\n\n${members.join("\n")}`.trimEnd();
}

// Options are listed under the functions that take them, so their types get no entry.
const values = checker
  .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)))
  .map(target)
  .filter((symbol) => isOurs(symbol) && symbol.flags & ts.SymbolFlags.Value);
values.sort(
  (a, b) =>
    (b.flags & ts.SymbolFlags.Function) - (a.flags & ts.SymbolFlags.Function) || a.name.localeCompare(b.name, "en"),
);
const sectionOf = (symbol) => Object.keys(SECTIONS).find((title) => SECTIONS[title].test(fileOf(symbol)));
const sections = Object.keys(SECTIONS).map(
  (title) =>
    `## ${title}\n\n${values
      .filter((symbol) => sectionOf(symbol) === title)
      .map(entryOf)
      .join("\n")}`,
);

test("every public function, value and method has a doc comment", () => {
  expect(undocumented).toEqual([]);
});

test("docs/api.md is what the doc comments say", async () => {
  const opening =
    "This page is made from the doc comments, which Shift-Tab also shows in a notebook. Each function's options are listed below it.";
  await expect(`# API reference\n\n${opening}\n\n${sections.join("\n\n")}\n`).toMatchFileSnapshot(
    packagePath("docs", "api.md"),
  );
});
