"""Training, scoring and benchmarks."""
