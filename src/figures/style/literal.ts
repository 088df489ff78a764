import { isolated } from "../../basics/direction";

/** Text that Plotly shows as it is: never as tags, entities, TeX or a template, and in its own direction. */
export function literal(text: string): string {
  // Names within it may be isolated already, unless a cut or a line break has parted the marks.
  const hasWholeIsolates = /^[^\u2068\u2069]*(?:\u2068[^\u2068\u2069]*\u2069[^\u2068\u2069]*)+$/.test(text);
  return (hasWholeIsolates ? text : isolated(text.replace(/[\u2068\u2069]/g, "")))
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ")
    .replace(/[&<>$]|%(?=\{)/g, (c) => `&#${c.charCodeAt(0)};`);
}
