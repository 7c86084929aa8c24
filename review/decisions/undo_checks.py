"""An undo that brings things back must not put them beside what took their place in the meantime."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Count

from corpus.bulk import among
from corpus.errors import Refused
from corpus.models import Exercise, Section
from review.models import Action


def check_not_doubled(action: Action, undone: Action) -> None:
    """`action` has just reversed `undone`."""
    if returning := _imported([action]):
        since = action.corpus.actions.filter(pk__gt=undone.pk, pk__lt=action.pk, kind__in=["import", "undo"])
        _check_exercises(returning, _imported(since.iterator(chunk_size=1)))
    named = _moved_on(action, Section, "hidden", True) | _moved_on(action, Section, "title")
    if named:
        titles = Section.objects.filter(pk__in=among(named)).values("title")
        shared = action.corpus.sections.filter(title__in=titles).values("title").annotate(count=Count("pk"))
        if title := shared.filter(count__gt=1).order_by("title").values_list("title", flat=True).first():
            raise Refused(f"There is another section called “{title}” by now. Rename that one first.")


def _check_exercises(returning: list[tuple[str, str, str]], newer: list[tuple[str, str, str]]) -> None:
    """The same row of the same source or, as from a renamed file, most of the same texts."""
    rows = {(source, source_id or digest) for source, source_id, digest in newer}
    texts = {digest for *_, digest in newer}
    same_row = any((source, source_id or digest) in rows for source, source_id, digest in returning)
    if same_row or 2 * sum(digest in texts for *_, digest in returning) > len(returning):
        raise Refused("Another import has brought these exercises in again. Undo that one first.")


def _imported(actions: Iterable[Action]) -> list[tuple[str, str, str]]:
    """Source, id and digest of the imported exercises that these actions showed, and that are still on show."""
    pks = {pk for action in actions for pk in _moved_on(action, Exercise, "state", Exercise.State.HIDDEN)}
    shown = Exercise.objects.filter(pk__in=among(pks), imported_revision__isnull=False)
    return list(shown.values_list("source", "source_id", "imported_revision__digest")) if pks else []


def _moved_on(action: Action, model: Any, field: str, value: object = None) -> set[int]:
    """The rows whose field the action changed from this value, or from any."""
    return {
        pk
        for change in action.changes
        if (change["model"], change["field"]) == (model._meta.label, field)
        for pk, before in zip(change["ids"], change["before"], strict=True)
        if value in (None, before)
    }
