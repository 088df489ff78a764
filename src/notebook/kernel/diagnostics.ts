import ts from "typescript";

/** How to get each of hierlab's main values. */
const MAKERS: Record<string, string> = {
  Classifier: "perNode()",
  Comparison: "await compare(data, classifiers)",
  Dataset: 'dataset(rows, { labels: "column" })',
  Hierarchy: "data.hierarchy",
  Labels: "model.predict(data)",
  Model: "await classifier.fit(train)",
  Report: "evaluate(model, test)",
  Scores: "model.score(data)",
};

const ASSIGNED_IMPORT = 2632;
const FORGOTTEN_AWAIT = 2773;
/** The errors of a value whose type does not fit where it stands. */
const MISFITS = [2322, 2345, 2559, 2560, 2739, 2740, 2741, 2769];
/** The errors of a value that cannot be indexed, iterated, called or asked for a member. */
const MISUSES = [2339, 2349, 2461, 2488, 2504, 2551];

/** The compiler's message or, for the usual mistakes, one that says what to do. */
export function explain(diagnostic: ts.Diagnostic, checker: ts.TypeChecker): string {
  const { code, file, start = 0, length = 0, relatedInformation } = diagnostic;
  const message = ts.flattenDiagnosticMessageText(diagnostic.messageText, "\n");
  // The constants of earlier cells are imports to the compiler.
  if (code === ASSIGNED_IMPORT) return message.replace("an import.", 'a constant. Declare it again, or with "let".');
  const value = file && [...MISFITS, ...MISUSES].includes(code) && valueAt(nodeAt(file, start, start + length), code);
  if (value) {
    const type = checker.getTypeAtLocation(value);
    const name = value.getWidth() <= 60 && !value.getText().includes("\n") ? `\`${value.getText()}\`` : "This";
    const isPromise = type.getProperty("then") !== undefined;
    if (isPromise) return `${name} is a promise, not yet its result. Put "await" before the call that gives it.`;
    const advice = MISFITS.includes(code) && wrongValue(value, name, checker);
    if (advice) return advice;
  }
  const needsAwait = relatedInformation?.some((related) => related.code === FORGOTTEN_AWAIT);
  return needsAwait ? `${message} Put "await" before the promise.` : message;
}

/** The innermost node that spans these positions. */
export function nodeAt(parent: ts.Node, start: number, end = start): ts.Node {
  const child = parent.forEachChild((node) => (node.getStart() <= start && end <= node.end ? node : undefined));
  return child ? nodeAt(child, start, end) : parent;
}

/** The expression that an error is about. The compiler often points at a name beside it. */
function valueAt(node: ts.Node, code: number): ts.Expression | undefined {
  const { parent } = node;
  if (!parent) return undefined;
  if (ts.isPropertyAccessExpression(parent) && parent.name === node) return code === 2349 ? parent : parent.expression;
  const pattern = ts.isBindingElement(parent) ? parent.parent : node;
  const holder = pattern.parent;
  if (ts.isVariableDeclaration(holder) || ts.isPropertyAssignment(holder)) return holder.initializer;
  if (ts.isBinaryExpression(parent) && parent.operatorToken.kind === ts.SyntaxKind.EqualsToken) return parent.right;
  return ts.isExpression(node) ? node : undefined;
}

/** For a value that stands where one of hierlab's own belongs, which the compiler answers with a list of members. */
function wrongValue(value: ts.Expression, name: string, checker: ts.TypeChecker): string | undefined {
  const expected = checker.getContextualType(value);
  const choices = (expected?.isUnion() ? expected.types : [expected]).map((type) => type?.getSymbol());
  const wanted = choices.filter((symbol) => symbol && isOurs(symbol)).map((symbol) => symbol!.name);
  if (wanted.length === 0) return undefined;
  const given = checker.getBaseTypeOfLiteralType(checker.getTypeAtLocation(value));
  const isFunction = given.getCallSignatures().length > 0;
  const taker = ts.isCallExpression(value.parent) && value.parent.expression;
  const short = taker && (taker.getWidth() <= 40 ? taker.getText() : taker.getLastToken()?.getText());
  return (
    `${short ? `${short} takes` : "This must be"} a ${wanted.map((kind) => kind.toLowerCase()).join(" or a ")}, but ` +
    `${name.replace(/^This$/, "this")} is ${isFunction ? "a function" : `of type ${checker.typeToString(given)}`}. ` +
    `Get one with ${wanted.map((kind) => `\`${MAKERS[kind]}\``).join(" or ")}.`
  );
}

function isOurs({ name, declarations }: ts.Symbol): boolean {
  const file = declarations?.[0]?.getSourceFile();
  return Object.hasOwn(MAKERS, name) && file !== undefined && packageOf(file.fileName) === "hierlab";
}

function packageOf(fileName: string): string | undefined {
  const manifest = ts.findConfigFile(fileName, ts.sys.fileExists, "package.json");
  return manifest && ts.readConfigFile(manifest, ts.sys.readFile).config?.name;
}
