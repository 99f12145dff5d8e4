"""Teacher encoders, whose scores on unlabeled text train the shipped model's small networks."""
