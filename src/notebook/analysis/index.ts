export { writeUp, type WriteUp, type WriteUpParts } from "./write-up/write-up";
