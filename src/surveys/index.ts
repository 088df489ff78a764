import { definitions } from "./definitions";
import { example } from "./example";
import { notation } from "./notation";
import { numberedTree, wolfTree } from "./trees";

/** The tables and trees of Silla and Freitas (2011), computed from the policy values that training uses. */
export const surveys = Object.freeze({
  notation,
  definitions,
  example,
  /** The tree of the survey's Wolf example. */
  wolfTree,
  /** The survey's own tree, of 1, 1.1 and so on to 2.2.2. */
  numberedTree,
});
