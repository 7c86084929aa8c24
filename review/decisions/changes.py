"""What an action changed: writing it down, and reading it back."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db import models

from corpus.bulk import batches, update_column
from review.models import Action

Model = type[models.Model]


class Edit:
    """The changes of one action. Values are plain JSON: name a foreign key as `section_id`."""

    def __init__(self, action: Action) -> None:
        self.action = action

    def set(self, model: Model, ids: Iterable[int], **values: Any) -> None:
        """Give all these rows the same values."""
        ids = list(ids)
        for field, value in values.items():
            self.set_each(model, field, dict.fromkeys(ids, value))

    def set_each(self, model: Model, field: str, values: Mapping[int, Any]) -> None:
        """Give each row its own value."""
        before = stored(model, field, values)
        after = {pk: values[pk] for pk, old in before.items() if old != values[pk]}
        update_column(model, field, after)
        self.note(model, field, {pk: before[pk] for pk in after}, after)

    def note(self, model: Model, field: str, before: Mapping[int, Any], after: Mapping[int, Any]) -> None:
        """Record a change that is already written. For a new row, `before` is the value that hides it."""
        self._note(model, field, list(after), [before[pk] for pk in after], list(after.values()))

    def note_all(self, model: Model, field: str, ids: list[int], before: Any, after: Any) -> None:
        """Likewise, where all these rows changed in the same way."""
        self._note(model, field, ids, [before] * len(ids), [after] * len(ids))

    def _note(self, model: Model, field: str, ids: list[int], before: list[Any], after: list[Any]) -> None:
        if ids:
            change = {"model": model._meta.label, "field": field, "ids": ids, "before": before, "after": after}
            self.action.changes.append(change)


def changed(action: Action, model: Model, *fields: str) -> set[int]:
    """The rows in which the action changed any of these fields."""
    return {pk for change in _changes(action, model, fields) for pk in change["ids"]}


def before(action: Action, model: Model, field: str) -> dict[int, Any]:
    """The changed rows' values before the action."""
    changes = reversed(_changes(action, model, [field]))
    return {pk: value for change in changes for pk, value in zip(change["ids"], change["before"], strict=True)}


def after(action: Action, model: Model, field: str) -> dict[int, Any]:
    changes = _changes(action, model, [field])
    return {pk: value for change in changes for pk, value in zip(change["ids"], change["after"], strict=True)}


def changed_from(action: Action, model: Model, field: str, value: object) -> set[int]:
    if not any(value in change["before"] for change in _changes(action, model, [field])):
        return set()
    return {pk for pk, was in before(action, model, field).items() if was == value}


def stored(model: Model, field: str, ids: Iterable[int]) -> dict[int, Any]:
    rows = model._base_manager.order_by()
    return {pk: value for some in batches(ids) for pk, value in rows.filter(pk__in=some).values_list("pk", field)}


def _changes(action: Action, model: Model, fields: Iterable[str]) -> list[dict[str, Any]]:
    return [change for change in action.changes if change["model"] == model._meta.label and change["field"] in fields]
