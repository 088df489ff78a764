export { explore, type Explorer } from "./explorer";
export type { ExploreOptions } from "./take-snapshot";
