"""Keeping a section's N most varied exercises: a proposal to look at, and the action that applies exactly that."""

from dataclasses import dataclass

import numpy as np
from django.contrib.auth.models import User

from corpus.errors import Refused
from corpus.fingerprints import fingerprint
from corpus.models import Corpus, Exercise, Section
from corpus.wording import counted
from review.decisions import guards, locks, lookup, retirements
from review.decisions.history import acting
from review.decisions.holds import Hold, Scores
from review.decisions.losses import lost_answers
from review.decisions.retirements import Decision, Plan
from review.models import ALLOWS_RETIRING, Action, Consensus, Kept
from similarity import results
from similarity.engine.pairs.kinds import Kind
from similarity.engine.scores.variety import effective_size, most_varied
from similarity.models import Pair

MAX_SIZE = 5000
_ROUNDS = 6


@dataclass(frozen=True)
class Thinning:
    section: Section
    count: int
    exactly: bool
    size: int
    # Those that go for a kept exercise which they repeat.
    plan: Plan
    # Those that repeat no kept exercise, and that nothing protects. They go only if the number is to be met exactly.
    surplus: list[Decision]
    # Those that go, and those that stay although they are not among the most varied.
    going: list[Decision]
    held: list[Decision]
    staying: list[Exercise]
    lost: list[str]
    effective_before: float
    effective_after: float

    @property
    def token(self) -> str:
        return fingerprint([self.plan.token, guards.texts_token(each.loser for each in self.going)])


def propose(corpus: Corpus, section: Section, count: int, exactly: bool = False) -> Thinning:
    loaded = results.load(section)
    if loaded and loaded.result.size > MAX_SIZE:
        raise Refused(f"This works on sections of up to {MAX_SIZE:,} exercises. Split “{section}” first.")
    if not loaded or loaded.result.version != section.version:
        raise Refused(f"“{section}” is still being analysed. Try again in a moment.")
    exercises, rows = lookup.required(corpus, loaded.exercise_ids), np.arange(loaded.result.size)
    matrix, scores, guarded = loaded.cells(rows, rows), Scores(corpus), _guarded(section)
    fixed = {row for row, one in enumerate(exercises) if one.locked}
    contrasts = _contrasts(section, exercises)
    scores.add(contrasts)
    halves = list({one.current.digest: one for pair in contrasts for one in pair}.values())
    for _ in range(_ROUNDS if exactly else 1):
        nearest = most_varied(matrix, count, fixed).nearest_kept
        proposals = [(exercises[a], exercises[b]) for a, b in nearest.items()]
        plan = retirements.plan(corpus, proposals, scores=scores, family=halves)
        surplus = [each for each in plan.held if _is_unlike(each, corpus.threshold) and each.loser.pk not in guarded]
        # Those that must stay take up places, so the choice is made again around them.
        if not (blocked := {each.loser.pk for each in plan.held} - {each.loser.pk for each in surplus}):
            break
        fixed |= {loaded.row_of[pk] for pk in blocked}

    going = sorted(plan.going + (surplus if exactly else []), key=lambda each: -each.score)
    gone = {each.loser.pk for each in going}
    left = [row for row, one in enumerate(exercises) if one.pk not in gone]
    staying = [exercises[row] for row in left]
    return Thinning(
        *(section, count, exactly, len(exercises), plan, surplus, going),
        held=[each for each in plan.held if each.loser.pk not in gone],
        staying=staying,
        lost=lost_answers([each.loser for each in going], staying).get(section, []),
        effective_before=loaded.result.effective_size,
        effective_after=effective_size(matrix[np.ix_(left, left)]),
    )


def apply(corpus: Corpus, user: User, thinning: Thinning, seen: str) -> Action:
    """`seen` is the `token` of the proposal that the person was shown."""
    if seen != thinning.token:
        raise Refused(guards.CHANGED)
    section = thinning.section
    summary = f"Kept {len(thinning.staying):,} in “{section}” and retired {counted(len(thinning.going), 'exercise')}"
    with acting(corpus, user, "retire", summary) as edit:
        outright = guards.unchanged(corpus, [each.loser for each in thinning.surplus if thinning.exactly])
        locks.check_unlocked(outright.values())
        is_current = Section.objects.filter(pk=section.pk, version=section.version).exists()
        if not is_current or outright.keys() & _guarded(section):
            raise Refused(guards.CHANGED)
        retirements.apply(edit, thinning.plan)
        edit.set(Exercise, outright, state=Exercise.State.RETIRED.value)
    return edit.action


def _is_unlike(decision: Decision, threshold: float) -> bool:
    """Strangers differ in their answers too, which protects only what is close enough to be a contrast."""
    kind = decision.comparison.kind if decision.comparison else Kind.EXACT
    return decision.hold in (Hold.LOW, Hold.PROTECTED) and decision.score < threshold and kind != Kind.CONTRAST


def _contrasts(section: Section, exercises: list[Exercise]) -> list[tuple[Exercise, Exercise]]:
    by_id = {one.pk: one for one in exercises}
    pairs = Pair.objects.filter(result__section=section, result__current=True, kind=Kind.CONTRAST)
    return [(by_id[a], by_id[b]) for a, b in pairs.values_list("a_id", "b_id") if a in by_id and b in by_id]


def _guarded(section: Section) -> set[int]:
    """What never goes without a stand-in: half of a contrast or a conflict, or what a person chose to keep."""
    pairs = Pair.objects.filter(result__section=section, result__current=True, kind__in=(Kind.CONTRAST, Kind.CONFLICT))
    spared = Consensus.standing(section.corpus_id).exclude(label__in=ALLOWS_RETIRING)
    kept = Kept.objects.filter(exercise__section=section, withdrawn=False)
    replaced = Exercise.objects.filter(
        corpus_id=section.corpus_id, state=Exercise.State.RETIRED, kept_instead__section=section
    )
    links = [*pairs.values_list("a_id", "b_id"), *spared.values_list("a_id", "b_id")]
    links += [*kept.values_list("exercise_id"), *replaced.values_list("kept_instead_id")]
    return {pk for link in links for pk in link}
