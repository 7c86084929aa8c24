"""Every editorial action goes through `acting`, which makes it atomic, recorded, undoable and analysed."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.apps import apps
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import models, transaction

from corpus.bulk import among, batches, update_column
from corpus.errors import Refused
from corpus.models import Corpus, Member, Role
from review.decisions import gate
from review.models import Action


class Edit:
    """The changes of one action. Values are plain JSON: name a foreign key as `section_id`."""

    def __init__(self, action: Action) -> None:
        self.action = action

    def set(self, model: type[models.Model], ids: Iterable[int], **values: Any) -> None:
        """Give all these rows the same values."""
        ids = list(ids)
        for field, value in values.items():
            self.set_each(model, field, dict.fromkeys(ids, value))

    def set_each(self, model: type[models.Model], field: str, values: Mapping[int, Any]) -> None:
        """Give each row its own value."""
        before = _read(model, field, values)
        after = {pk: values[pk] for pk, old in before.items() if old != values[pk]}
        update_column(model, field, after)
        self.note(model, field, {pk: before[pk] for pk in after}, after)

    def note(self, model: type[models.Model], field: str, before: Mapping[int, Any], after: Mapping[int, Any]) -> None:
        """Record a change that is already written. For a new row, `before` is the value that hides it."""
        if after:
            self.action.changes.append(
                {
                    "model": model._meta.label,
                    "field": field,
                    "ids": list(after),
                    "before": [before[pk] for pk in after],
                    "after": list(after.values()),
                }
            )


@contextmanager
def acting(corpus: Corpus, user: User, kind: str, summary: str = "", role: Role = Role.EDITOR) -> Iterator[Edit]:
    """Hold the corpus's lock, so check inside what must still be true. An action that changes nothing is not saved."""
    with transaction.atomic():
        corpus.lock()
        edit = Edit(Action(corpus=corpus, user=user, kind=kind, summary=summary, role=role))
        yield edit
        if edit.action.changes:
            edit.action.save()
            gate.follow(edit.action)


def listed(corpus: Corpus) -> models.QuerySet[Action]:
    return corpus.actions.select_related("user", "undone_by").defer("changes", "undone_by__changes")


def in_force(action_ids: Iterable[int | None]) -> set[int]:
    """Those of the actions that were never undone, or were redone since."""
    actions = Action.objects.filter(pk__in=among(pk for pk in action_ids if pk))
    return set(_in_force(actions).values_list("pk", flat=True))


def last_in_force(corpus: Corpus, kind: str) -> tuple[Action, Action] | None:
    """The latest action of this kind that is in force, and the one to undo to revert it."""
    action = _in_force(corpus.actions.filter(kind=kind)).defer("changes").first()
    return (action, last_step(action)) if action else None


def last_step(action: Action) -> Action:
    """The action itself, or its latest undo or redo."""
    return Action.objects.filter(original=action, undone_by=None).first() or action


def _in_force(actions: models.QuerySet[Action]) -> models.QuerySet[Action]:
    taken_back = Action.objects.filter(original=models.OuterRef("pk"), undone_by=None, is_undoing=True)
    return actions.filter(~models.Exists(taken_back))


def may_undo(action: Action, member: Member) -> bool:
    return member.role >= action.role and (action.user_id == member.user_id or member.can_edit)


def undo(action: Action, member: Member) -> Action:
    """Reverse an action with a new one, which can be undone in turn. Later work is never overwritten."""
    if not may_undo(action, member):
        raise PermissionDenied
    original = Action.objects.defer("changes").get(pk=action.original_id) if action.original_id else action
    summary = f"{'Redid' if action.is_undoing else 'Undid'}: {original.summary}"
    with acting(action.corpus, member.user, "undo", summary, Role(action.role)) as edit:
        if Action.objects.filter(undoes=action).exists():
            raise Refused("This has already been undone.")
        edit.action.undoes, edit.action.original, edit.action.is_undoing = action, original, not action.is_undoing
        for change in reversed(action.changes):
            model, field = apps.get_model(change["model"]), change["field"]
            if _read(model, field, change["ids"]) != dict(zip(change["ids"], change["after"], strict=True)):
                raise Refused(
                    f"This cannot be undone, because a later action changed the same {model._meta.verbose_name}. "
                    "Undo that one first."
                )
            edit.set_each(model, field, dict(zip(change["ids"], change["before"], strict=True)))
    return edit.action


def _read(model: type[models.Model], field: str, ids: Iterable[int]) -> dict[int, Any]:
    rows = model._base_manager.order_by()
    return {pk: value for some in batches(ids) for pk, value in rows.filter(pk__in=some).values_list("pk", field)}
