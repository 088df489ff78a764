import { resolve } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { packagePath } from "../../src/platform/package";

/** The declarations of all that a module exports, and of every type of ours that those mention, in order of name. */
function declarationsOf(entry) {
  const program = ts.createProgram([entry], { module: ts.ModuleKind.Node20, noLib: true, types: [] });
  const checker = program.getTypeChecker();
  const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });
  const target = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  const isOurs = (node) => resolve(node.getSourceFile().fileName).startsWith(packagePath("dist"));
  const isStatement = (node) => ts.isDeclarationStatement(node) || ts.isVariableDeclaration(node);
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)));
  const reached = new Set(exported.map(target));
  const texts = [];
  const follow = (node) => {
    const symbol = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
    if (symbol) reached.add(target(symbol));
    ts.forEachChild(node, follow);
  };
  for (const symbol of reached) {
    const declarations = (symbol.declarations ?? []).filter(isOurs).filter(isStatement);
    declarations.forEach(follow);
    const printed = declarations.map((node) => printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile()));
    if (printed.length > 0) texts.push(`// ${symbol.name}\n${printed.join("\n")}`);
  }
  const names = exported.map(({ name }) => name).sort();
  // Where a type lives is no part of the API.
  const body = texts
    .sort()
    .join("\n\n")
    .replace(/import\("\.[^"]*"\)\.|^(export )?(declare )?/gm, "");
  return `${names.join("\n")}\n\n${body}\n`;
}

// A line that goes or changes is a break, unless all code that used it still compiles. Accept a change with `npm test -- -u`.
test.each([
  ["hierlab", "index.d.ts"],
  ["predict", "predict/predict.d.mts"],
])("the public names and types of %s are those of the snapshot", async (name, entry) => {
  await expect(declarationsOf(packagePath("dist", entry))).toMatchFileSnapshot(`${name}.txt`);
});
