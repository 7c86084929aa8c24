"""When an action that is not the newest can be undone: only where later work does not rest on it."""

from collections.abc import Iterable

from django.apps import apps
from django.db.models import Count, QuerySet

from corpus.bulk import among
from corpus.errors import Refused
from corpus.models import Exercise, Section
from review.decisions.changes import after, before, changed, changed_from
from review.decisions.invariants import sections_of
from review.models import Action


def is_newest(action: Action) -> bool:
    """An undo is the newest only until anything else is done, since redoing is new work."""
    return not (action.corpus.actions.filter(pk__gt=action.pk) if action.is_undoing else _later(action)).exists()


def check_later_work(action: Action) -> None:
    """Equal values prove nothing: a later action may have changed a field, and another changed it back."""
    own: dict[tuple[str, str], set[int]] = {}
    for change in action.changes:
        own.setdefault((change["model"], change["field"]), set()).update(change["ids"])
    going = {pk for pk, state in after(action, Exercise, "state").items() if state == Exercise.State.ACTIVE}
    relocked = changed_from(action, Exercise, "locked", True)
    arranged = _rearranged(action)
    removed = changed_from(action, Section, "hidden", True)

    def rests_on_it(later: Action) -> bool:
        return bool(
            any(own[model, field] & changed(later, apps.get_model(model), field) for model, field in own)
            or (going and going & _keepers(later))
            or (relocked and relocked & changed(later, Exercise, "state", "section_id", "position"))
            or (arranged and arranged & _rearranged(later))
            or (removed and removed & set(before(later, Exercise, "section_id").values()))
        )

    if later := next(filter(rests_on_it, _later(action).iterator(chunk_size=20)), None):
        raise Refused(f"This cannot be undone, because a later action rests on it. Undo that first: {later.summary}")


def check_not_doubled(action: Action, undone: Action) -> None:
    """What `action` has just brought back must not stand beside what took its place in the meantime."""
    if returning := _imported([action]):
        since = _later(undone).filter(kind__in=["import", "undo"])
        _check_exercises(returning, _imported(since.iterator(chunk_size=1)))
    if named := changed_from(action, Section, "hidden", True) | changed(action, Section, "title"):
        titles = Section.objects.filter(pk__in=among(named)).values("title")
        shared = action.corpus.sections.filter(title__in=titles).values("title").annotate(count=Count("pk"))
        if title := shared.filter(count__gt=1).order_by("title").values_list("title", flat=True).first():
            raise Refused(f"There is another section called “{title}” by now. Rename that one first.")


def _later(action: Action) -> QuerySet[Action]:
    """Newest first."""
    return Action.in_force().filter(corpus_id=action.corpus_id, pk__gt=action.pk)


def _keepers(action: Action) -> set[int]:
    return {*before(action, Exercise, "kept_instead_id").values(), *after(action, Exercise, "kept_instead_id").values()}


def _rearranged(action: Action) -> set[int]:
    """The sections in which it moved an exercise."""
    if not (moved := changed(action, Exercise, "position", "section_id")):
        return set()
    ends = [*before(action, Exercise, "section_id").values(), *after(action, Exercise, "section_id").values()]
    return sections_of(moved) | set(ends)


def _check_exercises(returning: list[tuple[str, str, str]], newer: list[tuple[str, str, str]]) -> None:
    """The same row of the same source or, as from a renamed file, most of the same texts."""
    rows = {(source, source_id or digest) for source, source_id, digest in newer}
    texts = {digest for *_, digest in newer}
    same_row = any((source, source_id or digest) in rows for source, source_id, digest in returning)
    if same_row or 2 * sum(digest in texts for *_, digest in returning) > len(returning):
        raise Refused("Another import has brought these exercises in again. Undo that one first.")


def _imported(actions: Iterable[Action]) -> list[tuple[str, str, str]]:
    """Source, id and digest of the imported exercises that these actions showed, and that are still on show."""
    pks = {pk for action in actions for pk in changed_from(action, Exercise, "state", Exercise.State.HIDDEN)}
    shown = Exercise.objects.filter(pk__in=among(pks), imported_revision__isnull=False)
    return list(shown.values_list("source", "source_id", "imported_revision__digest")) if pks else []
