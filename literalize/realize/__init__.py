"""Stage 5: apply the constraints, inflect the best paraphrase, and splice it into the text."""
