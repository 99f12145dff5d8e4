"""File formats: each reads a file as segments with constraints, and writes edits back."""
