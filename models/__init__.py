"""The shipped model, the lexicon and the starter seeds."""
