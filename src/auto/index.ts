export { auto, refit, type AutoOptions } from "./auto";
