import { quoted } from "../../basics/wording";

const QUOTED = /'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"/y;
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r" };

/** Reads one line of ARFF from left to right. */
export class ArffLine {
  #at = 0;

  constructor(private readonly text: string) {}

  /** The next character that is no space; empty at the end of the line or at a comment. */
  peek(): string {
    this.match(/\s*/y);
    const next = this.text.charAt(this.#at);
    return next === "%" ? "" : next;
  }

  skip(character: string): boolean {
    const found = this.peek() === character;
    if (found) this.#at++;
    return found;
  }

  /** `pattern` is sticky. */
  match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    const found = pattern.exec(this.text);
    if (found) this.#at = pattern.lastIndex;
    return found;
  }

  /** Quoted text, or else what `bare` matches. Null for a bare "?". */
  value(bare: RegExp): string | null {
    if (this.peek() !== "'" && this.peek() !== '"') {
      const text = this.match(bare)?.[0].trim() ?? "";
      return text === "?" ? null : text;
    }
    const found = this.match(QUOTED);
    if (!found) throw new Error("A quotation mark opens a value, but none closes it.");
    return (found[1] ?? found[2]).replace(/\\(.)/g, (_, character: string) => ESCAPES[character] ?? character);
  }

  /**
   * Calls `read` for each item of a list, up to the closing character or the end of the line. As in Weka, white space
   * parts items as a comma does, and a comma may follow the last.
   */
  list(closing: "}" | "", read: () => void): void {
    while (this.peek() !== closing) {
      const start = this.#at;
      read();
      const end = this.#at;
      if (this.skip(",") || this.peek() === closing) continue;
      if (end === start || this.#at === end) throw this.unexpected(closing ? 'a comma or "}"' : "a comma");
    }
    if (closing) this.skip(closing);
  }

  unexpected(expected: string): Error {
    const found = this.peek() === "" ? "the line ends" : `found ${quoted(this.text.slice(this.#at, this.#at + 30))}`;
    return new Error(`Expected ${expected}, but ${found}.`);
  }
}

/** A value that is not in quotes. "%" starts a comment only after a space, so "50%" is a value. */
export const BARE_VALUE = /(?:[^,{}%\t]|(?<!\s)%)*/y;
/** The same, where spaces part the values. */
export const BARE_WORD = /[^\s,{}]*/y;
export const BARE_NAME = /[^\s{]*/y;
