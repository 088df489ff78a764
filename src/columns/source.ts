import { nearestHint } from "../basics/spelling";
import { listed, quoted } from "../basics/wording";
import type { Column, Feature } from "./column";
import type { DecimalMark } from "./number-text";

/** Some cells; or their texts with a NUL between each two, which spares making a string for each. */
export type Batch = string | ArrayLike<unknown>;

export interface SourceColumn {
  name: string;
  /** Made on demand, so that only one column of a large file is unpacked at a time. */
  cells(): ArrayLike<unknown>;
  /** The same cells, a few at a time, which spares the memory of holding them all. */
  batches?(): Iterable<Batch>;
  /** Where the format says what the column holds. Otherwise its cells decide. */
  declared?: "text" | "number";
  /** Given by the format or by the user. Otherwise the cells decide. */
  decimal?: DecimalMark;
  /** The cells with each number as the file spells it, where `cells` has lost that. */
  spelledCells?(): ArrayLike<unknown>;
  /** A warning for whoever reads the column as codes. */
  codeCaveat?: string;
  /** A data set's columns have a type already, and its features a role. */
  typed?: Column;
  role?: Feature["role"];
}

export interface SourceParts {
  size: number;
  columns: readonly SourceColumn[];
  /** A row as a message names it: "frogs.csv, line 412". */
  place(row: number): string;
  /** Of a delimited file. It hints at the decimal mark. */
  delimiter?: string;
}

/** A table as it was given, before its columns have types or roles. */
export class Source {
  readonly size: number;
  /** @internal */
  readonly parts: SourceParts;
  #byName: Map<string, SourceColumn> | undefined;

  /** @internal */
  constructor(parts: SourceParts) {
    this.size = parts.size;
    this.parts = parts;
  }

  /** @internal Case and surrounding spaces do not matter, unless they tell two columns apart. */
  column(name: string): SourceColumn {
    const { columns } = this.parts;
    // An empty array of rows has no keys, and so lacks no column.
    if (this.size === 0 && columns.length === 0) return { name, cells: () => [] };
    const exact = (this.#byName ??= new Map(columns.map((column) => [column.name, column]))).get(name);
    if (exact) return exact;
    // A frame puts "_" after a name that danfo cannot hold.
    for (const key of [foldedName, (text: string) => foldedName(text).replace(/(?<!_)_+$/, "")]) {
      const matches = columns.filter((column) => key(column.name) === key(name));
      if (matches.length === 1) return matches[0];
      if (matches.length > 1) {
        const names = listed(matches.map((column) => quoted(column.name)));
        throw new Error(`${quoted(name)} could mean any of the columns ${names}. Spell it exactly.`);
      }
    }
    throw new Error(`There is no column ${quoted(name)}.${nearestHint(name, this.#byName.keys())}`);
  }

  /** @internal The same table, with these columns declared to be text. */
  withText(text: readonly SourceColumn[]): Source {
    const chosen = new Set(text);
    const columns = this.parts.columns.map((column): SourceColumn =>
      chosen.has(column) ? { ...column, cells: column.spelledCells ?? column.cells, declared: "text" } : column,
    );
    return new Source({ ...this.parts, columns });
  }
}

export function foldedName(name: string): string {
  return name.trim().replace(/\s+/g, " ").normalize("NFC").toLowerCase();
}
