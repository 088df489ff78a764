export { policies, type Policy, type PolicyDefinition } from "./definitions";
export { sets, type SetExpression } from "./sets";
export { exampleCounts, exampleSets } from "./example-counts";
export { policyTable } from "./policy-table";
