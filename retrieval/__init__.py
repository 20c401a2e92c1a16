"""Chunks, the key-clause predictor and the index."""
