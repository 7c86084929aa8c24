"""An editor's actions, on exercises as they stand now."""

from corpus.models import Exercise
from review.decisions import lookup, retirements
from review.decisions.history import acting
from review.editing import edits
from tests.contents import content


def fresh(*exercises):
    return lookup.required(exercises[0].corpus, [one.pk for one in exercises])


def retire(user, exercise, keeper=None):
    """For a keeper, with no check but the gate's."""
    if not keeper:
        return retirements.retire_outright(exercise.corpus, user, fresh(exercise))
    with acting(exercise.corpus, user, "retire", "Retired an exercise") as edit:
        edit.set(Exercise, [exercise.pk], state="retired", kept_instead_id=keeper.pk)
    return edit.action


def restore(user, exercise):
    return retirements.restore(exercise.corpus, user, [exercise])


def rewrite(user, exercise, line):
    (now,) = fresh(exercise)
    return edits.rewrite(now.corpus, user, now, content(line), now.revision_id)


def add(user, section, line):
    return edits.add(section.corpus, user, section, content(line))
