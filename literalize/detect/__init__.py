"""Stage 2: decide whether a clause's verb is a metaphor, and which sense or seed it matches."""
