"""Scoring on request, under the corpus's profile: any pair, or a draft that is not saved."""

from similarity.live.comparisons import (
    Comparison,
    Match,
    Nearest,
    Texts,
    compare_exercises,
    explain_pair,
    nearest,
    texts_of,
)
from similarity.live.index import index_of
from similarity.run.corpus_features import read_features
from similarity.run.read import revision_contents
from similarity.run.tag import tag_contents

__all__ = [
    "Comparison",
    "Match",
    "Nearest",
    "Texts",
    "compare_exercises",
    "explain_pair",
    "index_of",
    "nearest",
    "read_features",
    "revision_contents",
    "tag_contents",
    "texts_of",
]
