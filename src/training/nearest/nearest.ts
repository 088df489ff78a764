import { checkOptions } from "../../basics/checks";
import { IndexLists } from "../../basics/index-lists";
import { upTo } from "../../basics/numbers";
import { counted } from "../../basics/wording";
import { finish } from "../../basics/work";
import { featureColumns } from "../../data/examples";
import { textSettings } from "../../features/options";
import { nearestForm, type Nearest } from "../../model/forms/nearest/predict";
import { planFlat } from "../approaches/flat";
import { Classifier, type ClassifierOptions } from "../classifier";
import type { Learnt, Lesson } from "../plan";
import { learnSignWeights } from "./sign-weights";
import { withTermWeights } from "./term-weights";

const DETAILS =
  "A class's logit is a weighted sum of the row's cosines to its nearest example and its centroid, the row's fit with " +
  "its ancestors, its own and similar classes' shares in a ridge regression of the row on its neighbours, its " +
  "similarity to the nearest other classes, and the share of the row's terms that it has. The weights were fitted on " +
  "held-back training rows. A row that equals some examples takes their labels.";

/**
 * Scores each class by its nearest examples, its centroid and its ancestors'. It suits many classes with few rows each.
 * Text is compared by runs of 3 and 4 characters, unless `encoding` sets `wordNgrams` or `charNgrams`.
 */
export function nearest(options: Omit<ClassifierOptions, "learner"> = {}): Classifier {
  checkOptions("nearest", options, ["encoding", "taxonomyRows"]);
  const given = options.encoding ?? {};
  textSettings({ ...given, wordNgrams: given.wordNgrams || 1 });
  const charNgrams = given.charNgrams ?? (given.wordNgrams ? 0 : [3, 4]);
  const encoding = { ...given, charNgrams, wordNgrams: given.wordNgrams ?? (charNgrams === 0 ? 1 : 0) };
  const summary = "The nearest examples and centroids of each class.";
  return new Classifier({ summary, details: [DETAILS], plan: planFlat, learn }, { ...options, encoding });
}

async function learn({ rows, labelled, encoded, plan, checkpoint }: Lesson): Promise<Learnt> {
  const { starts, readings, several } = plan.wiring;
  const { parents, size } = rows.hierarchy.graph;
  const { weights, groups } = encoded.training;
  const members = IndexLists.from(plan.tasks[0].outputs.map(({ positive }) => positive));
  const { columns } = featureColumns(rows, encoded.encoder.features);
  const { encoder, matrix } = await finish(
    withTermWeights(encoded.encoder, encoded.training.matrix, columns, members),
    checkpoint,
  );
  const examples = {
    matrix,
    weights,
    labels: { ...members.transposed(rows.size) },
    nodes: upTo(size).filter((node) => starts[node] < starts[node + 1] && readings[starts[node]] >= 0),
    parents: upTo(size).map((node) => parents.at(node)[0] ?? -1),
  };
  const learnt = await learnSignWeights(examples, { groups, judged: labelled, several }, checkpoint);
  const prepared: Nearest = { examples, ...learnt };
  return {
    encoder,
    fitted: { kind: nearestForm.kind, prepared, parts: [] },
    form: nearestForm,
    learner: `a conditional logit model over the evidence from ${counted(rows.size, "example")}`,
    unconverged: [],
  };
}
