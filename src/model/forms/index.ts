import { quoted, unknownKind } from "../../basics/wording";
import { AVERAGE, averageForm } from "./average";
import { forestForm } from "./forest";
import type { FittedLearner, Form } from "./form";
import { kernelForm } from "./kernel/predict";
import { LABEL_TREE, labelTreeForm, type LabelTree } from "./label-tree";
import { linearForm } from "./linear/predict";
import { nearestForm } from "./nearest/predict";
import { prunedForm } from "./pruned";

/** The kind of a user's own learner. Its `prepared` holds its name. */
export const CUSTOM = "custom";

const forms = new Map<string, Form>([
  [AVERAGE, averageForm(formOf)],
  [forestForm.kind, forestForm],
  [kernelForm.kind, kernelForm],
  [linearForm.kind, linearForm],
  [nearestForm.kind, nearestForm],
  [prunedForm.kind, prunedForm],
  // Some files of format 1 name the learner in place of its form.
  ["logistic", linearForm],
  ["ml-logistic", linearForm],
]);

/** A file holds no code, so the forms of the user's own learners have to be given, by name. */
export function formOf({ kind, prepared }: FittedLearner, own?: ReadonlyMap<string, Form>): Form {
  if (kind === LABEL_TREE) return labelTreeForm(formOf({ ...(prepared as LabelTree).learner, parts: [] }, own));
  const { name } = (prepared ?? {}) as { name: string };
  const form = kind === CUSTOM ? own?.get(name) : forms.get(kind);
  if (form) return form;
  if (kind !== CUSTOM) throw unknownKind("learner", kind);
  const wayOut = own ? "Pass that in: loadModel(path, { learners: [learner] })." : "Only hierlab itself can run that.";
  throw new Error(`It uses the custom learner ${quoted(name)}. ${wayOut}`);
}
