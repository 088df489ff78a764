// Type-checks cells and turns them into JavaScript. Each cell is a module of its own, with a hidden first line that
// imports the names of earlier cells and a hidden last line that exports its own. So a cell may declare a name again,
// and a later cell sees exactly the type that was inferred for it.
import { statSync } from "node:fs";
import { dirname, join, parse } from "node:path";
import { packagePath } from "../../platform/package";
import { explain } from "./diagnostics";
import ts from "typescript";

/** Every cell's file name starts with this. */
export const CELL_FILE = "__cell";

export const COMPILER_OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ES2024,
  lib:
    Number.parseInt(process.versions.node) >= 22
      ? ["lib.esnext.d.ts"]
      : ["lib.es2023.d.ts", "lib.esnext.disposable.d.ts"],
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  moduleDetection: ts.ModuleDetectionKind.Force,
  types: ["node"],
  typeRoots: [dirname(dirname(require.resolve("@types/node/package.json")))],
  jsx: ts.JsxEmit.React,
  allowJs: true,
  allowImportingTsExtensions: true,
  esModuleInterop: true,
  experimentalDecorators: true,
  preserveConstEnums: true,
  skipLibCheck: true,
  sourceMap: true,
};

/** The errors of a standard decorator that is taken for an experimental one. */
const DECORATOR_ERRORS = [1206, 1238, 1240, 1241, 1270, 1271];

/** A top-level name of a cell. It can stand for a value, a type or both. */
interface Name {
  value: boolean;
  type: boolean;
  /** Declared with `let` or `var`. */
  mutable?: boolean;
  /** Declared with `declare`, so its value is a global's. */
  ambient?: boolean;
}

export interface CompiledCell {
  fileName: string;
  /** An ES module, which hands its last value to `__cell.show`. */
  code: string;
  sourceMap: string;
  /** The notebook's variables that the code may declare or use. */
  variables: Set<string>;
  /** Makes the cell's names known to later cells. */
  keep(): void;
}

export class CompileError extends Error {}

export class CellCompiler {
  readonly service: ts.LanguageService;
  private readonly names = new Map<string, Name & { cell: string }>();
  /** The files that exist only in memory: cells, and the modules that cells define. */
  private readonly files = new Map<string, { text: string; version: number }>();
  private readonly packages: ts.ModuleResolutionCache;
  private readonly host = {
    ...ts.sys,
    useCaseSensitiveFileNames: (): boolean => ts.sys.useCaseSensitiveFileNames,
    fileExists: (path: string): boolean => this.files.has(path) || ts.sys.fileExists(path),
    readFile: (path: string): string | undefined => this.files.get(path)?.text ?? ts.sys.readFile(path),
  };
  private options = COMPILER_OPTIONS;
  private version = 0;
  private kept = 0;

  constructor(private readonly folder: string) {
    this.packages = ts.createModuleResolutionCache(folder, (name) => name, COMPILER_OPTIONS);
    const host: ts.LanguageServiceHost & { hasInvalidatedResolutions(path: string): boolean } = {
      ...this.host,
      getCompilationSettings: () => this.options,
      getDefaultLibFileName: ts.getDefaultLibFilePath,
      getProjectVersion: () => String(this.version),
      getScriptFileNames: () => [...this.files.keys()],
      getScriptVersion: (path) => String(this.files.get(path)?.version ?? changeTime(path)),
      getScriptSnapshot: (path) => {
        const text = this.read(path);
        return text === undefined ? undefined : ts.ScriptSnapshot.fromString(text);
      },
      // An import that failed may work now, after `npm install` or once its file is written.
      hasInvalidatedResolutions: (path) => !isLibrary(path),
      resolveModuleNameLiterals: (literals, from, _, options, file) =>
        literals.map((literal) => ({
          resolvedModule: this.resolve(literal.text, from, ts.getModeForUsageLocation(file, literal, options)),
        })),
    };
    this.service = ts.createLanguageService(host);
  }

  read(path: string): string | undefined {
    return this.host.readFile(path);
  }

  /** What the notebook's folder lacks is looked for beside hierlab, so that cells can always import it. */
  resolve(specifier: string, from: string, mode?: ts.ResolutionMode): ts.ResolvedModuleFull | undefined {
    const cache = isLibrary(from) ? this.packages : undefined;
    const find = (name: string, file: string): ts.ResolvedModuleFull | undefined =>
      ts.resolveModuleName(name, file, COMPILER_OPTIONS, this.host, cache, undefined, mode).resolvedModule;
    const found = find(specifier, from);
    return found ?? (ts.isExternalModuleNameRelative(specifier) ? undefined : find(specifier, packagePath("cell.ts")));
  }

