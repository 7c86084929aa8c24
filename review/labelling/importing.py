"""Importing verdicts: all or nothing, once, and in the importer's own name."""

from collections import Counter
from copy import copy
from dataclasses import dataclass
from typing import NamedTuple

from django.contrib.auth.models import User

from corpus.bulk import among
from corpus.formats.errors import FormatError
from corpus.models import Corpus, Exercise, Revision
from corpus.wording import counted
from review.decisions import opinions, verdicts
from review.decisions.history import acting
from review.labelling import label_files
from review.labelling.listing import Status
from review.labelling.matching import Catalogue, NotHere, Version
from review.models import Action, Verdict


class Problem(NamedTuple):
    place: str
    cause: str


class BadRows(FormatError):
    def __init__(self, name: str, problems: list[Problem], unmatched: int) -> None:
        super().__init__(f"Nothing was imported: {name} has {counted(len(problems), 'bad row')}.")
        self.problems, self.unmatched = problems, unmatched


class Entry(NamedTuple):
    """A row in the corpus's own terms. `a` has the lower id."""

    a: Version
    b: Version
    author: str
    label: str
    direction: str
    reason: str

    @property
    def said(self) -> tuple[object, ...]:
        return self.a.exercise, self.b.exercise, self.a.digest, self.b.digest, *self[2:]


@dataclass(frozen=True)
class Outcome:
    action: Action
    added: int
    present: int
    replaced: int
    unmatched: int

    def __str__(self) -> str:
        notes = {
            "already here": self.present,
            "replaced by later ones": self.replaced,
            "on texts that are not here": self.unmatched,
        }
        left_out = ", ".join(f"{count:,} {why}" for why, count in notes.items() if count)
        return f"Imported {counted(self.added, 'verdict')}." + (f" Left out: {left_out}." if left_out else "")


def import_labels(corpus: Corpus, user: User, name: str, data: bytes, skip_unmatched: bool = False) -> Outcome:
    """A row that names somebody else is stored as this user's, with that name as its `imported_from`."""
    entries, left_out = _entries(corpus, user, name, data, skip_unmatched)
    present = _present(corpus)
    new = [entry for entry in entries if entry.said not in present]
    prepared = _prepared(corpus, user, new)
    with acting(corpus, user, "labels") as edit:
        # Again, since the same file may have come in twice at once.
        present = _present(corpus)
        added = [verdict for entry, verdict in zip(new, prepared, strict=True) if entry.said not in present]
        verdicts.save(edit, added)
        edit.action.summary = f"Imported {counted(len(added), 'verdict')} from {name}"
    repeats = len(entries) - len(added) + left_out["repeated"]
    return Outcome(edit.action, len(added), repeats, left_out["replaced"], left_out["unmatched"])


def _entries(
    corpus: Corpus, user: User, name: str, data: bytes, skip_unmatched: bool
) -> tuple[list[Entry], Counter[str]]:
    rows, catalogue = label_files.read(name, data), Catalogue(corpus)
    entries: dict[tuple[object, ...], tuple[str, Entry]] = {}
    problems, left_out = [], Counter[str]()
    for place, content in rows:
        try:
            row = label_files.parse(content)
            if row.status == Status.REPLACED:
                left_out["replaced"] += 1
                continue
            entry = _entry(catalogue, row, row.author or user.get_username())
            earlier_place, earlier = entries.setdefault(entry.said[:5], (place, entry))
            if earlier.label != entry.label:
                raise FormatError(f"The same reviewer calls this pair {earlier.label} in {earlier_place}.")
            left_out["repeated"] += earlier is not entry
        except NotHere as error:
            # A copy of the corpus has none of the older texts that stale verdicts are about.
            if skip_unmatched or row.status == Status.STALE:
                left_out["unmatched"] += 1
            else:
                left_out["not here"] += 1
                problems.append(Problem(place, str(error)))
        except FormatError as error:
            problems.append(Problem(place, str(error)))
    if problems:
        raise BadRows(name, problems, left_out["not here"])
    return [entry for _, entry in entries.values()], left_out


def _entry(catalogue: Catalogue, row: label_files.Row, author: str) -> Entry:
    a = catalogue.find(row.a)
    b = catalogue.find(row.b, other_than=a.exercise)
    if a.exercise == b.exercise:
        raise FormatError("A and B are the same exercise.")
    if a.exercise < b.exercise:
        return Entry(a, b, author, row.label, row.direction, row.reason)
    return Entry(b, a, author, row.label, verdicts.reversed_direction(row.direction), row.reason)


def _present(corpus: Corpus) -> set[tuple[object, ...]]:
    texts = ("a_id", "b_id", "revision_a__digest", "revision_b__digest")
    rows = opinions.given(corpus).values_list(
        *texts, "imported_from", "reviewer__username", "label", "direction", "reason"
    )
    return {(*row[:4], row[4] or row[5], *row[6:]) for row in rows}


def _prepared(corpus: Corpus, user: User, entries: list[Entry]) -> list[Verdict]:
    wanted = among({version.revision for entry in entries for version in (entry.a, entry.b)})
    judged: dict[int, Exercise] = {}
    for revision in Revision.objects.filter(pk__in=wanted).select_related("exercise"):
        # The exercise as it read then. This copy is never saved.
        judged[revision.pk] = copy(revision.exercise)
        judged[revision.pk].revision = revision
    judgements = [
        verdicts.Judgement(judged[a.revision], judged[b.revision], label, reason, direction, Verdict.Origin.IMPORT)
        for a, b, _, label, direction, reason in entries
    ]
    prepared = verdicts.prepare(corpus, user, judgements) if judgements else []
    for entry, verdict in zip(entries, prepared, strict=True):
        verdict.imported_from = "" if entry.author == user.get_username() else entry.author
    return prepared
