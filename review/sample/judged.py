"""The pairs that verdicts have settled, with their scores under one profile."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from corpus.models import Corpus
from review.decisions.evidence import JudgedPair
from review.models import COUNTS_AS_REDUNDANT, Consensus, Label, Verdict
from similarity.engine.calibration.estimators import Labels, bands_of
from similarity.models import Profile

# No band holds a billion pairs, so a smaller chance did not come from a draw.
_LEAST_CHANCE = 1e-9


@dataclass(frozen=True, eq=False)
class Judged:
    """Without stale, withdrawn and unsettled verdicts, and without exact copies, which no threshold decides."""

    # In the order of their first verdicts.
    pairs: list[JudgedPair]
    # For each of those verdicts: its chance, which is 0 unless it came from a draw, its score and its profile.
    firsts: list[tuple[float, float, int]]
    # Those that have no score under this profile yet.
    unscored: list[JudgedPair]
    # Every pair that has a consensus, settled or not.
    ruled: list[tuple[int, int]]

    @cached_property
    def labels(self) -> Labels:
        redundant, scores = np.array([(pair.redundant, pair.score) for pair in self.pairs], float).reshape(-1, 2).T
        chances, first_scores, profiles = np.array(self.firsts, float).reshape(-1, 3).T
        return Labels(scores, redundant > 0, chances, bands_of(first_scores), profiles.astype(np.int64))


def judged_under(corpus: Corpus, profile: Profile) -> Judged:
    consensus = Consensus.standing(corpus.pk).values_list("a_id", "b_id", "digest_a", "digest_b", "label")
    labels = {row[:4]: row[4] for row in consensus}
    judged = Judged([], [], [], [texts[:2] for texts in labels])
    verdicts = corpus.verdicts.filter(withdrawn=False).order_by("pk")
    draws: dict[tuple[int, int], tuple[float, float, int]] = {}
    for row in verdicts.values_list(
        *("a_id", "b_id", "revision_a__digest", "revision_b__digest", "pk", "origin", "chance"),
        *("score", "profile_number", "rescoring__score", "rescoring__profile_number"),
    ):
        texts, (pk, origin, chance, first_score, first_profile, later_score, later_profile) = row[:4], row[4:]
        if origin == Verdict.Origin.SAMPLE and first_profile and _LEAST_CHANCE <= (chance or 0) <= 1:
            draws[texts[:2]] = chance, first_score or 0, first_profile
        elif origin != Verdict.Origin.STALE and texts in labels:
            # Only a confirmation carries a draw over to new texts.
            draws.pop(texts[:2], None)
        label = labels.pop(texts, Label.UNSURE)
        if label == Label.UNSURE or texts[2] == texts[3]:
            continue
        score = {later_profile: later_score, first_profile: first_score}.get(profile.number)
        pair = JudgedPair._make((*texts, label in COUNTS_AS_REDUNDANT, score or 0, pk))
        if score is None:
            judged.unscored.append(pair)
            continue
        judged.pairs.append(pair)
        judged.firsts.append(draws.get(texts[:2], (0, first_score or 0, first_profile or 0)))
    return judged
