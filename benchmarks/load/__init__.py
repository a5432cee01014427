"""The server under load (`python -m benchmarks.load`) and under fire (`scripts/soak`)."""
