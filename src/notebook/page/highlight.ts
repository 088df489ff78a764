import escapeHtml from "escape-html";
import { ClassificationType, createClassifier, EndOfLineState } from "typescript";

/** TypeScript as a block of HTML, with a class on each keyword, literal and comment. */
export function highlighted(code: string): string {
  const classes: Record<number, string> = {
    [ClassificationType.comment]: "comment",
    [ClassificationType.keyword]: "keyword",
    [ClassificationType.numericLiteral]: "number",
    [ClassificationType.stringLiteral]: "string",
    [ClassificationType.regularExpressionLiteral]: "string",
  };
  const { spans } = createClassifier().getEncodedLexicalClassifications(code, EndOfLineState.None, false);
  let html = "";
  let done = 0;
  for (let i = 0; i < spans.length; i += 3) {
    const [start, length, type] = spans.slice(i, i + 3);
    if (!(type in classes)) continue;
    html += escapeHtml(code.slice(done, start));
    done = start + length;
    html += `<span class="${classes[type]}">${escapeHtml(code.slice(start, done))}</span>`;
  }
  return `<pre class="code"><code>${html}${escapeHtml(code.slice(done))}</code></pre>`;
}
