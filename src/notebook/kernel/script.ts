// Turns a compiled cell, which is an ES module, into the body of an async function:
// - The notebook's variables become members of `__vars`, so that closures see the values of later cells.
// - Imports become calls of `__cell.import`.
// - Each loop and each `await` looks whether the cell has been stopped.
// The edits keep every statement on its line, so that the compiler's source map still gives the lines of errors.
import ts from "typescript";
import { CELL_FILE, statementsOf } from "./compiler";

/** Through an optional global, so that a function still runs when its text is sent to a worker or a browser. */
const CHECK = "globalThis.__stop?.check()";
const QUICK_CHECK = "globalThis.__stop?.checkQuickly()";

export function cellScript(compiled: string, variables: Set<string>): string {
  // Only in a module is `await (…)` no call of a function, and a cell that declares nothing has no export.
  const code = `export {};${compiled}`;
  const file = ts.createSourceFile("cell.ts", code, ts.ScriptTarget.Latest, true);
  const checker = checkerOf(file);
  /** What a module does before its first statement. */
  const hoisted: string[] = [];

  const symbolAt = (name: string, place: ts.Node): ts.Symbol | undefined =>
    checker.resolveName(name, place, ts.SymbolFlags.Value | ts.SymbolFlags.Alias, true);
  const isTopLevel = (id: ts.Identifier): boolean => symbolAt(id.text, id) === symbolAt(id.text, file);
  // A class's static members run before it is stored.
  const isInOwnClass = (id: ts.Identifier): boolean =>
    !!ts.findAncestor(id, (node) => ts.isClassDeclaration(node) && node.name?.text === id.text);
  const isVariable = (id: ts.Identifier): boolean => variables.has(id.text) && isTopLevel(id) && !isInOwnClass(id);

  /** The node's text, with its children rewritten. */
  function inside(node: ts.Node): string {
    let [text, done] = ["", node.getStart()];
    node.forEachChild((child) => {
      text += code.slice(done, child.getStart()) + rewrite(child);
      done = child.end;
    });
    return text + code.slice(done, node.end);
  }

  function rewrite(node: ts.Node): string {
    const { parent } = node;
    const text = rewriteAlone(node);
    if (!ts.isIterationStatement(parent, false) || parent.statement !== node) return text;
    return `{ ${/\bawait\b/.test(parent.getText()) ? CHECK : QUICK_CHECK}; ${text} }`;
  }

  function rewriteAlone(node: ts.Node): string {
    if (ts.isIdentifier(node)) return identifier(node);
    if (ts.isAwaitExpression(node)) return `[${inside(node)}, ${CHECK}][0]`;
    if (ts.isVariableDeclarationList(node) && boundNames(node).some(isVariable)) return assignments(node);
    if (ts.isImportDeclaration(node)) hoisted.push(imports(node));
    if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node.getText().replace(/.+/g, "");
    if (ts.isExportAssignment(node)) return `(${rewrite(node.expression)});`;
    if (ts.isMetaProperty(node) && node.keywordToken === ts.SyntaxKind.ImportKeyword) return "__cell.meta";
    if (node.kind === ts.SyntaxKind.ImportKeyword) return "__cell.importLater";
    if (node.kind === ts.SyntaxKind.ExportKeyword || node.kind === ts.SyntaxKind.DefaultKeyword) return "";
    if (node.parent === file && (ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node))) {
      if (!node.name) return `(${inside(node)});`;
      const store = `__vars.${node.name.text} = ${node.name.text};`;
      if (ts.isClassDeclaration(node)) return `${inside(node)} ${store}`;
      hoisted.push(store);
    }
    return inside(node);
  }

  function identifier(id: ts.Identifier): string {
    const parent: ts.Node & { name?: ts.Node; propertyName?: ts.Node; label?: ts.Node } = id.parent;
    const isShorthand =
      parent.name === id &&
      (ts.isShorthandPropertyAssignment(parent) ||
        (ts.isBindingElement(parent) &&
          ts.isObjectBindingPattern(parent.parent) &&
          !parent.propertyName &&
          !parent.dotDotDotToken));
    const isUse =
      parent.name === id
        ? isShorthand || ts.isVariableDeclaration(parent) || ts.isBindingElement(parent)
        : parent.propertyName !== id && parent.label !== id;
    if (!isUse || !isVariable(id)) return id.getText();
    if (isShorthand) return `${id.text}: __vars.${id.text}`;
    // A plain call has no `this`.
    const isCalled = (ts.isCallExpression(parent) && parent.expression === id) || ts.isTaggedTemplateExpression(parent);
    return isCalled ? `(0, __vars.${id.text})` : `__vars.${id.text}`;
  }

  /** A declaration as assignments. With its names rewritten, a binding pattern is a valid assignment pattern. */
  function assignments(list: ts.VariableDeclarationList): string {
    // The compiler's own helpers stay local.
    hoisted.push(...boundNames(list).flatMap((id) => (isVariable(id) ? [] : `var ${id.text};`)));
    if (ts.isForOfStatement(list.parent) || ts.isForInStatement(list.parent)) return rewrite(list.declarations[0].name);
    const parts = list.declarations.map(({ name, initializer }) => {
      if (!initializer) {
        hoisted.push(`${rewrite(name)} = undefined;`);
        return "0";
      }
      // A function takes its name from a variable or a key, but not from a member that it is assigned to.
      const isNamed = ts.isIdentifier(name) && (ts.isFunctionLike(initializer) || ts.isClassExpression(initializer));
      const value = isNamed ? `{ ${name.text}: ${rewrite(initializer)} }.${name.text}` : rewrite(initializer);
      return `${rewrite(name)} = ${value}`;
    });
    return `(${parts.join(", ")})`;
  }

  const body = statementsOf(file).map(
    (statement) => code.slice(statement.pos, statement.getStart()) + rewrite(statement),
  );
  return hoisted.join(" ") + body.join("");
}

function imports({ importClause, moduleSpecifier }: ts.ImportDeclaration): string {
  // The names of earlier cells are in `__vars` already.
  if (moduleSpecifier.getText().startsWith(`"./${CELL_FILE}`)) return "";
  const { name, namedBindings: bound } = importClause ?? {};
  const members = bound && ts.isNamedImports(bound) ? bound.elements : [];
  const picks = members.map(
    (member) => `${(member.propertyName ?? member.name).getText()}: __vars.${member.name.text}`,
  );
  if (name) picks.push(`default: __vars.${name.text}`);
  const whole = bound && ts.isNamespaceImport(bound) ? `__vars.${bound.name.text} = ` : "";
  return `({ ${picks.join(", ")} } = ${whole}__cell.import(${moduleSpecifier.getText()}));`;
}

function boundNames(node: ts.Node): ts.Identifier[] {
  if (ts.isIdentifier(node)) return [node];
  if (ts.isVariableDeclarationList(node)) return node.declarations.flatMap(boundNames);
  if (ts.isVariableDeclaration(node) || ts.isBindingElement(node)) return boundNames(node.name);
  return ts.isObjectBindingPattern(node) || ts.isArrayBindingPattern(node)
    ? [...node.elements].flatMap(boundNames)
    : [];
}

/** A checker that knows this one file, which is enough to tell the scope of a name. */
function checkerOf(file: ts.SourceFile): ts.TypeChecker {
  const options = { noLib: true, noResolve: true, types: [], target: ts.ScriptTarget.Latest };
  const host = { ...ts.createCompilerHost(options), getSourceFile: () => file, fileExists: () => false };
  return ts.createProgram([file.fileName], options, host).getTypeChecker();
}
