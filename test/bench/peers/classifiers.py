"""One scikit-learn classifier with its default settings, over the most specific labels.

auto.mjs sends the rows as JSON on standard input, and gets back the predicted classes and the fit's seconds on the clock
and of CPU. Preparing the features is timed, as it is in hierlab's `fit`.
"""

import json
import sys
import warnings
from time import perf_counter, process_time

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier, HistGradientBoostingClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

warnings.simplefilter("ignore")
job = json.load(sys.stdin)
is_text = isinstance(job["train"][0], str)
train, test = (rows if is_text else np.array(rows, float) for rows in (job["train"], job["test"]))
features = [TfidfVectorizer(sublinear_tf=True)] if is_text else [SimpleImputer(), StandardScaler()]
steps = {
    "ExtraTrees": [*features, ExtraTreesClassifier(n_jobs=job["threads"], random_state=1)],
    # Early stopping holds back rows of every class, so it refuses a class with one row.
    "HistGradientBoosting": [
        HistGradientBoostingClassifier(
            early_stopping="auto" if np.unique(job["classes"], return_counts=True)[1].min() > 1 else False,
            random_state=1,
        )
    ],
    "LinearSVC": [*features, LinearSVC(random_state=1)],
}[job["name"]]

times = []
with threadpool_limits(job["threads"]):
    for _ in range(job["fits"]):
        clock, cpu = perf_counter(), process_time()
        model = make_pipeline(*steps).fit(train, job["classes"])
        times.append((perf_counter() - clock, process_time() - cpu))
    seconds, cpu = np.median(times, axis=0)
    json.dump({"seconds": seconds, "cpu": cpu, "predicted": model.predict(test).tolist()}, sys.stdout)
