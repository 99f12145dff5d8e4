"""Stage 4: score the candidate paraphrases, and apply the threshold."""
