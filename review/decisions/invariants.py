"""What holds after every action. Each check looks only at what the action changed."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

from django.db.models import Count, Q

from corpus.bulk import among
from corpus.errors import Refused
from corpus.models import Exercise, Section
from corpus.wording import quoted
from review.decisions.changes import Edit, before, changed, changed_from
from review.models import Action

State = Exercise.State


def check_hidden(action: Action) -> None:
    """Nothing on show depends on a section or a keeper whose creation is undone."""
    exercises, sections = changed(action, Exercise, "state", "section_id"), changed(action, Section, "hidden")
    if not exercises and not sections:
        return
    shown = Exercise.objects.filter(corpus=action.corpus)
    hidden = Section.everything.filter(corpus=action.corpus, hidden=True)
    homeless = Exercise.objects.filter(section__in=hidden)
    if one := homeless.filter(section_id__in=among(sections)).first():
        raise Refused(f"The section “{one.section}” has other exercises by now. Move them out first.")
    if one := next((one for one in homeless if one.pk in exercises), None):
        raise Refused(f"The section “{one.section}” no longer exists. Redo the action that made it first.")
    for one in shown.filter(state=State.RETIRED, kept_instead__state=State.HIDDEN):
        if one.kept_instead_id in exercises:
            raise Refused(f"{quoted(one.content)} was retired for one that this would remove. Restore it first.")


def check_keepers(action: Action) -> None:
    """An exercise is retired only for one that is active, so two people never retire both halves of a pair."""
    if not (going := changed_from(action, Exercise, "state", State.ACTIVE)):
        return
    retired = Exercise.objects.filter(pk__in=among(going), state=State.RETIRED)
    one = retired.filter(kept_instead__state__in=(State.RETIRED, State.HIDDEN)).first()
    if one and one.kept_instead:
        keeper = quoted(one.kept_instead.content)
        raise Refused(f"{keeper} has been retired in the meantime, so {quoted(one.content)} stays.")


def check_locks(action: Action) -> None:
    """A locked exercise stays active, and in its place."""
    leaving = changed_from(action, Exercise, "state", State.ACTIVE) | changed(action, Exercise, "section_id")
    if not (touched := leaving | changed(action, Exercise, "position")):
        return
    touched -= changed(action, Exercise, "locked")
    locked = Exercise.everything.filter(pk__in=among(touched), locked=True).select_related("revision")
    for section_id, exercises in groupby(locked.order_by("section_id"), lambda one: one.section_id):
        displaced = _displaced(action, section_id)
        if one := next((one for one in exercises if one.pk in leaving or one.pk in displaced), None):
            raise Refused(f"{quoted(one.content)} is locked in its place, so nothing was done. Unlock it first.")


def keep_positions_distinct(edit: Edit) -> None:
    """An exercise that an undo brings back gets its old position. Those that were added since move down."""
    action = edit.action
    back = changed(action, Exercise, "position", "section_id") | changed_from(action, Exercise, "state", State.HIDDEN)
    if not back:
        return
    shown = Exercise.objects.filter(section_id__in=among(sections_of(back)))
    shared = shown.values("section_id", "position").annotate(count=Count("pk")).filter(count__gt=1)
    crowded = shown.filter(section_id__in=shared.values("section_id")).order_by("section_id", "position", "pk")
    moves = {}
    for _, rows in groupby(crowded.values_list("section_id", "position", "pk"), itemgetter(0)):
        exercises = [row[1:] for row in rows]
        taken, free = {position for position, pk in exercises if pk in back}, 0
        for position, pk in exercises:
            if pk not in back:
                free = max(free, position)
                while free in taken:
                    free += 1
                moves[pk], free = free, free + 1
    edit.set_each(Exercise, "position", moves)


def sections_of(exercise_ids: Iterable[int]) -> set[int]:
    exercises = Exercise.everything.filter(pk__in=among(exercise_ids))
    return set(exercises.values_list("section_id", flat=True).distinct())


def _displaced(action: Action, section_id: int) -> set[int]:
    """The active exercises that are at another place, both counted from the top and among those that stayed."""
    states, sections, positions = (before(action, Exercise, field) for field in ("state", "section_id", "position"))
    left = [pk for pk, was in sections.items() if was == section_id]
    rows = Exercise.everything.filter(Q(section_id=section_id) | Q(pk__in=among(left)))
    now, then = {}, {}
    for pk, state, section, position in rows.values_list("pk", "state", "section_id", "position"):
        if (state, section) == (State.ACTIVE, section_id):
            now[pk] = position, pk
        if (states.get(pk, state), sections.get(pk, section)) == (State.ACTIVE, section_id):
            then[pk] = positions.get(pk, position), pk
    stayed = now.keys() & then.keys()

    def moved(earlier: Iterable[int], later: Iterable[int]) -> set[int]:
        orders = sorted(earlier, key=then.__getitem__), sorted(later, key=now.__getitem__)
        return stayed - {a for a, b in zip(*orders, strict=False) if a == b}

    return moved(then, now) & moved(stayed, stayed)
