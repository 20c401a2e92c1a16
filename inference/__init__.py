"""The model catalogue, conversion, and running models."""

import os

# llama.cpp's threads otherwise spin while they wait, which slows it tenfold when the cores are shared.
os.environ.setdefault("GOMP_SPINCOUNT", "2000")
