"""Build a model from raw text. Clustering needs the `train` extra."""
