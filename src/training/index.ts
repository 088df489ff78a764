export { flat } from "./approaches/flat";
export { labelFrequencies } from "./approaches/label-frequencies";
export { manyClass } from "./approaches/many-class/many-class";
export { perLevel } from "./approaches/per-level";
export { perNode } from "./approaches/per-node";
export { perParent } from "./approaches/per-parent";
export { calibrate } from "./calibration/calibrate";
export { nearest } from "./nearest/nearest";
export type { Classifier } from "./classifier";
export type { Model } from "./model";
export { loadModel, modelFromBytes } from "./load";

export type { Predictor, Suggestion } from "../model/api";
