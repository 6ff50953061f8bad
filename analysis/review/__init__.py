"""What reviewers made of the texts: judgements, agreement, effects, and speed against quality."""
