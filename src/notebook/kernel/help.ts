// What Tab and Shift-Tab show. Positions are indexes into JavaScript strings.
import ts from "typescript";
import type { CellCompiler } from "./compiler";
import { nodeAt } from "./diagnostics";

const WORD_BEFORE = /[\p{ID_Continue}$#]*$/u;
const WORD_AFTER = /^[\p{ID_Continue}$]*/u;

export interface Completions {
  /** The stretch of the source that a match replaces. */
  start: number;
  end: number;
  matches: string[];
}

export function complete(compiler: CellCompiler, source: string, cursor: number): Completions {
  const { fileName, offset } = compiler.draft(source);
  const { entries = [] } = compiler.service.getCompletionsAtPosition(fileName, offset + cursor, {}) ?? {};
  const node = nodeAt(compiler.service.getProgram()!.getSourceFile(fileName)!, offset + cursor);
  let start = cursor - WORD_BEFORE.exec(source.slice(0, cursor))![0].length;
  let end = cursor + WORD_AFTER.exec(source.slice(cursor))![0].length;
  if (ts.isStringLiteralLike(node) && node.getStart() < offset + cursor) {
    const closing = node.end - offset - 1;
    if (node.isUnterminated) start = node.getStart() - offset + 1;
    else if (cursor <= closing) [start, end] = [node.getStart() - offset + 1, closing];
    // In a path, the compiler completes the last part only.
    if (ts.isImportDeclaration(node.parent)) start = Math.max(start, source.lastIndexOf("/", cursor - 1) + 1);
  }
  const typed = source.slice(start, cursor);
  const tests = [
    (name: string): boolean => name.startsWith(typed),
    (name: string): boolean => name.toLowerCase().includes(typed.toLowerCase()),
  ];
  const names = entries
    .filter(({ kind }) => kind !== ts.ScriptElementKind.warning)
    .sort((a, b) => a.sortText.localeCompare(b.sortText))
    .map(({ name }) => name);
  // Looser matches would keep Jupyter from filling in the only name that starts with what was typed.
  const matches = tests.map((test) => names.filter(test)).find((found) => found.length > 0) ?? [];
  return { start, end, matches: [...new Set(matches)] };
}

/** Describes the name at the cursor or, if there is none, the function whose brackets the cursor is in. */
export function describe(compiler: CellCompiler, source: string, cursor: number): string | undefined {
  const { fileName, offset } = compiler.draft(source);
  const program = compiler.service.getProgram()!;
  const [file, checker] = [program.getSourceFile(fileName)!, program.getTypeChecker()];
  // A call that is not closed yet ends at its last token.
  const here = nodeAt(file, offset + source.slice(0, cursor).trimEnd().length);
  for (const node of [nodeAt(file, offset + cursor), ...subjectsAround(here)]) {
    const info = isName(node) && compiler.service.getQuickInfoAtPosition(fileName, node.getStart());
    if (!info || !checker.getSymbolAtLocation(node)?.declarations) continue;
    const option = optionAt(node, checker);
    const type = option ? checker.getTypeOfSymbol(option) : checker.getTypeAtLocation(node);
    const signatures = type.getCallSignatures();
    const title = ts.displayPartsToString(info.displayParts).replace(/^\(alias\) |\nimport .*$/g, "");
    const texts = [info.documentation, ...signatures.map((signature) => signature.getDocumentationComment(checker))];
    const tags = (info.tags ?? []).map(({ name, text }) => `@${name} ${ts.displayPartsToString(text)}`);
    const parameters = signatures.flatMap((signature) =>
      signature.parameters.map((symbol) => checker.getTypeOfSymbol(symbol)),
    );
    const members = (option ? [type] : parameters).flatMap((taken) => optionsOf(taken, checker));
    const options = [...new Set(members.map((member) => optionText(member, checker)))];
    return [
      option ? `${option.name}: ${typeText(type, checker)}` : title,
      texts.map((parts) => ts.displayPartsToString(parts)).find(Boolean),
      tags.join("\n"),
      options.length > 0 && `Options:\n${options.join("\n")}`,
    ]
      .filter(Boolean)
      .join("\n\n");
  }
  return undefined;
}

function isName(node: ts.Node): boolean {
  return ts.isMemberName(node) && node.getWidth() > 0;
}

/** The names of the options and calls that hold a node, from the inside out. */
function subjectsAround(node: ts.Node): ts.Node[] {
  if (ts.isSourceFile(node)) return [];
  const subject = ts.isCallOrNewExpression(node) ? node.expression : ts.isPropertyAssignment(node) && node.name;
  const name = subject && (ts.isPropertyAccessExpression(subject) ? subject.name : subject);
  return [...(name ? [name] : []), ...subjectsAround(node.parent)];
}

/** The declared option that a key in an object sets. */
function optionAt(node: ts.Node, checker: ts.TypeChecker): ts.Symbol | undefined {
  const { parent } = node;
  if (!ts.isObjectLiteralElementLike(parent) || parent.name !== node || !ts.isObjectLiteralExpression(parent.parent))
    return;
  return checker.getContextualType(parent.parent)?.getProperty(node.getText());
}

/** The members of a bag of options, which is an object with something optional in it and no methods. */
function optionsOf(type: ts.Type, checker: ts.TypeChecker): ts.Symbol[] {
  const members =
    type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection) ? checker.getPropertiesOfType(type) : [];
  const some = (flag: ts.SymbolFlags): boolean => members.some(({ flags }) => flags & flag);
  return some(ts.SymbolFlags.Optional) && !some(ts.SymbolFlags.Method) ? members : [];
}

function optionText(option: ts.Symbol, checker: ts.TypeChecker): string {
  const name = `${option.name}${option.flags & ts.SymbolFlags.Optional ? "?" : ""}`;
  const description = ts.displayPartsToString(option.getDocumentationComment(checker)).replace(/^(?=.)/gm, "      ");
  return `  ${name}: ${typeText(checker.getTypeOfSymbol(option), checker)}\n${description}`.trimEnd();
}

/** With a choice of words spelt out, where the compiler would give only the name of the list. */
function typeText(type: ts.Type, checker: ts.TypeChecker): string {
  const parts = type.isUnion() && type.types.some((part) => part.isStringLiteral()) ? type.types : [type];
  // `string & {}` is how a type admits any string and still offers its own.
  return parts.map((part) => checker.typeToString(part).replace(" & {}", "")).join(" | ");
}
