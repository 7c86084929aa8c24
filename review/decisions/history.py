"""Every editorial action goes through `acting`, which makes it atomic, checked, recorded, undoable and analysed."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.apps import apps
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from corpus.bulk import among
from corpus.errors import Refused
from corpus.models import Corpus, Member, Role
from review.decisions import gate, undo_checks
from review.decisions.changes import Edit, stored
from review.models import Action


@contextmanager
def acting(corpus: Corpus, user: User, kind: str, summary: str = "", role: Role = Role.EDITOR) -> Iterator[Edit]:
    """Hold the corpus's lock, so check inside what must still be true. An action that changes nothing is not saved."""
    with transaction.atomic():
        corpus.lock()
        edit = Edit(Action(corpus=corpus, user=user, kind=kind, summary=summary, role=role))
        yield edit
        if edit.action.changes:
            gate.admit(edit)


def undo(action: Action, member: Member) -> Action:
    """Reverse an action with a new one, which can be undone in turn. Later work is never overwritten."""
    if not may_undo(action, member):
        raise PermissionDenied
    original = Action.objects.defer("changes").get(pk=action.original_id) if action.original_id else action
    summary = f"{'Redid' if action.is_undoing else 'Undid'}: {original.summary}"
    with acting(action.corpus, member.user, "undo", summary, Role(action.role)) as edit:
        if Action.objects.filter(undoes=action).exists():
            raise Refused("This has already been undone.")
        undo_checks.check_later_work(action)
        edit.action.undoes, edit.action.original, edit.action.is_undoing = action, original, not action.is_undoing
        for change in reversed(action.changes):
            model, field = apps.get_model(change["model"]), change["field"]
            if stored(model, field, change["ids"]) != dict(zip(change["ids"], change["after"], strict=True)):
                raise Refused(f"This cannot be undone, because the same {model._meta.verbose_name} has changed since.")
            edit.set_each(model, field, dict(zip(change["ids"], change["before"], strict=True)))
    return edit.action


def may_undo(action: Action, member: Member) -> bool:
    return member.role >= action.role and (action.user_id == member.user_id or member.can_edit)


def listed(corpus: Corpus) -> QuerySet[Action]:
    return corpus.actions.select_related("user", "undone_by").defer("changes", "undone_by__changes")


def in_force(action_ids: Iterable[int | None]) -> set[int]:
    """Those of the actions that were never undone, or were redone since."""
    actions = Action.objects.filter(pk__in=among(pk for pk in action_ids if pk))
    return set(_in_force(actions).values_list("pk", flat=True))


def last_in_force(corpus: Corpus, kind: str) -> tuple[Action, Action] | None:
    """The latest action of this kind that is in force, and the one to undo to revert it."""
    action = _in_force(corpus.actions.filter(kind=kind)).defer("changes").first()
    return (action, Action.in_force().get(Q(pk=action.pk) | Q(original=action))) if action else None


def _in_force(actions: QuerySet[Action]) -> QuerySet[Action]:
    return actions.filter(Exists(Action.in_force().filter(Q(pk=OuterRef("pk")) | Q(original=OuterRef("pk")))))
