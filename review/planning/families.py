"""A section's families as they stand now, with their summaries and notes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import orjson
from django.db.models import F, TextField
from django.db.models.functions import Cast

from corpus.bulk import among
from corpus.content import Content
from corpus.fingerprints import fingerprint
from corpus.models import Exercise, Section
from review.models import Note
from similarity.models import Family, Result

# The fewest members that a summary and a note are shown for.
SMALLEST = 3
_EXAMPLES = 3


@dataclass(frozen=True)
class Standing:
    note: Note
    # How many members the family has gained since.
    joined: int

    @property
    def is_stale(self) -> bool:
        return self.joined > 0


@dataclass(frozen=True)
class Listed:
    # Active exercises, in learner order.
    members: list[int]
    summary: str
    notes: list[Standing] = field(default_factory=list)
    examples: list[Content] = field(default_factory=list)

    @property
    def token(self) -> str:
        """Of the members and the notes, so that saving an older page overwrites neither."""
        return fingerprint([sorted(self.members), [each.note.pk for each in self.notes]])


def of_section(section: Section) -> list[Listed]:
    """The largest first. A note stands while all those that it was written about are still in one family."""
    listed = sorted(_families(section), key=lambda family: -len(family.members))
    if notes := list(notes_in(section)):
        family_of = {pk: family for family in listed for pk in family.members}
        for note in notes:
            if (family := family_of.get(note.anchor_id)) and set(note.members) <= set(family.members):
                family.notes.append(Standing(note, len(family.members) - len(note.members)))
    return listed


def of_exercise(exercise: Exercise) -> Listed | None:
    return next((family for family in of_section(exercise.section) if exercise.pk in family.members), None)


def notes_in(section: Section) -> Iterable[Note]:
    notes = Note.objects.filter(corpus_id=section.corpus_id, anchor__section=section, removed=False)
    return notes.select_related("author").order_by("-id")


def withdrawn_notes(section: Section, listed: Sequence[Listed]) -> list[Note]:
    """Those whose family has lost a member. `listed` must have every family that has a note."""
    standing = {each.note.pk for family in listed for each in family.notes}
    return [note for note in notes_in(section) if note.pk not in standing]


def with_examples(listed: Sequence[Listed]) -> list[Listed]:
    wanted = among(pk for family in listed for pk in family.members[:_EXAMPLES])
    contents = {one.pk: one.content for one in Exercise.everything.filter(pk__in=wanted).select_related("revision")}
    return [replace(family, examples=[contents[pk] for pk in family.members[:_EXAMPLES]]) for family in listed]


def _families(section: Section) -> list[Listed]:
    stored = Family.objects.published().filter(section=section, size__gte=SMALLEST).order_by("pk")
    rows = stored.values_list(Cast("members", TextField()), "summary")
    listed = [Listed(orjson.loads(members), summary) for members, summary in rows]
    if Result.objects.filter(section=section, current=True, version=F("section__version")).exists():
        return listed
    # Retiring does not wait for a run, and the summary of a family that has lost members no longer holds.
    active = set(Exercise.objects.active().filter(section=section).values_list("pk", flat=True))
    return [
        family if left == family.members else Listed(left, f"{len(left):,} exercises are alike")
        for family in listed
        if len(left := [pk for pk in family.members if pk in active]) >= SMALLEST
    ]
