import { entrant } from "../analysis/comparison/compare";
import { averageOf, type Fitted } from "../auto/assemble";
import { checkNumber, checkOptions } from "../basics/checks";
import { upTo } from "../basics/numbers";
import { warn } from "../basics/warn";
import { counted } from "../basics/wording";
import { finish } from "../basics/work";
import { checkDataset, type Dataset } from "../data/dataset";
import { featureColumns } from "../data/examples";
import { assignFolds } from "../data/folds";
import { unitsOf } from "../data/groups";
import { asOneTable } from "../features/unfamiliar";
import { rowsWithLabels } from "../hierarchy/labels";
import { forest } from "../learners/forest/forest";
import { formOf } from "../model/forms";
import { FIT_OPTIONS, withSession, type FitOptions, type Session } from "../runners/session";
import type { TableColumn } from "../tables/column";
import { Table } from "../tables/table";
import { flat } from "../training/approaches/flat";
import { manyClass } from "../training/approaches/many-class/many-class";
import { perNode } from "../training/approaches/per-node";
import type { Classifier } from "../training/classifier";
import { Model } from "../training/model";
import { nearest } from "../training/nearest/nearest";
import { trainableRows, TrainingData } from "../training/training-data";
import { doubtsOf, judge, type Confusions, type Judgement } from "./doubt";

export interface SuspectOptions extends FitOptions {
  /** What scores the rows. By default text is read by words and runs of characters, and other data goes to a forest. */
  classifier?: Classifier;
  /** 5 by default. */
  folds?: number;
}

export type Suspect = {
  /** Its position in the data set, from 0. */
  row: number;
  given: string;
  /** The likeliest label, which is the given one where there is little doubt. */
  suggested: string;
  /** From 0 to 1. Above 0.5 the evidence favours another label. It ranks the rows, and is not the chance of an error. */
  doubt: number;
  /** Where the two labels part: 1 is the top. Null if they agree. */
  level: number | null;
  /** There if the data set has text. */
  text?: string;
};

const MOST_ROWS_FOR_TWO = 30_000;

/** Every labelled row, those whose label is most probably wrong first. Each is judged by a model that did not train on it. */
export async function suspectLabels(data: Dataset, options: SuspectOptions = {}): Promise<Table<Suspect>> {
  return rankSuspects(data, options);
}

/** Is shown each labelled row's out-of-fold scores, by node. */
type Watcher = (row: number, scores: Float64Array) => void;

/** @internal `watch` lets a benchmark give the same scores to another method. */
export async function rankSuspects(data: Dataset, options: SuspectOptions, watch?: Watcher): Promise<Table<Suspect>> {
  checkDataset("suspectLabels", data);
  checkOptions("suspectLabels", options, ["classifier", "folds", ...FIT_OPTIONS]);
  const positions = rowsWithLabels(
    data.labels,
    "suspectLabels",
    "suspectLabels needs labelled rows, but there are none.",
  );
  const rows = data.take(positions);
  const given = options.classifier;
  const classifiers = given === undefined ? usualClassifiers(rows) : [entrant("classifier", given).classifier];
  const usual = Math.max(2, Math.min(5, unitsOf(rows.size, rows.parts.groups).units));
  const folds = checkNumber("folds", options.folds ?? usual, { min: 2, whole: true });
  const { judgements, confusions, warnings } = await asOneTable(() =>
    withSession(options, (session) => judgeOutOfFold(session, rows, classifiers, folds, watch)),
  );
  warnings.forEach(warn);
  return tableOf(rows, positions, judgements, doubtsOf(rows.hierarchy.graph, judgements, confusions), folds);
}

/** On text, a linear model and the nearest examples err on different rows, so their mean raises fewer false alarms. */
function usualClassifiers({ size, parts: { features } }: Dataset): Classifier[] {
  if (!features.some(({ role }) => role === "text")) return [flat({ learner: forest({ trees: 100 }) })];
  const encoding = { charNgrams: [2, 5] };
  return size > MOST_ROWS_FOR_TWO ? [manyClass({ encoding })] : [perNode({ encoding }), nearest()];
}

