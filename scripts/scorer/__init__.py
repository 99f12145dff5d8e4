"""Sample edits for judging, and fit the scorer to the judgments."""
