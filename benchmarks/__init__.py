"""`python -m benchmarks` prints the table in docs/performance.md."""
