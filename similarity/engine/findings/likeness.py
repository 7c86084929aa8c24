"""How likely an editor is to want to see two exercises whose words differ."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import orjson
from rapidfuzz.distance import OSA, Postfix, Prefix
from rapidfuzz.process import cpdist

from similarity.engine.arrays import run_starts
from similarity.engine.findings.kinds import FindingKind
from similarity.engine.findings.signals import SIGNALS, Case, measure
from similarity.engine.findings.table import Table
from similarity.engine.findings.words import has_characters

# benchmarks/fit_findings.py writes it.
MODEL_FILE = Path(__file__).with_name("likeness.json")

LEAST_LIKELIHOOD = 0.5
_LIKELIHOOD_OF_A_TYPO = 0.99
VARIANTS = (Case.SWAPPED, Case.REWORDED, Case.PROBLEM)
# A slip in a shorter word, or in a number, makes another word.
_SHORTEST_WITH_A_TYPO = 4
_KANJI, _KANA = re.compile("[\u4e00-\u9fff]{1,3}"), re.compile("[\u3041-\u3096]{1,8}")


class Likeness(NamedTuple):
    likelihood: float
    a: int
    b: int
    case: int
    is_typo: bool
    signals: list[float]

    @property
    def kind(self) -> FindingKind:
        return FindingKind.VARIANT if self.case in VARIANTS else FindingKind.REUSE


# A large bank has millions. They are held as an array of these records, and only those that are shown become objects.
_RECORD = np.dtype(list(zip(Likeness._fields, ("f8", "i4", "i4", "i1", "?", f"{len(SIGNALS)}f8"), strict=True)))


def each_of(found: np.ndarray) -> Iterator[Likeness]:
    return map(Likeness, *(found[name].tolist() for name in Likeness._fields))


@cache
def weights() -> tuple[np.ndarray, float]:
    model = orjson.loads(MODEL_FILE.read_bytes())
    return np.array([model["weights"][name] for name in SIGNALS]), model["intercept"]


def likenesses(first: Table, a: np.ndarray, second: Table, b: np.ndarray) -> np.ndarray:
    """Of these pairs of rows, those that are likely enough, by their owners."""
    found = measure(first, a, second, b)
    slopes, intercept = weights()
    likelihood = 1 / (1 + np.exp(-(found.signals @ slopes + intercept)))
    one_answer = (found.cases == Case.SWAPPED) | (found.cases == Case.REWORDED)
    texts, typos = (first.texts[found.a[one_answer]], second.texts[found.b[one_answer]]), one_answer.copy()
    typos[one_answer] = _typos(*texts)
    least = np.maximum(typos[one_answer] * _LIKELIHOOD_OF_A_TYPO, _in_other_script(*texts) * LEAST_LIKELIHOOD)
    likelihood[one_answer] = likelihood[one_answer].clip(min=least)
    columns = (likelihood.round(4), first.owners[found.a], second.owners[found.b], found.cases, typos, found.signals)
    likely = likelihood >= LEAST_LIKELIHOOD
    records = np.empty(likely.sum(), _RECORD)
    for name, column in zip(Likeness._fields, columns, strict=True):
        records[name] = column[likely]
    return records


def likeliest(batches: Iterable[np.ndarray]) -> np.ndarray:
    """One for each two exercises, though several of their statements may be alike. A variant comes before a reuse."""
    found = np.concatenate([np.empty(0, _RECORD), *batches])
    pairs = (np.minimum(found["a"], found["b"]).astype(np.int64) << 32) + np.maximum(found["a"], found["b"])
    order = np.lexsort((found["likelihood"], np.isin(found["case"], VARIANTS), pairs))[::-1]
    return found.take(order[run_starts(pairs[order])])


def _typos(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Whether the two differ only by a letter or two, or by a space."""
    close = cpdist(first, second, scorer=OSA.distance, score_cutoff=2) <= 2 if len(first) else np.zeros(0, dtype=bool)
    close[close] = [_is_typo(one, other) for one, other in zip(first[close], second[close], strict=True)]
    return close


@partial(np.vectorize, otypes=[bool])
def _in_other_script(one: str, other: str) -> bool:
    """Whether one has kanji where the other has kana, which may well be one Japanese word."""
    if not has_characters(one):
        return False
    start, end = Prefix.similarity(one, other), Postfix.similarity(one, other)
    kana, kanji = sorted(text[start : len(text) - end].replace(" ", "") for text in (one, other))
    return start > 0 and bool(_KANJI.fullmatch(kanji) and _KANA.fullmatch(kana)) and len(kanji) <= len(kana)


def _is_typo(one: str, other: str) -> bool:
    if one.replace(" ", "") == other.replace(" ", ""):
        return one != other
    return one.count(" ") == other.count(" ") and all(
        max(len(own), len(its)) >= _SHORTEST_WITH_A_TYPO and (own + its).isalpha() and OSA.distance(own, its) == 1
        for own, its in zip(one.split(), other.split(), strict=True)
        if own != its
    )
