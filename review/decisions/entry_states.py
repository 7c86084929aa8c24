"""Where each entry stands: waiting or done, with which members, and at which place in the queue."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from corpus import jobs
from corpus.bulk import among, batches, update_column
from corpus.models import Corpus, Exercise, Revision
from corpus.models.exercises import content_of
from review.decisions.holds import Decided
from review.models import ALLOWS_RETIRING, Entry, EntryMember, Need, VariantOrder

_AT_ONCE = 2000
# Of one duplicate. So many copies in one section that no two can stand in for each other do not occur.
_COPIES_READ = 100
_KINDS = list(Entry.Kind)

_OPEN, _KEPT, _OUT = (state.value for state in (EntryMember.State.OPEN, EntryMember.State.KEPT, EntryMember.State.OUT))

T = TypeVar("T")
# Each member's id, with that of the revision that was found.
Members = Sequence[Sequence[int]]


class _Member(NamedTuple):
    found_revision: int
    pk: int
    state: str
    revision: int
    imported_revision: int | None
    section: int
    kept_instead: int | None
    locked: bool

    @property
    def is_present(self) -> bool:
        return self.state == Exercise.State.ACTIVE and self.revision == self.found_revision


class _Standing(NamedTuple):
    state: str
    # Those that the entry is about now, and those of them that need no decision of their own.
    members: Sequence[_Member]
    settled: Sequence[_Member] = ()
    was_changed: bool | None = None


def restate(corpus: Corpus, entry_ids: Iterable[int]) -> None:
    """Bring these entries in line with their exercises and with what people decided. Call it with the corpus locked."""
    for some in batches(entry_ids, _AT_ONCE):
        found: dict[int, list[tuple[int, int]]] = defaultdict(list)
        rows = EntryMember.objects.filter(entry__in=among(some)).order_by("entry", "place")
        before = {}
        for entry_id, pk, state, exercise_id, revision_id in rows.values_list(
            "entry", "pk", "state", "exercise", "found_revision"
        ):
            before[entry_id, len(found[entry_id])] = pk, state
            found[entry_id].append((exercise_id, revision_id))
        entries = Entry.objects.filter(pk__in=among(some)).defer("reason")
        changes: dict[str, dict[int, Any]] = defaultdict(dict)
        member_states: dict[int, str] = {}
        for entry, columns, states in states_of(corpus, [(entry, found[entry.pk]) for entry in entries]):
            for name, value in columns.items():
                changes[name][entry.pk] = value
            for place, state in enumerate(states):
                pk, was = before[entry.pk, place]
                member_states |= {pk: state} if state != was else {}
        for name, values in changes.items():
            update_column(Entry, name, values)
        update_column(EntryMember, "state", member_states)
        Need.forget(entry_ids=some)


def states_of(
    corpus: Corpus, entries: Sequence[tuple[Entry, Members]]
) -> list[tuple[Entry, dict[str, Any], list[str]]]:
    """Each entry, saved or not, with the columns that have to change and with the state of each member."""
    ids = {pk for _, found in entries for pk, _ in found}
    exercises = {row[0]: row for row in Exercise.everything.filter(pk__in=among(ids)).values_list(*_Member._fields[1:])}
    order, decided = VariantOrder.in_force(corpus), Decided(corpus, ids)
    everyone = [[_Member(revision, *exercises[pk]) for pk, revision in found] for _, found in entries]
    standings = [_standing(entry, members, decided) for (entry, _), members in zip(entries, everyone, strict=True)]
    sure = _sure(corpus, [(entry, standing) for (entry, _), standing in zip(entries, standings, strict=True)])
    result, has_news = [], False
    for (entry, _), members, standing, is_sure in zip(entries, everyone, standings, sure, strict=True):
        wanted = _columns(entry, standing, order, is_sure)
        columns = {name: new for name, new in wanted.items() if getattr(entry, name) != new}
        has_news |= bool(entry.signals) and entry.kind == Entry.Kind.VARIANT and "was_changed" in columns
        states = dict.fromkeys(standing.members, _OPEN) | dict.fromkeys(standing.settled, _KEPT)
        result.append((entry, columns, [states.get(one, _OUT) for one in members]))
    if has_news:
        _queue_learning(corpus)
    return result


def _standing(entry: Entry, members: list[_Member], decided: Decided) -> _Standing:
    """Any verdict takes a member out of the engine's entry, so that a blind reviewer cannot tell which it was."""

    def label(first: _Member, other: _Member) -> str:
        return "" if entry.by_verdict else decided.label(first.pk, other.pk)

    present = [one for one in members if one.is_present]
    has_first = len(present) > 1 and (members[0].is_present or _is_mutual(entry))
    if not has_first and any(one.state == Exercise.State.HIDDEN for one in members):
        return _Standing(Entry.State.GONE, members)
    considered = present if has_first else members
    pairs = paired(entry.kind, considered, attrgetter("section"))
    if not (unjudged := [pair for pair in pairs if not label(*pair)]):
        is_replaced = any(label(*pair) in ALLOWS_RETIRING for pair in pairs)
        return _Standing(Entry.State.REPLACED if is_replaced else Entry.State.JUDGED, members)
    if not has_first:
        return _ended(members)
    needed = set(chain.from_iterable(unjudged))
    left = [one for one in considered if one in needed]
    if undecided := {other for one, other in unjudged if not decided.were_kept(one.pk, other.pk, entry.kind)}:
        return _Standing(Entry.State.WAITING, left, [one for one in left if one not in undecided])
    return _Standing(Entry.State.KEPT, left, was_changed=_ended(members).was_changed or False)


