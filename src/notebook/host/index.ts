import "./display";
import "./frames";

// With the type, a cell can declare a frame even where hierlab is a link and danfojs-node is out of its reach.
export { danfo, show, type DataFrame } from "./danfo";
export { misclassified } from "./misclassified";
export type { Progress } from "../../platform/progress";
export type { Row } from "../../basics/row";

export { readFrame } from "./read-frame";
