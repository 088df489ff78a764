/** Text that Plotly shows as it is: never as tags, entities, TeX or a template. */
export function literal(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ").replace(/[&<>$]|%(?=\{)/g, (c) => `&#${c.charCodeAt(0)};`);
}
