"""The reader of the stores that tprlab itself records."""
