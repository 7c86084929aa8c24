"""Moving exercises."""

from collections.abc import Sequence

from django.contrib.auth.models import User

from corpus.errors import Refused
from corpus.models import Corpus, Exercise, Section
from corpus.wording import quoted
from review.decisions.guards import check_active
from review.decisions.history import acting
from review.decisions.lookup import named, required
from review.editing.sections import check_shown
from review.models import Action


def move(corpus: Corpus, user: User, exercises: Sequence[Exercise], section: Section, place: int | None) -> Action:
    """Put them, in the order given, at this place (from 1) or else at the end. Locked exercises keep their places."""
    with acting(corpus, user, "move") as edit:
        check_shown(section)
        moving = required(corpus, [one.pk for one in exercises])
        check_active(moving)
        if locked := next((one for one in moving if one.locked), None):
            raise Refused(f"{quoted(locked.content)} is locked in its place. Unlock it before you move it.")
        rows = list(section.exercises.order_by("position", "id").values_list("pk", "state", "locked"))
        before = [pk for pk, state, _ in rows if state == Exercise.State.ACTIVE]
        ids = [one.pk for one in moving]
        after = _arranged(before, {pk for pk, _, is_locked in rows if is_locked}, ids, place)
        if after != before:
            is_last = not place and after[-1] == ids[-1]
            where = "the end" if is_last else f"place {after.index(ids[0]) + 1:,}"
            edit.action.summary = f"Moved {named(exercises)} to {where} of “{section}”"
            # A retired exercise keeps its slot, so that it comes back where it was.
            filling = iter(after)
            order = [next(filling) if state == Exercise.State.ACTIVE else pk for pk, state, _ in rows]
            edit.set(Exercise, ids, section_id=section.pk)
            edit.set_each(Exercise, "position", {pk: position for position, pk in enumerate([*order, *filling])})
            if after[: len(before)] != before:
                edit.set(Section, [section.pk], ordered_here=True)
    return edit.action


def _arranged(order: list[int], locked: set[int], moving: list[int], place: int | None) -> list[int]:
    leaving = set(moving)
    free = [pk for pk in order if pk not in locked and pk not in leaving]
    start = len(free)
    if place:
        start = sum(pk not in locked for pk in order[: place - 1])
        # A place that is locked gives way to the next free one in the direction of the move.
        if locked.intersection(order[place - 1 : place]) and moving[0] in order[place:]:
            start = max(start - 1, 0)
    filling = iter(free[:start] + moving + free[start:])
    return [*[pk if pk in locked else next(filling) for pk in order], *filling]
