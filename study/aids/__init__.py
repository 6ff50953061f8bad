"""What a condition can offer beside the box: terminology, look-up and an assistant."""
