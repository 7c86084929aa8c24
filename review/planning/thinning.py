"""Keeping N of a section's exercises: a proposal to look at, and the action that applies exactly that."""

from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from django.contrib.auth.models import User

from corpus.errors import Refused
from corpus.fingerprints import fingerprint
from corpus.models import Corpus, Exercise, Section
from corpus.wording import counted
from review.decisions import guards, lookup
from review.decisions.history import acting
from review.decisions.losses import lost_answers
from review.models import Action
from review.planning import briefs, coverage_table, triaged
from review.planning.coverage_table import Change
from similarity import results
from similarity.engine.pairs.kinds import Kind
from similarity.engine.planning.diagnosis import Diagnosis
from similarity.engine.planning.thinning import Ground, Step, removal_order, steps_to_keep
from similarity.engine.scores.variety import effective_size
from similarity.models import Pair

MAX_SIZE = 5000

_REASONS = {
    Ground.ALIKE: "In a drill with one that stays",
    Ground.SURPLUS: "Goes only to reach the number",
    Ground.LAST_OF_TRIGGER: "The last with its trigger or answer; goes only to reach the number",
    Ground.LAST_OF_FORM: "The last on its form; goes only to reach the number",
}


class Fate(NamedTuple):
    """Why an exercise goes, or why it must stay, beside the nearest other one that stays."""

    exercise: Exercise
    reason: str
    nearest: Exercise | None
    score: float
    # Whether `nearest` stands in for it once it is retired.
    is_replaced: bool = False


@dataclass(frozen=True)
class Thinning:
    section: Section
    count: int
    exactly: bool
    size: int
    # In the order in which they can be spared.
    going: list[Fate]
    # Those that a lock or a decision keeps.
    held: list[Fate]
    staying: list[Exercise]
    # How many more would go if the number were to be met exactly.
    surplus: int
    forms: list[Change]
    triggers: list[Change]
    lost: list[str]
    effective_before: float
    effective_after: float

    @property
    def keepers(self) -> dict[int, int]:
        return {each.exercise.pk: each.nearest.pk for each in self.going if each.is_replaced and each.nearest}

    @property
    def token(self) -> str:
        return fingerprint([guards.texts_token(each.exercise for each in self.going), sorted(self.keepers.items())])


def propose(corpus: Corpus, section: Section, count: int | None = None, exactly: bool = False) -> Thinning:
    """Without a `count`, as many stay as the brief does not ask to replace."""
    loaded = results.load(section)
    if loaded and loaded.result.size > MAX_SIZE:
        raise Refused(f"This works on sections of up to {MAX_SIZE:,} exercises. Split “{section}” first.")
    if not loaded or loaded.result.version != section.version:
        raise Refused(f"“{section}” is still being analysed. Try again in a moment.")
    brief = briefs.of_result(corpus, section, loaded)
    lesson, diagnosis, size = brief.lesson, brief.diagnosis, loaded.result.size
    exercises, scores = lookup.required(corpus, loaded.exercise_ids), loaded.cells(range(size), range(size))
    fixed = dict.fromkeys(diagnosis.repeats.in_conflict, "In a conflict that is still to fix")
    fixed |= {loaded.row_of[pk]: why for pk, why in triaged.fixed(corpus, [section.pk])[section.pk].items()}
    duplicates, contrasts = diagnosis.repeats.duplicates, _contrasts(section, loaded)
    order = removal_order(scores, lesson.covers, duplicates, diagnosis.spare, fixed, contrasts, corpus.threshold)

    if count:
        wanted = steps_to_keep(order, size, count, repeats_only=False)
    else:
        wanted = list(takewhile(lambda step: step.ground <= Ground.SPARE, order))
        count = max(size - len(wanted), 1)
    steps = steps_to_keep(wanted, size, count, repeats_only=not exactly)
    gone = {step.row for step in steps}
    left = np.setdiff1d(np.arange(size), list(gone))
    staying = [exercises[row] for row in left]

    def fate(row: int, reason: str, is_replaced: bool = False, keeper: int | None = None) -> Fate:
        others = left[left != row]
        if keeper is None or keeper not in others:
            keeper = int(others[scores[row, others].argmax()]) if len(others) else None
            is_replaced &= keeper is not None and scores[row, keeper] >= corpus.threshold
        if keeper is None:
            return Fate(exercises[row], reason, None, 0)
        return Fate(exercises[row], reason, exercises[keeper], float(scores[row, keeper]), bool(is_replaced))

    originals = diagnosis.repeats.variants | duplicates
    going = [
        fate(each.row, _reason(each, diagnosis, contrasts, gone), each.ground <= Ground.ALIKE, originals.get(each.row))
        for each in steps
    ]
    return Thinning(
        *(section, count, exactly, size, going, [fate(row, fixed[row]) for row in sorted(fixed)], staying),
        len(wanted) - len(steps),
        *coverage_table.changes(lesson.coverage, left.tolist()),
        lost=lost_answers([each.exercise for each in going], staying).get(section, []),
        effective_before=loaded.result.effective_size,
        effective_after=effective_size(scores[np.ix_(left, left)]),
    )


def apply(corpus: Corpus, user: User, thinning: Thinning, seen: str) -> Action:
    """`seen` is the `token` of the proposal that the person was shown."""
    section, going = thinning.section, [each.exercise.pk for each in thinning.going]
    summary = f"Kept {len(thinning.staying):,} in “{section}” and retired {counted(len(going), 'exercise')}"
    with acting(corpus, user, "retire", summary) as edit:
        is_current = Section.objects.filter(pk=section.pk, version=section.version).exists()
        if seen != thinning.token or not is_current or triaged.fixed(corpus, [section.pk])[section.pk].keys() & going:
            raise Refused(guards.CHANGED)
        edit.set_each(Exercise, "kept_instead_id", thinning.keepers)
        edit.set(Exercise, going, state=Exercise.State.RETIRED.value)
    return edit.action


def _reason(step: Step, diagnosis: Diagnosis, contrasts: dict[int, str], gone: set[int]) -> str:
    if step.ground == Ground.CONTRAST:
        return f"{contrasts[step.row]}; goes only to reach the number"
    if step.ground == Ground.DUPLICATE:
        return "A duplicate" + " of one that goes too" * (diagnosis.repeats.duplicates[step.row] in gone)
    if step.ground != Ground.SPARE:
        return _REASONS[step.ground]
    if step.row in diagnosis.repeats.variants:
        return "A variant" + " of one that goes too" * (diagnosis.repeats.variants[step.row] in gone)
    drill = next(drill for drill in diagnosis.variety.drills if step.row in drill.members)
    return f"One of {len(drill.members):,} with the pattern “{drill.frame}”"


def _contrasts(section: Section, loaded: results.Loaded) -> dict[int, str]:
    """The rows that are like another on purpose, each with the reason."""
    pairs = Pair.objects.filter(result=loaded.result, kind=Kind.CONTRAST).values_list("a_id", "b_id")
    reasons = {pk: "Half of a contrast" for pair in pairs for pk in pair}
    reasons |= dict.fromkeys(triaged.kept_variants(section), "An editor kept it beside its variant")
    return {loaded.row_of[pk]: reason for pk, reason in reasons.items()}
