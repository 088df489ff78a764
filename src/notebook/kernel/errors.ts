import { SourceMap } from "node:module";
import { inspect, types } from "node:util";

const FRAME = /^ +at (?:async )?(?:.*? \()?(.+):(\d+):\d+\)?$/gm;
const MOST_PLACES = 5;

/** Words what a cell threw: the message once, then the user's own lines that led to it, and no library's. */
export class ErrorPrinter {
  private readonly sources = new Map<string, { map: string; place(line: number): string | undefined }>();

  /** `place` names a line of the source that a script was compiled from, counting from 0. */
  addSource(script: string, map: string, place: (line: number) => string | undefined): void {
    this.sources.set(script, { map, place });
  }

  text(error: unknown): string {
    if (!isError(error)) return `Uncaught ${inspect(error)}`;
    const places = [...String(error.stack).matchAll(FRAME)].flatMap(([, script, line]) => {
      const source = this.sources.get(script);
      const entry = source && new SourceMap(JSON.parse(source.map)).findEntry(Number(line) - 1, Infinity);
      return (entry && "originalLine" in entry && source.place(entry.originalLine)) || [];
    });
    const shown = [...new Set(places)].slice(0, MOST_PLACES);
    return [headline(error), ...shown.map((place) => `    in ${place}`)].join("\n");
  }
}

function isError(value: unknown): value is Error {
  return value instanceof Error || types.isNativeError(value);
}

/** With those of the error's causes that its message does not already quote. */
function headline(error: Error): string {
  let text = `${error.name}: ${error.message}`;
  const chain = new Set<unknown>([error]);
  for (const link of chain) {
    const message = isError(link) ? link.message : inspect(link);
    if (!text.includes(message)) text += `\nCaused by: ${message}`;
    if (isError(link) && link.cause !== undefined) chain.add(link.cause);
    if (link instanceof AggregateError) for (const part of link.errors) chain.add(part);
  }
  return text;
}
