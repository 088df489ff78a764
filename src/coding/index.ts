export { autocode, type AutocodeOptions } from "./autocode";
