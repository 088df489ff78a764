export { compare, comparePolicies } from "./compare";
export type { Comparison } from "./comparison";
export { gridSearch, type GridSearch } from "./grid-search";
export { rankTest, type RankTest } from "./rank-test";
