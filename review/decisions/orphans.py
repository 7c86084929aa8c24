"""Exercises that were retired for one that is going too, and that nothing then stands in for."""

from collections.abc import Mapping
from dataclasses import dataclass

from corpus.bulk import batches
from corpus.models import Corpus, Exercise
from review.decisions.holds import Grounds, Scores
from review.decisions.lookup import fetch
from review.decisions.retirements import Plan
from review.models import Action


@dataclass(frozen=True)
class Stranded:
    exercise: Exercise
    # What would stand in for it now, and is too unlike it. None where its keeper went with nothing in its place.
    heir: Exercise | None


def by_plan(planned: Plan) -> list[Stranded]:
    return _stranded(planned.scores, {each.loser.pk: each.keeper for each in planned.going})


def by_action(action: Action) -> list[Stranded]:
    """Those that are still retired, because of this action's exercises that still are."""
    corpus = action.corpus
    changes = (each for each in action.changes if (each["model"], each["field"]) == (Exercise._meta.label, "state"))
    changed = [pk for change in changes for pk in change["ids"]]
    needed = fetch(corpus, {one.kept_instead_id for one in _retired_for(changed) if one.kept_instead_id})
    return _stranded(Scores(corpus), {pk: heir_of(corpus, one) for pk, one in needed.items() if not one.is_active})


def heir_of(corpus: Corpus, exercise: Exercise) -> Exercise | None:
    """The active exercise at the end of the line of keepers."""
    passed = set()
    heir: Exercise | None = exercise
    while heir and not heir.is_active:
        passed.add(heir.pk)
        pk = heir.kept_instead_id
        heir = fetch(corpus, [pk]).get(pk) if pk and pk not in passed else None
    return heir


def _stranded(scores: Scores, heirs: Mapping[int, Exercise | None]) -> list[Stranded]:
    heirs, found = dict(heirs), []
    latest = list(heirs)
    while earlier := [one for one in _retired_for(latest) if one.pk not in heirs]:
        heirs.update({one.pk: heirs[one.kept_instead_id or 0] for one in earlier})
        found += [Stranded(one, heirs[one.pk]) for one in earlier]
        latest = [one.pk for one in earlier]
    if not found:
        return []
    scores.add((each.exercise, each.heir) for each in found if each.heir)
    grounds = Grounds(scores, [])
    # One of each text is enough to bring back.
    unlike = (each for each in reversed(found) if not each.heir or grounds.unlike(each.exercise, each.heir))
    return list({(each.exercise.section_id, each.exercise.current.digest): each for each in unlike}.values())


def _retired_for(keeper_ids: list[int]) -> list[Exercise]:
    retired = Exercise.objects.filter(state=Exercise.State.RETIRED).select_related("revision").order_by("id")
    return [one for some in batches(keeper_ids) for one in retired.filter(kept_instead_id__in=some)]
