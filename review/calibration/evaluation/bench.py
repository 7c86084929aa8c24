"""Labelled pairs with all that scoring them takes, under the profile that is on show."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from corpus.bulk import among
from corpus.models import Corpus, Exercise
from review.calibration.evaluation.graded import Graded
from review.models import Evaluation
from similarity import live
from similarity.engine.calibration import metrics
from similarity.engine.calibration.block_weights import Cosines
from similarity.models import Branch, Family, Profile


@dataclass(frozen=True, eq=False)
class Bench:
    """Every array has an entry for each pair."""

    corpus: Corpus
    profile: Profile
    pairs: list[Graded]
    split: str

    @cached_property
    def exercises(self) -> dict[int, Exercise]:
        ids = among({pk for pair in self.pairs for pk in pair[:2]})
        return {one.pk: one for one in Exercise.everything.filter(pk__in=ids).select_related("revision").order_by("pk")}

    @cached_property
    def texts(self) -> live.Texts:
        return live.texts_of(self.corpus, list(self.exercises.values()), self.profile)

    @cached_property
    def rows(self) -> np.ndarray:
        """The places of each pair's two exercises in `texts`."""
        return np.searchsorted(list(self.exercises), [pair[:2] for pair in self.pairs])

    @cached_property
    def comparisons(self) -> list[live.Comparison]:
        return self.texts.compare(self.rows.tolist())

    @cached_property
    def scores(self) -> np.ndarray:
        return np.array([found.score for found in self.comparisons])

    @cached_property
    def cosines(self) -> Cosines:
        return Cosines.of(self.texts.features, self.rows[:, 0], self.rows[:, 1])

    @cached_property
    def redundant(self) -> np.ndarray:
        return np.array([pair.redundant for pair in self.pairs], bool)

    @cached_property
    def families(self) -> list[list[int]]:
        """The sections' families, and then the corpus-wide ones that some of them make up."""
        wide: dict[int, list[int]] = defaultdict(list)
        branches = Branch.objects.filter(family__joining__result__in=self.corpus.results.filter(current=True))
        for family, members in branches.values_list("family_id", "members"):
            wide[family] += members
        own = Family.objects.published().filter(corpus=self.corpus).values_list("members", flat=True)
        return [*own, *wide.values()]

    @cached_property
    def groups(self) -> np.ndarray:
        return metrics.groups_of([pair[:2] for pair in self.pairs], self.families)

    @cached_property
    def folds(self) -> list[metrics.Fold]:
        return (metrics.time_folds if self.split == Evaluation.Split.TIME else metrics.family_folds)(self.groups)
