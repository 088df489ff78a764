import { cached } from "../../basics/collections";
import { warn } from "../../basics/warn";
import { listed, quoted } from "../../basics/wording";
import { HierarchyBuilder } from "../../hierarchy/builder";
import { Hierarchy } from "../../hierarchy/hierarchy";
import { warnOfCaseTwins } from "../../hierarchy/twins";
import type { DatasetOptions } from "../dataset-options";
import { warnOfFilledCodes, warnOfJoinedLabels, warnOfMissingValueNames, warnOfOtherSeparator } from "./doubts";
import { splitPath, type WrittenLabel } from "./label-cell";

/** The hierarchy that the labels spell out, when none is declared. */
export class GrowingHierarchy {
  readonly #builder = new HierarchyBuilder();
  readonly #names = new Map<string, string>();
  readonly #renamed = new Set<string>();
  /** The names of the longer codes that were cut to each id, and the name of the one that only adds zeros. */
  readonly #cutNames = new Map<string, { all: Set<string>; own?: string }>();
  readonly #codes = new Set<string>();
  /** An example of each length of all-digit code that the prefixes cut short. */
  readonly #cutCodes = new Map<number, string>();
  /** A label of several codes, of which the cut leaves only the first. */
  #joinedCodes: string | undefined;

  constructor(private readonly options: DatasetOptions) {}

  /** Adds the label's node and those above it, and returns its id. */
  add(label: WrittenLabel, name: string): string {
    const { prefixes, separator = "/" } = this.options;
    if (prefixes && Array.isArray(label)) throw new Error("`prefixes` needs a code, but this label is a list.");
    const id = prefixes
      ? this.#addCode(label as string, prefixes)
      : this.#builder.addPath(Array.isArray(label) ? label : splitPath(label, separator), separator);
    if (id === null) throw new Error(`The label ${quoted(label)} is nothing but separators. Mend or empty the cell.`);
    if (name === "") return id;
    if (prefixes && id !== label) {
      const names = cached(this.#cutNames, id, () => ({ all: new Set<string>(), own: undefined }));
      names.all.add(name);
      if (/^[0\s.,_/-]*$/.test((label as string).slice(id.length))) names.own ??= name;
    } else if (!this.#names.has(id)) this.#names.set(id, name);
    else if (this.#names.get(id) !== name) this.#renamed.add(id);
    return id;
  }

  build(): Hierarchy {
    const parts = this.#builder.build();
    warnOfCaseTwins(parts);
    // Where the cut never joins two names, as when it drops a check digit, the names are those of the cut codes.
    const joinsNames = [...this.#cutNames.values()].some(({ all }) => all.size > 1);
    for (const [id, { all, own }] of this.#cutNames) {
      const name = joinsNames ? own : [...all][0];
      if (name && !this.#names.has(id)) this.#names.set(id, name);
    }
    const hierarchy = Hierarchy.of({
      ...parts,
      names: parts.ids.map((id, i) => this.#names.get(id) ?? parts.names[i]),
    });
    if (this.#renamed.size > 0) {
      warn(`These labels have more than one name, and keep their first: ${listed([...this.#renamed].map(quoted))}.`);
    }
    const shorter = [...this.#cutCodes].find(([length]) => this.#cutCodes.has(length + 1));
    if (shorter) warn(`The code ${quoted(shorter[1])} is one digit shorter than others. ${LOST_ZERO}`);
    if (this.#joinedCodes) {
      warn(
        `Only the first code of ${quoted(this.#joinedCodes)} is read. If a row can have several, give \`multiple\`.`,
      );
    }
    warnOfMissingValueNames(hierarchy);
    const { labels, separator, prefixes, multiple } = this.options;
    const isOneColumn = typeof labels !== "function" && [labels].flat().length === 1;
    if (prefixes) warnOfFilledCodes([...this.#codes], prefixes, hierarchy);
    else if (isOneColumn && separator === undefined) warnOfOtherSeparator(hierarchy);
    if (multiple === undefined) warnOfJoinedLabels(hierarchy);
    return hierarchy;
  }

  #addCode(code: string, prefixes: readonly number[]): string {
    if (code.length > prefixes[prefixes.length - 1]) {
      if (/^(=?"|')/.test(code)) {
        throw new Error(`The code ${quoted(code)} starts with a quotation mark, as spreadsheets mark text. Remove it.`);
      }
      if (/^\S+?(\s?[;|]\s?|, )[A-Z]?\d/.test(code)) this.#joinedCodes ??= code;
      if (/^\d+$/.test(code)) this.#cutCodes.set(code.length, code);
    } else if (!prefixes.includes(code.length)) {
      throw new Error(
        `The code ${quoted(code)} has length ${code.length}, which is not among the \`prefixes\` ` +
          `${prefixes.join(", ")}. ${/^\d/.test(code) ? LOST_ZERO : "Mend the code, or add its length."}`,
      );
    }
    const ids = prefixes.filter((length) => length <= code.length).map((length) => code.slice(0, length).trim());
    ids.forEach((id, level) => {
      if (this.#builder.has(id)) return;
      if (level === 0) this.#builder.addNode(id);
      else this.#builder.addEdge(ids[level - 1], id);
    });
    this.#codes.add(ids[ids.length - 1]);
    return ids[ids.length - 1];
  }
}

const LOST_ZERO = "If it was stored as a number and lost a zero, store the codes as text.";
