export type { FileOptions } from "./file-options";
export { readDataset } from "./read-dataset";
export { readHierarchy } from "./read-hierarchy";
export type { TaxonomyOptions } from "./taxonomies/taxonomy-options";
export { writeHierarchy } from "./write-hierarchy";
export { withCorrections } from "./review/read-corrections";
export { saveReview, type ReviewOptions } from "./review/save-review";
