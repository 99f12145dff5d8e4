"""Measure the filter on labeled data, by judged samples, and in front of a downstream engine."""
