"""Training and evaluation of the analyzer network."""
