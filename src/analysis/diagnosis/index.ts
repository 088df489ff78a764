export { confusedSiblings } from "./confused-siblings";
export { diagnose } from "./diagnose";

export { worstNodes } from "./worst-nodes";
