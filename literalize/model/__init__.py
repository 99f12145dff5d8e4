"""The tables in a model directory, and their loader."""
