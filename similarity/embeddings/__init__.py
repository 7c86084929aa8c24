"""Sentence embeddings, an optional extra. Nothing here enters the score, and PyTorch loads only when it is used."""

from similarity.embeddings.encoder import HOW_TO_INSTALL, is_available, pair_scores

__all__ = ["HOW_TO_INSTALL", "is_available", "pair_scores"]
