// Each folder's index.ts names what that layer offers to users. Whatever is exported here has to be kept.
export * from "./notebook/host";
export * from "./tables";
export * from "./hierarchy";
export * from "./data";
export * from "./policies";
export * from "./measures";
export * from "./decoders";
export * from "./learners";
export * from "./runners";
export * from "./training";
export * from "./analysis";
export * from "./auto";
export * from "./figures";
export * from "./explorer";
export * from "./files";
export * from "./datasets";
export * from "./surveys";
