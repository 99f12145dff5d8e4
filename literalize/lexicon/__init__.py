"""Seeds and metaphorical senses: their schema, file format and validation."""
