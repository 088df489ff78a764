import type { FileOptions } from "../file-options";

export interface TaxonomyOptions extends FileOptions {
  /** The column, or JSON key, with each node's id. */
  id?: string;
  /** The column with its parent's id. */
  parent?: string;
  /** The column, or JSON key, with its display name. */
  name?: string;
  /** One column a level; or one column of paths. */
  levels?: readonly string[];
  /** Between the levels of a path. */
  separator?: string;
  /** For a list of codes and titles: the lengths of the prefixes that are its levels, such as `[2, 4, 6]`. */
  prefixes?: readonly number[];
  /** The column, or JSON key, with each node's other names, parted by line breaks or "|". */
  synonyms?: string;
  /** The column, or JSON key, that says what each node means. */
  description?: string;
  /** In SKOS: the language of names, synonyms and descriptions, such as "fi". By default English, or else the commonest. */
  language?: string;
  /** In OBO: `part_of` is an edge too, like `is_a`. */
  partOf?: boolean;
  /** In OBO and SKOS: obsolete terms are nodes too. */
  obsolete?: boolean;
}

export const TAXONOMY_OPTIONS = [
  "id",
  "parent",
  "name",
  "levels",
  "separator",
  "prefixes",
  "synonyms",
  "description",
  "language",
  "partOf",
  "obsolete",
];
