"""One logistic regression a node, by HiClass and by a plain scikit-learn loop, each on one process and on two.

fit.mjs sends a workload as JSON on standard input, and gets back the fastest fit's seconds and the pooled average
precision. Vectorising text is timed. Standardising numbers, finding each node's rows and starting processes are not.
"""

import json
import sys
import warnings
from importlib.util import find_spec
from time import perf_counter

# With Ray, HiClass would start a cluster in place of two processes.
if find_spec("ray"):
    sys.exit("Install HiClass without its dependencies, as docs/performance.md shows.")

import numpy as np
from hiclass import LocalClassifierPerNode
from joblib import Parallel, delayed
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

warnings.simplefilter("ignore")
job = json.load(sys.stdin)
parents, policy, C = job["parents"], job["policy"], job["C"]  # Nodes are numbered, parents first.
is_text = isinstance(job["train"]["x"][0], str)
families = {tuple(own): [node for node, theirs in enumerate(parents) if theirs == own] for own in parents}


def flags(part):
    """Rows × nodes: whether the row is at or below the node."""
    table = np.zeros((len(part["y"]), len(parents)), bool)
    for row, nodes in enumerate(part["y"]):
        table[row, nodes] = True
    return table


truth = flags(job["train"])
everyone = np.ones(len(truth), bool)


def rows_for(node):
    """The node's training rows, and whether its output is conditional on its parents."""
    if policy == "less-inclusive":
        return everyone, False
    rows = truth[:, parents[node]].all(1) if policy == "parent" else truth[:, families[tuple(parents[node])]].any(1)
    only_positives = rows.any() and truth[rows, node].all()
    return (everyone, False) if only_positives and len(parents[node]) > 1 else (rows, True)


def fit_one(x, rows, y):
    return LogisticRegression(C=C).fit(x[rows], y[rows])


plans = [rows_for(node) for node in range(len(parents))]
encoder = TfidfVectorizer() if is_text else make_pipeline(SimpleImputer(), StandardScaler())
raw = {part: job[part]["x"] if is_text else np.array(job[part]["x"], float) for part in ("train", "test")}
numbers = None if is_text else encoder.fit_transform(raw["train"])


def loop(x, processes):
    mixed = [node for node, (rows, _) in enumerate(plans) if 0 < truth[rows, node].sum() < rows.sum()]
    return dict(zip(mixed, Parallel(processes)(delayed(fit_one)(x, plans[node][0], truth[:, node]) for node in mixed)))


def hiclass(x, processes):
    learner = LogisticRegression(C=C)
    LocalClassifierPerNode(learner, binary_policy=policy.replace("-", "_"), n_jobs=processes).fit(x, paths)


# HiClass has no parent policy, and takes one path a row.
peers = [loop] if policy == "parent" else [hiclass, loop]
paths = np.array([[f"n{node}" for node in nodes] for nodes in job["train"]["y"]]) if hiclass in peers else None
Parallel(2)(delayed(fit_one)(np.eye(2), [0, 1], np.array([False, True])) for _ in range(8))
seconds = []
for peer in peers:
    for processes in (1, 2):
        with threadpool_limits(1):
            start = perf_counter()
            models = peer(encoder.fit_transform(raw["train"]) if is_text else numbers, processes)
            seconds.append(perf_counter() - start)

# The loop's outputs become scores by hierlab's rule.
x = encoder.transform(raw["test"])
scores = np.zeros((x.shape[0], len(parents)))
for above_nodes, family in sorted(families.items(), key=lambda entry: entry[1][0]):
    above = scores[:, above_nodes].min(1) if above_nodes else np.ones(len(scores))
    for node in family:
        output = models[node].predict_proba(x)[:, 1] if node in models else float(truth[:, node].any())
        scores[:, node] = output * above if plans[node][1] else np.minimum(output, above)
    if paths is not None:
        scores[:, family] *= (above / scores[:, family].sum(1))[:, None]

scored = job["scored"]
pooled = average_precision_score(flags(job["test"])[:, scored].ravel(), scores[:, scored].ravel())
print(json.dumps({"seconds": min(seconds), "pooledAP": pooled}))
