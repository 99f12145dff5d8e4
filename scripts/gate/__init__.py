"""Train the gate, which predicts the verbs that the full pipeline would not replace."""
