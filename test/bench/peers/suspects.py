"""cleanlab's rankings of the labels, from out-of-fold scores that suspects.mjs has written.

Arguments: a file of float64 scores, row after row, and a file of int32 labels. It prints each method's rows as JSON, worst first.
"""

import json
import sys

import numpy as np
from cleanlab.filter import find_label_issues
from cleanlab.rank import get_label_quality_scores

labels = np.fromfile(sys.argv[2], dtype=np.int32)
scores = np.fromfile(sys.argv[1]).reshape(len(labels), -1)
scores /= scores.sum(axis=1, keepdims=True)

rankings = {
    method: np.argsort(get_label_quality_scores(labels, scores, method=method), kind="stable").tolist()
    for method in ["self_confidence", "normalized_margin", "confidence_weighted_entropy"]
}
rankings["find_label_issues"] = find_label_issues(
    labels, scores, return_indices_ranked_by="self_confidence", n_jobs=1
).tolist()
print(json.dumps(rankings))
