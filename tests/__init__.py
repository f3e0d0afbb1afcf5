import gc
import os

# On busy cores, OpenBLAS's threads spin while they wait for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# Django and pytest keep many objects alive, and the collector would keep walking them all.
gc.set_threshold(50_000)
