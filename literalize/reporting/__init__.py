"""Reports for people: `explain` and `inspect`."""