  /** The user's own source file that an import leads to, unless it leads to a package, to data or nowhere. */
  ownSource(specifier: string, from: string): string | undefined {
    const path = ts.isExternalModuleNameRelative(specifier) && this.resolve(specifier, from)?.resolvedFileName;
    return path && /\.([cm]?ts|[jt]sx|js)$/.test(path) && !isLibrary(path) ? path : undefined;
  }

  /** Defines a module that later cells can import, and gives its errors. */
  addModule(name: string, source: string): string[] {
    const fileName = this.pathOf(name);
    this.write(fileName, source);
    return this.errorsOf(fileName, 0);
  }

  /** Makes the source the next cell, to ask the service about. It starts at `offset` in the file. */
  draft(source: string): { fileName: string; offset: number } {
    const opening = this.opening([...this.names.keys()], declaredNames(parsed(source)));
    this.write(this.nextFile, opening + source);
    return { fileName: this.nextFile, offset: opening.length };
  }

  compile(source: string): CompiledCell {
    const [fileName, tree] = [this.nextFile, parsed(source)];
    const declared = declaredNames(tree);
    // Each name that is imported costs the inference of its type, so only those that the cell mentions are.
    const mentioned = identifiersIn(tree).filter((name) => this.names.has(name));
    const opening = this.opening(mentioned, declared);
    const exported = [...declared.keys()].map((name) => `${name} as __${name}`);
    // The hidden last line would change the error of a cell that is cut short.
    const isWhole = (tree as unknown as { parseDiagnostics: unknown[] }).parseDiagnostics.length === 0;
    this.options = COMPILER_OPTIONS;
    this.write(fileName, `${opening}${source}${isWhole ? `\nexport { ${exported} };` : ""}`);
    if (this.service.getSemanticDiagnostics(fileName).some(({ code }) => DECORATOR_ERRORS.includes(code))) {
      this.options = { ...COMPILER_OPTIONS, experimentalDecorators: false };
      this.version++;
    }
    const errors = this.errorsOf(fileName, 1);
    if (errors.length > 0) throw new CompileError(errors.join("\n"));

    const names = new Map(mentioned.map((name) => [name, this.names.get(name) as Name]));
    for (const [name, own] of declared) {
      const old = names.get(name);
      names.set(name, old && !clash(old, own) ? joinedNames(old, own) : own);
    }
    const { text } = this.files.get(fileName)!;
    return {
      fileName,
      ...this.emit(fileName),
      variables: new Set([...names].filter(([, { value, ambient }]) => value && !ambient).map(([name]) => name)),
      keep: () => {
        // A request for help may have written a draft over it while it ran.
        this.write(fileName, text);
        for (const name of declared.keys()) this.names.set(name, { ...names.get(name)!, cell: parse(fileName).name });
        if (declared.size > 0 || source.includes("declare")) this.kept++;
      },
    };
  }

  private get nextFile(): string {
    return this.pathOf(`${CELL_FILE}${this.kept}.ts`);
  }

  private pathOf(name: string): string {
    return join(this.folder, name).replaceAll("\\", "/");
  }

  private write(fileName: string, text: string): void {
    this.version++;
    if (this.files.get(fileName)?.text !== text) this.files.set(fileName, { text, version: this.version });
  }

  /** The line that brings in those of the earlier names that the cell does not declare again. */
  private opening(names: string[], declared: Map<string, Name>): string {
    const statements = names.map((name) => {
      const [old, own] = [this.names.get(name)!, declared.get(name)];
      if (own && clash(old, own)) return "";
      // An import can neither be assigned to, nor be exported together with a new type of the same name.
      if (old.type || !(old.mutable || own)) return `import { __${name} as ${name} } from "./${old.cell}";`;
      return `declare ${old.mutable ? "let" : "const"} ${name}: typeof import("./${old.cell}").__${name};`;
    });
    return `${statements.join("")}\n`;
  }

  /** The errors of a file, and of the user's TypeScript files that it imports. */
  private errorsOf(fileName: string, hiddenLines: number): string[] {
    const program = this.service.getProgram()!;
    const paths = new Set([fileName]);
    for (const path of paths) {
      for (const imported of ts.preProcessFile(this.read(path) ?? "").importedFiles) {
        const source = this.ownSource(imported.fileName, path);
        if (source && !source.includes(CELL_FILE)) paths.add(source);
      }
    }
    return [...paths].flatMap((path) => {
      const file = program.getSourceFile(path);
      if (!file) return [];
      const syntactic = program.getSyntacticDiagnostics(file);
      const diagnostics = syntactic.length > 0 ? syntactic : program.getSemanticDiagnostics(file);
      return diagnostics.map((diagnostic) => {
        const { line, character } = file.getLineAndCharacterOfPosition(diagnostic.start ?? 0);
        const place = path === fileName ? line + 1 - hiddenLines : `${path.replace(this.pathOf("/"), "")} ${line + 1}`;
        return `${place}:${character + 1} - ${explain(diagnostic, program.getTypeChecker())}`;
      });
    });
  }

