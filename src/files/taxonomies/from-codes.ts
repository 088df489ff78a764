import { countsOf } from "../../basics/collections";
import { warn } from "../../basics/warn";
import { listed, quoted } from "../../basics/wording";
import type { Hierarchy } from "../../hierarchy/hierarchy";
import { hierarchyOfLinks, type Link } from "./from-links";

/** "31-33" stands for the prefixes 31, 32 and 33. */
interface Range {
  id: string;
  first: string;
  last: string;
}

/** Whether nearly all of the texts that are filled could be codes with these prefixes. */
export function areCodes(texts: readonly string[], prefixes: readonly number[]): boolean {
  const filled = texts.filter(Boolean);
  const fits = (text: string): boolean =>
    rangeOf(text, prefixes) !== undefined ||
    (/^[\dA-Z][\dA-Z.\-/]*$/.test(text) && (prefixes.includes(text.length) || text.length > Math.max(...prefixes)));
  return filled.filter(fits).length > 0.9 * filled.length;
}

/** From an official list, in which a code stands under the code, or the range of codes, that it starts with. */
export function hierarchyOfCodes(
  given: readonly Link[],
  prefixes: readonly number[],
  place: (at: number) => string,
): Hierarchy {
  const ranges = rangesIn(given, prefixes);
  const rows = cutCodes(given, prefixes, new Set(ranges.map(({ id }) => id)), place);
  const codes = new Set(rows.map(({ id }) => id));
  const padded = paddedCodes(codes, prefixes);
  const aliases = new Map(padded);
  const links: Link[] = [];
  const unlisted = new Set<string>();

  /** Adds a node for each prefix that the list lacks. A range is placed by its first code, and is given as `within`. */
  const parentOf = (code: string, at: number, within?: Range): string | undefined => {
    for (const length of prefixes.filter((length) => length <= code.length).reverse()) {
      const [prefix, isOwn] = [code.slice(0, length).trim(), length === code.length];
      const known = codes.has(prefix) ? prefix : padded.get(prefix);
      if (known !== undefined && !isOwn) return known;
      const last = isOwn && within ? within.last : prefix;
      const range = ranges.find((other) => other !== within && covers(other, prefix) && covers(other, last));
      if (range && known === undefined && !isOwn) aliases.set(prefix, range.id);
      if (range) return range.id;
      if (isOwn) continue;
      if (!unlisted.has(prefix)) links.push({ id: prefix, parent: parentOf(prefix, at), at });
      unlisted.add(prefix);
      return prefix;
    }
    return undefined;
  };
  const rangeById = new Map(ranges.map((range) => [range.id, range]));
  const unpadded = new Map(Array.from(padded, ([prefix, code]) => [code, prefix]));
  for (const row of rows) {
    const range = rangeById.get(row.id);
    links.push({ ...row, parent: parentOf(range?.first ?? unpadded.get(row.id) ?? row.id, row.at, range) });
  }

  if (padded.size > 0) {
    const examples = Array.from(padded, ([prefix, code]) => `${quoted(code)} for ${quoted(prefix)}`);
    warn(`Codes that are padded with zeros are read as the groups above the others: ${listed(examples, 3)}.`);
  }
  const listedLengths = new Set([...given.map(({ id }) => id.length), ...ranges.map(({ first }) => first.length)]);
  const gaps = [...unlisted].filter(({ length }) => listedLengths.has(length));
  if (gaps.length > 0)
    warn(`These prefixes have no row in the list, and become nodes without names: ${listed(gaps.map(quoted))}.`);
  return hierarchyOfLinks(links, place, aliases);
}

function rangeOf(id: string, prefixes: readonly number[]): Range | undefined {
  const [, first, last] = /^(\w+) ?[-–] ?(\w+)$/.exec(id) ?? [];
  const isRange =
    first !== undefined && first.length === last.length && prefixes.includes(first.length) && first < last;
  return isRange ? { id, first, last } : undefined;
}

