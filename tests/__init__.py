import os

# On busy cores, OpenBLAS's threads spin while they wait for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
