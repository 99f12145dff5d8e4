"""Stage 3: propose literal paraphrases for a detected metaphor, from the lexicon and the corpus."""
