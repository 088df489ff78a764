"""Times sentence-transformers on the texts that few-examples.mjs sends as JSON, at its usual settings."""

import json
import sys
import time

from sentence_transformers import SentenceTransformer

given = json.load(sys.stdin)
model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
model.encode(given["warmUp"])
start, cpu = time.perf_counter(), time.process_time()
vectors = model.encode(given["texts"], normalize_embeddings=True)
seconds, cpu = time.perf_counter() - start, time.process_time() - cpu
print(json.dumps({"seconds": seconds, "cpu": cpu, "cosines": (vectors[1:50] @ vectors[0]).tolist()}))
