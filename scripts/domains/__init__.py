"""Evaluate domain training and the unsupervised methods that it uses."""