def paired(kind: str, members: Sequence[T], section_of: Callable[[T], int]) -> list[tuple[T, T]]:
    """The first member with each other. A duplicate is paired with the first of its own section, if that is another."""
    firsts = {section_of(one): one for one in reversed(members)} if kind == Entry.Kind.DUPLICATE else {}
    return [(members[0] if (own := firsts.get(section_of(one), one)) == one else own, one) for one in members[1:]]


def _is_mutual(entry: Entry) -> bool:
    """Whether the members share their very words, and so are still related without the first."""
    return entry.kind in (Entry.Kind.DUPLICATE, Entry.Kind.REUSE) and not entry.signals


def _ended(members: list[_Member]) -> _Standing:
    states, ids = {one.state for one in members}, {one.pk for one in members}
    # Neither an import nor retiring for some other reason is a decision on the finding.
    is_decision = any(
        one.kept_instead in ids or one.revision not in (one.found_revision, one.imported_revision) for one in members
    )
    state = Entry.State.RETIRED if Exercise.State.RETIRED in states else Entry.State.REWRITTEN
    return _Standing(state, members, was_changed=is_decision or None)


def _sure(corpus: Corpus, standings: Sequence[tuple[Entry, _Standing]]) -> list[bool]:
    """For each, whether it is a duplicate of which a copy goes by default."""
    from similarity.engine.findings import default_retirements

    def sharing_a_section(entry: Entry, standing: _Standing) -> list[_Member]:
        if entry.kind != Entry.Kind.DUPLICATE or standing.state == Entry.State.GONE:
            return []
        sections = Counter(one.section for one in standing.members)
        together = (one for one in standing.members if sections[one.section] > 1)
        return sorted(together, key=lambda one: (one.section, not one.locked))[:_COPIES_READ]

    groups = [sharing_a_section(*each) for each in standings]
    rows = Revision.objects.filter(pk__in=among(one.found_revision for group in groups for one in group))
    contents = {row[0]: content_of(*row[1:]) for row in rows.values_list("pk", "text", "language", "details")}

    def has_spare(group: list[_Member]) -> bool:
        texts, sections = [contents[one.found_revision] for one in group], [one.section for one in group]
        going = default_retirements(texts, sections, range(len(group)), corpus.protected_columns)
        return any(not group[place].locked for place in going)

    return [has_spare(group) for group in groups]


def _columns(entry: Entry, standing: _Standing, order: VariantOrder, is_sure: bool) -> dict[str, Any]:
    sections = Counter(one.section for one in standing.members)
    together, size = max(sections.values()), len(standing.members)
    if entry.kind == Entry.Kind.VARIANT:
        place = 1 - order.likelihood(entry.likelihood, entry.signals)
    elif entry.signals:
        place = 2 - entry.likelihood
    else:
        # The most in one section first, since a repeat in another may be revision.
        place = 1 / (together + 1 - 1 / size)
    if entry.kind == Entry.Kind.DUPLICATE:
        # Into the lower or the upper half of their ranks: see `Entry.MAYBE_MEANT_FROM`.
        place = place / 3 + (not is_sure)
    return {
        "state": str(standing.state),
        "rank": round(2 * _KINDS.index(Entry.Kind(entry.kind)) + place, 6),
        "size": size,
        "is_within": together > 1,
        "is_across": len(sections) > 1,
        "was_changed": standing.was_changed,
    }


def _queue_learning(corpus: Corpus) -> None:
    """Decisions share one job until it starts. Writing to its row keeps a worker from starting before they commit."""
    if not VariantOrder.objects.filter(corpus=corpus, state=VariantOrder.State.QUEUED).update(step=""):
        jobs.enqueue(VariantOrder.objects.create(corpus=corpus))
