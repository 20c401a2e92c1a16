"""Rank the passages of one contract that answer a question, and say how likely it is that any does."""

from clausewise.retrieval.evidence.models import Models, load_models
from clausewise.retrieval.evidence.ranking import ANSWERABLE, Evidence, Hit, Ranking

__all__ = ["ANSWERABLE", "Evidence", "Hit", "Models", "Ranking", "load_models"]
