"""Fits napkinXC or Omikuji on ESCO's titles, and prints the figures as JSON. many-class.mjs runs it.

    python many-class.py napkinXC|Omikuji words|characters THREADS FOLDER_OF_TITLES
"""

import csv
import json
import resource
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from scipy.sparse import hstack
from sklearn.feature_extraction.text import TfidfVectorizer

system, features, threads, titles = sys.argv[1], sys.argv[2], int(sys.argv[3]), Path(sys.argv[4])
figures = {"fit": 0, "fitCpu": 0, "predict": 0, "predictCpu": 0}


@contextmanager
def counted_as(name):
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    figures[name] += time.perf_counter() - wall
    figures[name + "Cpu"] += time.process_time() - cpu


def fit_napkin(x, y, folder):
    from napkinxc.models import PLT

    with counted_as("fit"):
        model = PLT(str(folder), threads=threads, liblinear_c=30, seed=1)
        model.fit(x, [[label] for label in y])

    def ready():
        model.set_params(threads=1)
        model.load()

    return ready, lambda rows: model.predict(rows, top_k=5)


def fit_omikuji(x, y, folder):
    import omikuji

    # Omikuji trains only from a file. Writing that is left out of its time.
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(f"{x.shape[0]} {x.shape[1]} {max(y) + 1}\n")
        for label, pairs in zip(y, pairs_of(x)):
            file.write(" ".join([str(label), *["%d:%.5f" % pair for pair in pairs]]) + "\n")
        file.flush()
        with counted_as("fit"):
            model = omikuji.Model.train_on_data(file.name, n_threads=threads)

    def ready():
        model.save(str(folder))
        model.init_prediction_thread_pool(1)

    return ready, lambda rows: [[label for label, _ in model.predict(pairs, top_k=5)] for pairs in pairs_of(rows)]


def pairs_of(x):
    for start, end in zip(x.indptr, x.indptr[1:]):
        yield zip(x.indices[start:end].tolist(), x.data[start:end].tolist())


rows = []
for path in sorted(titles.glob("*.csv")):
    with path.open(encoding="utf-8", newline="") as file:
        rows += [(row["title"], row["code"]) for row in csv.DictReader(file)]
label_of = {code: label for label, code in enumerate(sorted({code for _, code in rows}))}
train, test = [row for i, row in enumerate(rows) if i % 10], rows[::10]

settings = {"sublinear_tf": True, "dtype": np.float32}
vectorisers = [TfidfVectorizer(token_pattern=r"\w+", **settings)]
if features == "characters":
    vectorisers.append(TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), **settings))


def joined(blocks):
    return hstack(blocks, format="csr").sorted_indices()


def encoded(some):
    return joined([vectoriser.transform([title for title, _ in some]) for vectoriser in vectorisers])


with tempfile.TemporaryDirectory() as scratch:
    folder = Path(scratch, "model")
    with counted_as("fit"):
        x = joined([vectoriser.fit_transform([title for title, _ in train]) for vectoriser in vectorisers])
    fit = {"napkinXC": fit_napkin, "Omikuji": fit_omikuji}[system]
    ready, top5 = fit(x, [label_of[code] for _, code in train], folder)
    figures["peak"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    ready()
    with counted_as("predict"):
        answers = top5(encoded(test))
    single = []
    for row in test[:300]:
        start = time.perf_counter()
        top5(encoded([row]))
        single.append(time.perf_counter() - start)
    figures["oneRow"] = statistics.median(single)
    figures["model"] = sum(path.stat().st_size for path in folder.rglob("*")) / 1e6

for name, count in {"top1": 1, "top5": 5}.items():
    figures[name] = statistics.mean(label_of[code] in best[:count] for (_, code), best in zip(test, answers))
print(json.dumps(figures))
