"""Prediction with a Transformer translation model, in int8 on ONNX Runtime."""