function covers({ first, last }: Range, prefix: string): boolean {
  return prefix.length === first.length && first <= prefix && prefix <= last;
}

/** Of two that overlap, the narrower comes first. Under the prefixes [2, 5], "10-20" may just as well be a code. */
function rangesIn(rows: readonly Link[], prefixes: readonly number[]): Range[] {
  const ids = new Set(rows.map(({ id }) => id));
  const plain = [...ids].filter((id) => !/[-–]/.test(id));
  const isMeant = (range: Range): boolean =>
    !prefixes.includes(range.id.length) ||
    (!ids.has(range.first) && plain.some((id) => covers(range, id.slice(0, range.first.length))));
  const order = (a: string, b: string): number => Number(a > b) - Number(a < b);
  return [...ids]
    .flatMap((id) => rangeOf(id, prefixes) ?? [])
    .filter(isMeant)
    .sort((a, b) => order(b.first, a.first) || order(a.last, b.last));
}

/** A code that is longer than the last prefix is cut to it, and keeps its name only if it loses nothing but zeros. */
function cutCodes(
  rows: readonly Link[],
  prefixes: readonly number[],
  ranges: ReadonlySet<string>,
  place: (at: number) => string,
): Link[] {
  const longest = Math.max(...prefixes);
  const written = new Set(rows.map(({ id }) => id));
  const finer = rows.filter(
    ({ id }) => /\d/.test(id) && id.length > longest && !ranges.has(id) && !isPadding(id.slice(longest)),
  );
  if (finer.length > 0) {
    warn(
      `${place(finer[0].at)}: Codes such as ${quoted(finer[0].id)} are cut to ${longest} characters. To keep them, add their length to \`prefixes\`.`,
    );
  }
  const hasDigit = ({ id }: Link): boolean => /\d/.test(id);
  const areNumbered = rows.filter(hasDigit).length > rows.length / 2;
  const isWord = (row: Link): boolean =>
    areNumbered && !hasDigit(row) && /\p{L}/u.test(row.id) && !prefixes.includes(row.id.length);
  const words = rows.filter(isWord);
  if (words.length > 0) {
    const ids = words.map(({ id }) => quoted(id));
    warn(`${place(words[0].at)}: Rows with a word in place of a code are left out: ${listed(ids, 3)}.`);
  }
  return rows.flatMap((row): Link[] => {
    const { id, at } = row;
    if ((id === "" && row.name === undefined) || isWord(row)) return [];
    if (!/[\p{L}\p{N}]/u.test(id)) throw new Error(`${place(at)}: The row has no code. Fill it in, or remove the row.`);
    if (ranges.has(id) || prefixes.includes(id.length)) return [row];
    if (id.length < longest) {
      throw new Error(
        `${place(at)}: The code ${quoted(id)} has length ${id.length}, which is not among the \`prefixes\` ` +
          `${prefixes.join(", ")}. Add its length or, if it has lost a leading zero, store the codes as text.`,
      );
    }
    const cut = id.slice(0, longest).trim();
    return written.has(cut) ? [] : [isPadding(id.slice(longest)) ? { ...row, id: cut } : { id: cut, at }];
  });
}

function isPadding(text: string): boolean {
  return /^[0\W]+$/.test(text);
}

/** By the prefix that each stands for. In a list whose codes all have one length, "2100" is the group of "2111". */
function paddedCodes(codes: ReadonlySet<string>, prefixes: readonly number[]): Map<string, string> {
  const padded = new Map<string, string>();
  if (new Set(Array.from(codes, ({ length }) => length)).size > 1) return padded;
  const counts = countsOf([...codes].flatMap((code) => prefixes.map((length) => code.slice(0, length))));
  for (const code of codes) {
    const unpadded = prefixes.find((length) => isPadding(code.slice(length)));
    const prefix = code.slice(0, unpadded);
    if ((counts.get(prefix) ?? 0) > 1) padded.set(prefix, code);
  }
  return padded;
}
