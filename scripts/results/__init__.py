"""Scripts that compute the metrics in docs/results.md."""
