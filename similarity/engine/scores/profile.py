"""The scoring profile: everything besides two exercises that their score depends on."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from similarity.engine.arrays import distinct, json_array, json_value, pack, unpack
from similarity.engine.language.pipelines import base_language
from similarity.engine.language.tags import Tags
from similarity.engine.scores.terms import BATCH_ROWS, count_terms, find_stock_answers
from similarity.engine.threads import in_threads, slices

BLOCKS = ("words", "answers", "structure", "syntax")
DEFAULT_WEIGHTS = (0.35, 0.25, 0.15, 0.25)

Weights = Sequence[float] | Mapping[str, float]


@dataclass(frozen=True, eq=False)
class Profile:
    """`frequencies[i]` exercises have `terms[i]`, out of `sizes[language]`. Any other term counts as seen once."""

    weights: tuple[float, ...]
    terms: np.ndarray
    frequencies: np.ndarray
    sizes: dict[str, int]
    pipelines: dict[str, str]
    lead_ins: frozenset[str]
    stock_answers: frozenset[str] = frozenset()

    def with_weights(self, weights: Weights) -> "Profile":
        return replace(self, weights=_checked(weights))

    def to_bytes(self) -> bytes:
        facts = json_array(
            [self.weights, self.sizes, self.pipelines, sorted(self.lead_ins), sorted(self.stock_answers)]
        )
        return pack(facts=facts, terms=self.terms, frequencies=self.frequencies)

    @staticmethod
    def from_bytes(data: bytes | memoryview) -> "Profile":
        arrays = unpack(data)
        weights, sizes, pipelines, *phrases = json_value(arrays["facts"])
        return Profile(
            tuple(weights), arrays["terms"], arrays["frequencies"], sizes, pipelines, *map(frozenset, phrases)
        )


def fit(tags: Tags, lead_ins: frozenset[str], weights: Weights = DEFAULT_WEIGHTS) -> Profile:
    stock = find_stock_answers(tags)

    def frequencies_in(batch: slice) -> np.ndarray:
        counts = count_terms(tags.take(np.arange(batch.start, batch.stop)), stock)
        return np.stack([counts.terms, np.diff(counts.offsets)])

    found = np.hstack([np.zeros((2, 0), np.int64), *in_threads(frequencies_in, slices(len(tags), BATCH_ROWS))])
    terms, places = distinct(found[0])
    frequencies = np.bincount(places, found[1]).astype(np.int32)
    sizes: Counter[str] = Counter()
    for language, count in sorted(Counter(tags.languages).items()):
        sizes[base_language(language)] += count
    pipelines = dict(sorted(set(zip(tags.languages, tags.pipelines, strict=True))))
    repeated = frequencies > 1
    return Profile(
        _checked(weights), terms[repeated], frequencies[repeated], dict(sizes), pipelines, frozenset(lead_ins), stock
    )


def _checked(weights: Weights) -> tuple[float, ...]:
    """In the order of BLOCKS. Only their proportions matter."""
    values = tuple(map(float, [weights.get(block, 0) for block in BLOCKS] if isinstance(weights, Mapping) else weights))
    if len(values) != len(BLOCKS) or not all(0 <= value < math.inf for value in values) or not any(values):
        raise ValueError(f"Give a weight of 0 or more to each of {', '.join(BLOCKS)}, and more than 0 to one of them.")
    return values
