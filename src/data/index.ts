export { cut, type CutOptions } from "./cut";
export { split } from "./split";
export { taxonomyRows } from "./taxonomy-rows";
export type { Dataset } from "./dataset";
export type { DatasetOptions } from "./dataset-options";
export type { Examples } from "./examples";
export { dataset } from "./make-dataset";
export type { Encoding } from "../features/options";
