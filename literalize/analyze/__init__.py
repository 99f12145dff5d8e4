"""Stage 1: from a line of text to its clauses: tokens, tags, and each verb's arguments."""
