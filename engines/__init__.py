"""Prediction engines behind one small interface."""

from .interface import Description, Engine, EngineError, Feature, Predictor, Suggestion
from .specs import describe, load

__all__ = [
    "Description",
    "Engine",
    "EngineError",
    "Feature",
    "Predictor",
    "Suggestion",
    "describe",
    "load",
]
