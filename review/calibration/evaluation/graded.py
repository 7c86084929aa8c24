"""The labelled pairs that an evaluation runs on: a corpus's own verdicts, or a file."""

from typing import Any, NamedTuple

from corpus.errors import Refused
from corpus.models import Corpus
from corpus.pair_files import read_pairs
from review.sample.judged import judged_under
from similarity import profiles

_GRADES = range(4)
_REDUNDANT_FROM = 2


class Graded(NamedTuple):
    a_id: int
    b_id: int
    redundant: bool


def from_verdicts(corpus: Corpus) -> list[Graded]:
    """Oldest first."""
    judged = judged_under(corpus, profiles.active(corpus))
    pairs = sorted(judged.pairs + judged.unscored, key=lambda pair: pair.verdict_id)
    return [Graded(pair.a_id, pair.b_id, pair.redundant) for pair in pairs]


def from_file(corpus: Corpus, name: str) -> list[Graded]:
    """In the file's order. A pair whose grades disagree on redundant-or-not, on one line or several, is left out."""
    said: dict[tuple[int, int], set[bool]] = {}
    for place, record, a, b in read_pairs(corpus, name):
        if a == b:
            raise Refused(f"{place}: a pair needs two different exercises.")
        said.setdefault((min(a, b), max(a, b)), set()).update(_opinions(place, record))
    graded = [Graded(*pair, min(opinions)) for pair, opinions in said.items() if len(opinions) == 1]
    if not graded:
        raise Refused(f"{name} has no pair whose grades agree.")
    return graded


def _opinions(place: str, record: dict[str, Any]) -> list[bool]:
    if isinstance(record.get("redundant"), bool):
        return [record["redundant"]]
    grades = record.get("grades")
    if not grades or not isinstance(grades, list) or any(type(one) is not int or one not in _GRADES for one in grades):
        raise Refused(f'{place}: a pair needs "redundant": true or false, or "grades": a list of grades from 0 to 3.')
    return [grade >= _REDUNDANT_FROM for grade in grades]
