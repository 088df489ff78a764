import { quoted } from "../../basics/wording";
import { finish } from "../../basics/work";
import type { Session } from "../../runners/session";
import type { Design } from "./design";
import { FitClock } from "./fit-clock";
import { Fold, type Entrant, type Trial } from "./fold";

/** A fold holds its models, to share them. It is made anew after this many, so that a long grid does not pile them up. */
const MOST_SHARING = 10;
/** 800 MB, over all the reports. Past it they keep only the labels, once every measure has been taken. */
const MOST_KEPT_SCORES = 100_000_000;

/** Every classifier on every fold, with as many fits in flight as the session can use. By classifier, then by fold. */
export async function runTrials(session: Session, design: Design, entrants: readonly Entrant[]): Promise<Trial[][]> {
  const { folds, hierarchy } = design;
  const rows = folds.reduce((sum, { test }) => sum + test.length, 0);
  const keepScores = entrants.length * rows * hierarchy.nodes.length <= MOST_KEPT_SCORES;
  const clock = new FitClock();
  const trials = entrants.map((): Trial[] => []);
  const inFlight = new Set<Promise<void>>();
  let latest: Promise<Fold>;

  const run = async (entrant: number, number: number): Promise<void> => {
    const { name, classifier } = entrants[entrant];
    const ofFolds = folds.length > 1 ? `, fold ${number + 1} of ${folds.length}` : "";
    try {
      if (entrant % MOST_SHARING === 0) {
        latest = clock.pausedBetween(session.checkpoint, (own) =>
          finish(Fold.of(design, number, clock, keepScores), own),
        );
      }
      const fold = await latest;
      const fraction = 1 / (entrants.length * folds.length);
      trials[entrant][number] = await session.share(fraction, name + ofFolds, fold.try.bind(fold, classifier));
    } catch (cause) {
      throw new Error(`${quoted(name)}${ofFolds}: ${cause instanceof Error ? cause.message : cause}`, { cause });
    }
  };

  for (const number of folds.keys()) {
    for (const entrant of entrants.keys()) {
      while (inFlight.size >= session.concurrency) await Promise.race(inFlight);
      const running: Promise<void> = run(entrant, number).then(() => void inFlight.delete(running));
      // A failure stays in flight until the next wait throws it.
      running.catch(() => {});
      inFlight.add(running);
    }
  }
  await Promise.all(inFlight);
  return trials;
}
