import { FIGURE_STYLE } from "../../figures/render/page";
import { TABLE_STYLE } from "../../tables/formats/html";

export const PAGE_STYLE = `
:root { color-scheme: light dark; --muted: light-dark(#59636e, #a3adba); --line: light-dark(#d8dee4, #323a45); --shade: light-dark(#f6f8fa, #1b2027); }
body { margin: 0; color: light-dark(#1f2328, #e4e8ed); background: light-dark(#fff, #14181d); font: 16px/1.6 system-ui, "Segoe UI", Helvetica, Arial, sans-serif; overflow-wrap: break-word; }
main { max-width: 1100px; margin: 0 auto; padding: 24px min(20px, 3vw) 80px; }
h1, h2, h3 { line-height: 1.25; margin: 1.6em 0 0.5em; break-after: avoid; }
h1 { margin-top: 0.8em; }
h2 { padding-bottom: 0.25em; border-bottom: 1px solid var(--line); }
a { color: light-dark(#0a5cc2, #7db7ff); }
img { max-width: 100%; }
blockquote { margin: 1em 0; padding-left: 1em; border-left: 3px solid var(--line); color: var(--muted); }
.markdown :is(p, ul, ol) { max-width: 56em; }
.markdown table { display: block; width: fit-content; max-width: 100%; overflow-x: auto; }
.cell { margin: 16px 0; }

pre, code { font-family: ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace; }
:not(pre) > code { padding: 0.1em 0.3em; border-radius: 4px; background: var(--shade); font-size: 87%; }
pre { margin: 8px 0; padding: 8px 14px; white-space: pre-wrap; overflow-wrap: anywhere; font-size: 13px; line-height: 1.45; }
pre.code { padding-block: 12px; border: 1px solid var(--line); border-radius: 6px; background: var(--shade); }
pre.stderr { border-left: 3px solid #d4a72c; background: light-dark(#fff9e0, #332b10); }
pre.error, .stopped { border-left: 3px solid #cf222e; background: light-dark(#ffebe9, #3a1a1c); }
.stopped { padding: 10px 14px; }
.code .keyword { color: light-dark(#a1260d, #ff9b85); }
.code .string { color: light-dark(#0a5036, #8fd9b3); }
.code .number { color: light-dark(#0550ae, #8cc2ff); }
.code .comment { color: var(--muted); }

.output { margin: 10px 0; overflow-x: auto; font-size: 14px; }
.output > pre { margin: 0; }
.output:has(> pre:empty) { display: none; }
.output p { margin: 0.4em 0; }
th:not([align]) { text-align: left; }
tbody th, small { color: var(--muted); font-weight: normal; }
.katex-display { overflow: auto hidden; padding-block: 2px; }
${TABLE_STYLE}${FIGURE_STYLE}
@media print {
  :root { color-scheme: light; }
  main { padding: 0; }
  .output { overflow: visible; }
  .markdown td { overflow-wrap: anywhere; }
}
`;