async function judgeOutOfFold(
  session: Session,
  data: Dataset,
  classifiers: readonly Classifier[],
  folds: number,
  watch?: Watcher,
): Promise<{ judgements: Judgement[]; confusions: Confusions; warnings: string[] }> {
  const foldOf = await finish(assignFolds(data, folds, 1), session.checkpoint);
  const judgements = new Array<Judgement>(data.size);
  const confusions: Confusions = new Map();
  const warnings = new Map<string, string>();
  for (let fold = 0; fold < folds; fold++) {
    const train = new TrainingData(trainableRows(data.take(upTo(data.size).filter((row) => foldOf[row] !== fold))));
    const members: Fitted[] = [];
    const share = 1 / classifiers.length;
    for (const classifier of classifiers) {
      const fit = await session.share(share / folds, `Fold ${fold + 1} of ${folds}`, (part) =>
        classifier.fitIn(part, train),
      );
      for (const { kind, message } of fit.warnings) warnings.set(kind, message);
      members.push({ model: fit.model, share, call: "", calibration: null });
    }
    const model = meanOf(members);
    const judged = upTo(data.size).filter((row) => foldOf[row] === fold);
    let next = 0;
    for (const scores of model.scorer.blocks(model.input(data.take(judged)))) {
      const read = scores.reader();
      for (let i = 0; i < scores.size; i++, next++) {
        const given = data.labels.specific.at(judged[next]);
        const entries = read(i);
        watch?.(judged[next], entries.values);
        judgements[judged[next]] = judge(data.hierarchy.graph, model.state, given, entries, confusions);
      }
      await session.checkpoint();
    }
  }
  return { judgements, confusions, warnings: [...warnings.values()] };
}

function meanOf(members: readonly Fitted[]): Model {
  const [{ model }] = members;
  if (members.length === 1) return model;
  const state = { ...model.state, ...averageOf(members) };
  return new Model(model.hierarchy, state, formOf(state.fitted!), null);
}

function tableOf(
  data: Dataset,
  positions: Int32Array,
  judgements: Judgement[],
  doubts: number[],
  folds: number,
): Table<Suspect> {
  const { hierarchy, labels, parts } = data;
  const { graph } = hierarchy;
  const texts = featureColumns(
    data,
    parts.features.filter(({ role }) => role === "text"),
  ).columns;
  const rows = judgements.map(({ suggested }, i): Suspect => {
    const [own, other] = [labels.closed.at(i), graph.withAncestors(suggested)];
    const apart = [...own, ...other].filter((node) => !own.includes(node) || !other.includes(node));
    return {
      row: positions[i],
      ...(texts.length > 0 && { text: texts.flatMap(({ values }) => values[i] ?? []).join(" | ") }),
      given: hierarchy.idsOf(labels.specific.at(i)).join("; "),
      suggested: hierarchy.idsOf(suggested).join("; "),
      level: apart.length > 0 ? Math.min(...apart.map((node) => graph.depths[node])) : null,
      doubt: doubts[i],
    };
  });
  const named = (id: string): string => {
    const name = hierarchy.names[hierarchy.indexOfId(id) ?? -1] ?? "";
    return id.endsWith(name) ? id : `${id} ${name}`;
  };
  const shown = (name: "given" | "suggested"): TableColumn<Suspect> => ({ name, show: (row) => named(row[name]) });
  return new Table(
    rows.sort((a, b) => b.doubt - a.doubt),
    {
      title: "Labels that may be wrong",
      columns: ["row", ...(texts.length > 0 ? ["text"] : []), shown("given"), shown("suggested"), "level", "doubt"],
      note: `From out-of-fold scores, in ${counted(folds, "fold")}. Rows count from 0, and level is where the two labels part.`,
    },
  );
}
