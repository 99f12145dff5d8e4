"""Measure the filter's effect on machine translation and sentiment analysis."""