  private emit(fileName: string): { code: string; sourceMap: string } {
    const program = this.service.getProgram()!;
    const output = { code: "", sourceMap: "" };
    const take = (path: string, text: string): void =>
      void (output[path.endsWith(".map") ? "sourceMap" : "code"] = text);
    program.emit(program.getSourceFile(fileName), take, undefined, false, { before: [() => showingLastValue] });
    return output;
  }
}

function isLibrary(path: string): boolean {
  return /\/node_modules\/|\.d\.[cm]?ts$/.test(path);
}

/** Node never loads a package twice, so the types of one are not read again either. */
function changeTime(path: string): number | undefined {
  return isLibrary(path) ? 0 : statSync(path, { throwIfNoEntry: false })?.mtimeMs;
}

function parsed(source: string): ts.SourceFile {
  return ts.createSourceFile("cell.ts", `export {};\n${source}`, ts.ScriptTarget.Latest, true);
}

function identifiersIn(tree: ts.Node): string[] {
  const found = new Set<string>();
  const visit = (node: ts.Node): void => void (ts.isIdentifier(node) ? found.add(node.text) : node.forEachChild(visit));
  visit(tree);
  return [...found];
}

function clash(a: Name, b: Name): boolean {
  return (a.value && b.value) || (a.type && b.type);
}

function joinedNames(a: Name, b: Name): Name {
  return { ...a, ...b, value: a.value || b.value, type: a.type || b.type };
}

function declaredNames(tree: ts.SourceFile): Map<string, Name> {
  const names = new Map<string, Name>();
  const add = (id: ts.Node | undefined, name: Name): void => {
    if (!id) return;
    if (ts.isObjectBindingPattern(id) || ts.isArrayBindingPattern(id)) {
      for (const element of id.elements) if (ts.isBindingElement(element)) add(element.name, name);
    } else if (ts.isIdentifier(id) && id.text !== "") {
      const isAmbient = ts.getCombinedModifierFlags(id.parent as ts.Declaration) & ts.ModifierFlags.Ambient;
      names.set(id.text, joinedNames(names.get(id.text) ?? name, isAmbient ? { ...name, ambient: true } : name));
    }
  };
  const visit = (node: ts.Node): void => {
    if (ts.isVariableDeclarationList(node)) {
      const kind = node.flags & ts.NodeFlags.BlockScoped;
      // A `var` belongs to the cell from within any block.
      if (kind !== 0 && node.parent.parent !== tree) return;
      if (kind !== 0 && !ts.isVariableStatement(node.parent)) return;
      const mutable = kind === 0 || kind === ts.NodeFlags.Let;
      for (const { name } of node.declarations) add(name, { value: true, type: false, mutable });
    } else if (ts.isImportClause(node) || ts.isImportSpecifier(node) || ts.isNamespaceImport(node)) {
      add(node.name, { value: true, type: true });
      node.forEachChild(visit);
    } else if (ts.isFunctionDeclaration(node)) {
      if (node.parent === tree) add(node.name, { value: true, type: false });
    } else if (ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node)) {
      if (node.parent === tree) add(node.name, { value: false, type: true });
    } else if (
      ts.isClassLike(node) ||
      ts.isEnumDeclaration(node) ||
      ts.isModuleDeclaration(node) ||
      ts.isImportEqualsDeclaration(node)
    ) {
      const isOwn = node.parent === tree && !(node.flags & ts.NodeFlags.GlobalAugmentation);
      if (isOwn) add(node.name, { value: true, type: true });
    } else if (!ts.isExpression(node)) node.forEachChild(visit);
  };
  tree.forEachChild(visit);
  return names;
}

/** TypeScript parses a statement such as `(await {}).a` twice, and can leave pieces of its first attempt behind it. */
export function statementsOf(file: ts.SourceFile): ts.Statement[] {
  let end = 0;
  return file.statements.filter((statement) => statement.end > end && (end = statement.end));
}

function showingLastValue(file: ts.SourceFile): ts.SourceFile {
  const { factory } = ts;
  const own = statementsOf(file);
  const last = own.findLast((statement) => !ts.isEmptyStatement(statement) && !ts.isExportDeclaration(statement));
  if (!last || !ts.isExpressionStatement(last)) return file;
  const show = factory.createCallExpression(factory.createIdentifier("__cell.show"), undefined, [last.expression]);
  const statements = own.map((old) => (old === last ? factory.updateExpressionStatement(last, show) : old));
  return factory.updateSourceFile(file, statements);
}
