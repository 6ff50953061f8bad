"""Prediction with a Transformer translation model, with int8 weights."""
