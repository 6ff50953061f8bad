"""Prediction engines behind one small interface."""

from .interface import Description, Engine, EngineError, Feature, Predictor, Suggestion

__all__ = ["Description", "Engine", "EngineError", "Feature", "Predictor", "Suggestion"]
