"""Takes a stored corpus back to what was imported."""

from corpus.models import Role
from review.decisions.history import undo
from review.models import Action


def undo_everything():
    for action in Action.in_force().exclude(kind="import"):
        undo(action, action.corpus.members.filter(role=Role.OWNER).first())
