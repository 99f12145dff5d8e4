"""Build the context network: mine idiom matches, judge their edits, and distill the teachers."""
