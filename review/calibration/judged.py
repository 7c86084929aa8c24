"""The pairs that verdicts have settled, with their scores under one profile."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from corpus.models import Corpus
from review.models import Verdict
from similarity.engine.estimating import Labels, bands_of
from similarity.models import Label, Profile, Ruling
from similarity.models.pairs import COUNTS_AS_REDUNDANT

# No band holds a billion pairs, so a smaller chance did not come from a draw.
_LEAST_CHANCE = 1e-9


class JudgedPair(NamedTuple):
    a_id: int
    b_id: int
    digest_a: str
    digest_b: str
    redundant: bool
    score: float
    # The rest are of the first verdict on these texts. The chance is 0 unless that came from a draw.
    verdict_id: int
    chance: float
    first_score: float
    first_profile: int


@dataclass(frozen=True, eq=False)
class Judged:
    """Without stale, withdrawn and unsettled verdicts, and without exact copies, which no threshold decides."""

    # In the order of their first verdicts.
    pairs: list[JudgedPair]
    # Those that have no score under this profile yet.
    unscored: list[JudgedPair]
    # Every pair that has a ruling, settled or not.
    ruled: list[tuple[int, int]]

    @cached_property
    def labels(self) -> Labels:
        rows = np.array([pair[4:] for pair in self.pairs], float).reshape(-1, 6)
        redundant, scores, _, chances, first_scores, profiles = rows.T
        return Labels(scores, redundant > 0, chances, bands_of(first_scores), profiles.astype(np.int64))


def judged_under(corpus: Corpus, profile: Profile) -> Judged:
    rulings = Ruling.standing(corpus.pk).values_list("a_id", "b_id", "digest_a", "digest_b", "label")
    labels = {row[:4]: row[4] for row in rulings}
    judged = Judged([], [], [texts[:2] for texts in labels])
    verdicts = corpus.verdicts.filter(withdrawn=False).order_by("pk")
    for row in verdicts.values_list(
        *("a_id", "b_id", "revision_a__digest", "revision_b__digest", "pk", "origin", "chance"),
        *("score", "profile_number", "rescoring__score", "rescoring__profile_number"),
    ):
        texts, (pk, origin, chance, first_score, first_profile, later_score, later_profile) = row[:4], row[4:]
        label = labels.pop(texts, Label.UNSURE)
        if label == Label.UNSURE or texts[2] == texts[3]:
            continue
        score = {later_profile: later_score, first_profile: first_score}.get(profile.number)
        is_drawn = origin == Verdict.Origin.SAMPLE and first_profile and _LEAST_CHANCE <= (chance or 0) <= 1
        first = (pk, chance if is_drawn else 0, first_score or 0, first_profile or 0)
        pair = JudgedPair._make((*texts, label in COUNTS_AS_REDUNDANT, score or 0, *first))
        (judged.unscored if score is None else judged.pairs).append(pair)
    return judged
