export { autocode, type AutocodeOptions } from "./autocode";
export { suspectLabels, type Suspect, type SuspectOptions } from "./suspects";
