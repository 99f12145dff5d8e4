"""One module for each host library. None imports its host until it is used."""
