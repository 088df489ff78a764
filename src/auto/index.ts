export { auto, type AutoOptions } from "./auto";
