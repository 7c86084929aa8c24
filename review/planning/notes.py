"""Writing and removing a family's note."""

from django.contrib.auth.models import User

from corpus.errors import Refused
from corpus.models import Corpus, Exercise
from corpus.wording import quoted
from review.decisions.history import acting
from review.models import Action, Note
from review.planning import families

MAX_LENGTH = 2000


def write(corpus: Corpus, user: User, exercise: Exercise, text: str, seen: str = "") -> Action:
    """Replace the notes of this exercise's family; no text removes them. `seen` is the `token` of the family shown."""
    with acting(corpus, user, "note") as edit:
        if not (family := families.of_exercise(exercise)):
            raise Refused(f"{quoted(exercise.content)} is not in a family of {families.SMALLEST} or more.")
        if seen and seen != family.token:
            raise Refused("The family or its note has changed in the meantime. Copy your text and reload the page.")
        if [(each.note.text, each.is_stale) for each in family.notes] != [(text, False)]:
            edit.set(Note, [each.note.pk for each in family.notes], removed=True)
            about = f"the family of {quoted(exercise.content)}"
            edit.action.summary = f"Noted on {about}: {text}" if text else f"Removed the note on {about}"
            if text:
                members = family.members
                note = Note.objects.create(corpus=corpus, members=members, anchor_id=members[0], text=text, author=user)
                edit.note(Note, "removed", {note.pk: True}, {note.pk: False})
    return edit.action
