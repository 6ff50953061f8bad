"""Prediction engines behind one small interface."""

from .interface import Description, Engine, EngineError, Feature, Match, Predictor, Suggestion
from .specs import describe, load

__all__ = [
    "Description",
    "Engine",
    "EngineError",
    "Feature",
    "Match",
    "Predictor",
    "Suggestion",
    "describe",
    "load",
]
