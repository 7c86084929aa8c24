"""Importing verdicts: all or nothing, once, and in the importer's own name."""

from collections import Counter, defaultdict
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
from review.labelling.catalogue import Catalogue, NotHere, Version
from review.labelling.verdict_list import Status
from review.models import Action, Verdict


class Problem(NamedTuple):
    place: str
    cause: str


class BadRows(FormatError):
    def __init__(self, name: str, problems: list[Problem], unmatched: int) -> None:
        super().__init__(f"Nothing was imported: {name} has {counted(len(problems), 'bad row')}.")
        self.problems, self.unmatched = problems, unmatched


Texts = tuple[int, int, str, str]
# The author, label, direction and reason.
Said = tuple[str, ...]


class Entry(NamedTuple):
    """A row in the corpus's own terms. `a` has the lower id."""

    a: Version
    b: Version
    author: str
    label: str
    direction: str
    reason: str
    settles: bool
    is_replaced: bool

    @property
    def texts(self) -> Texts:
        return self.a.exercise, self.b.exercise, self.a.digest, self.b.digest

    @property
    def said(self) -> Said:
        return self.author, self.label, self.direction, self.reason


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
    new = [entry for entry in entries if entry.said not in present[entry.texts]]
    prepared = dict(zip(new, _prepared(corpus, user, new), strict=True))
    with acting(corpus, user, "labels") as edit:
        # Again, since the same file or a colleague's verdict may have come in meanwhile.
        present, added = _present(corpus), []
        for texts, rows in _by_texts(entries).items():
            # A settlement overrules only verdicts that its author can have seen.
            may_settle = present[texts] <= {entry.said for entry in rows}
            for place, entry in enumerate(rows):
                if entry.said in present[texts] or entry not in prepared:
                    left_out["present"] += 1
                elif entry.is_replaced and (present[texts] or not _is_replaced_by(entry, rows[place + 1 :])):
                    left_out["replaced"] += 1
                else:
                    added.append(verdict := prepared[entry])
                    verdict.origin = Verdict.Origin.SETTLING if entry.settles and may_settle else verdict.origin
        verdicts.save(edit, added)
        edit.action.summary = f"Imported {counted(len(added), 'verdict')} from {name}"
    return Outcome(edit.action, len(added), left_out["present"], left_out["replaced"], left_out["unmatched"])


def _entries(
    corpus: Corpus, user: User, name: str, data: bytes, skip_unmatched: bool
) -> tuple[list[Entry], Counter[str]]:
    rows, catalogue = label_files.read(name, data), Catalogue(corpus)
    entries: dict[object, tuple[str, Entry]] = {}
    problems, left_out = [], Counter[str]()
    for place, content in rows:
        try:
            row = label_files.parse(content)
            entry = _entry(catalogue, row, row.author or user.get_username())
            key = entry if entry.is_replaced else (entry.texts, entry.author)
            earlier_place, earlier = entries.setdefault(key, (place, entry))
            if earlier.label != entry.label:
                raise FormatError(f"The same reviewer calls this pair {earlier.label} in {earlier_place}.")
            left_out["present"] += earlier is not entry
        except NotHere as error:
            # A copy of the corpus has none of the older texts that stale verdicts are about.
            if skip_unmatched or row.status in (Status.STALE, Status.REPLACED):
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
    direction = row.direction if a.exercise < b.exercise else verdicts.reversed_direction(row.direction)
    return Entry(
        min(a, b), max(a, b), author, row.label, direction, row.reason, row.settles, row.status == Status.REPLACED
    )


def _by_texts(entries: list[Entry]) -> dict[Texts, list[Entry]]:
    """In the file's order."""
    found = defaultdict(list)
    for entry in entries:
        found[entry.texts].append(entry)
    return found


def _is_replaced_by(entry: Entry, later: list[Entry]) -> bool:
    """A replaced verdict comes in for agreement's sake, but only together with what keeps it from counting."""
    return any(not each.is_replaced and (each.settles or each.author == entry.author) for each in later)


def _present(corpus: Corpus) -> dict[Texts, set[Said]]:
    texts = ("a_id", "b_id", "revision_a__digest", "revision_b__digest")
    said = ("imported_from", "reviewer__username", "label", "direction", "reason")
    found: dict[Texts, set[Said]] = defaultdict(set)
    for row in opinions.given(corpus).values_list(*texts, *said):
        found[row[:4]].add((row[4] or row[5], *row[6:]))
    return found


def _prepared(corpus: Corpus, user: User, entries: list[Entry]) -> list[Verdict]:
    wanted = among({version.revision for entry in entries for version in (entry.a, entry.b)})
    judged: dict[int, Exercise] = {}
    for revision in Revision.objects.filter(pk__in=wanted).select_related("exercise"):
        # The exercise as it read then. This copy is never saved.
        judged[revision.pk] = copy(revision.exercise)
        judged[revision.pk].revision = revision
    judgements = [
        verdicts.Judgement(judged[a.revision], judged[b.revision], label, reason, direction, Verdict.Origin.IMPORT)
        for a, b, _, label, direction, reason, *_ in entries
    ]
    prepared = verdicts.prepare(corpus, user, judgements) if judgements else []
    for entry, verdict in zip(entries, prepared, strict=True):
        verdict.imported_from = "" if entry.author == user.get_username() else entry.author
    return prepared
