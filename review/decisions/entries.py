"""Making the queue's entries: one for each finding that a run publishes, and one for each verdict that makes one."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any

import orjson
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from corpus import jobs
from corpus.bulk import among, batches, insert_rows, reserve_ids, update_statistics
from corpus.models import Corpus, Exercise, Job
from review.decisions.entry_states import Members, restate, states_of
from review.decisions.lookup import fetch, place_of, with_sections
from review.models import ALLOWS_RETIRING, Consensus, Entry, EntryMember, Label, Need, Verdict
from similarity.models import Finding, FindingSearch

_AT_ONCE = 1000
_COPIED = ("key", "version", "kind", "reason", "fingerprint", "likelihood", "signals")
_BY_VERDICT: dict[str, tuple[Entry.Kind, str]] = {
    Label.DUPLICATE: (Entry.Kind.DUPLICATE, "A reviewer judged them to be the same exercise."),
    Label.REDUNDANT: (Entry.Kind.VARIANT, "A reviewer judged one of them redundant."),
}
_STILL_A_CONFLICT = Entry.Kind.CONFLICT, "A reviewer judged that one is enough, but their keys differ."


def follow_changes(corpus: Corpus, exercise_ids: Collection[int]) -> None:
    """After these exercises changed, or were judged or kept. Call it with the corpus locked."""
    if exercise_ids:
        _follow_verdicts(corpus, exercise_ids)
        restate(corpus, _entries_with(exercise_ids))


def follow_findings(corpus: Corpus, job: Job, **_: Any) -> None:
    """After a run published its findings. Each step stands by itself, so a run that starts over goes on from it."""
    findings = Finding.objects.filter(search=corpus.pk)
    found = {key: (pk, version) for pk, key, version in findings.values_list("pk", "key", "version")}
    computed = corpus.entries.filter(by_verdict=False)
    stored = {key: (pk, version) for pk, key, version in computed.values_list("pk", "key", "version")}
    lost = {pk for key, (pk, _) in stored.items() if key not in found}
    heirs = _Heirs(lost)
    changed = sorted(pk for key, (pk, version) in found.items() if key not in stored or stored[key][1] != version)
    for some in batches(changed, _AT_ONCE):
        made = []
        for row in findings.filter(pk__in=among(some)).order_by("pk").values("members", *_COPIED):
            members = row.pop("members")
            pk = stored[row["key"]][0] if row["key"] in stored else heirs.take(row["kind"], members)
            made.append((Entry(id=pk, **row), members))
        with transaction.atomic():
            corpus.lock()
            jobs.hold(job)
            _write(corpus, made)
            # The most pressing come first, and an open page shows them while the rest are written.
            FindingSearch.objects.filter(corpus=corpus).update(published=timezone.now())
    if len(changed) > _AT_ONCE:
        update_statistics(Finding, Entry, EntryMember)
    with transaction.atomic():
        corpus.lock()
        jobs.hold(job)
        left = computed.filter(pk__in=among(lost - heirs.taken))
        _delete(left.filter(state__in=(Entry.State.WAITING, Entry.State.GONE)).values_list("pk", flat=True))
        left.exclude(version="").update(version="")
        _follow_verdicts(corpus, _judged_anew(corpus))


def _judged_anew(corpus: Corpus) -> set[int]:
    """Exercises whose verdicts have no entry yet, as after an upgrade, or may now be on a conflict or no longer."""
    active = Exercise.State.ACTIVE
    judged = Consensus.standing(corpus.pk).filter(label__in=ALLOWS_RETIRING, a__state=active, b__state=active)
    keys = set(corpus.entries.filter(by_verdict=True).values_list("key", flat=True))
    in_conflict = EntryMember.objects.filter(entry__in=corpus.entries.filter(kind=Entry.Kind.CONFLICT))
    missing = {a for a, b in judged.values_list("a_id", "b_id") if f"{a}-{b}" not in keys}
    return missing | set(in_conflict.values_list("exercise", flat=True))


class _Heirs:
    """A finding that has gained or lost a member stays the same entry, so that its address goes on working."""

    def __init__(self, entry_ids: Collection[int]) -> None:
        self.taken: set[int] = set()
        self._with: dict[tuple[str, int], list[int]] = defaultdict(list)
        states = Entry.State.WAITING, Entry.State.KEPT
        rows = EntryMember.objects.filter(entry__in=among(entry_ids), entry__state__in=states)
        for entry_id, kind, exercise_id in rows.values_list("entry", "entry__kind", "exercise"):
            self._with[kind, exercise_id].append(entry_id)

    def take(self, kind: str, members: Members) -> int | None:
        shared = Counter(pk for member, _ in members for pk in self._with.get((kind, member), ()))
        if pk := next((pk for pk, count in shared.most_common() if count > 1 and pk not in self.taken), None):
            self.taken.add(pk)
        return pk


def _follow_verdicts(corpus: Corpus, ids: Collection[int]) -> None:
    """Make, change or remove the entries of the verdicts on these exercises."""
    standing = Consensus.standing(corpus.pk).filter(Q(a__in=among(ids)) | Q(b__in=among(ids)))
    wanted = {f"{each.a_id}-{each.b_id}": each for each in standing.filter(label__in=ALLOWS_RETIRING)}
    stored = {one.key: one for one in corpus.entries.filter(by_verdict=True, pk__in=among(_entries_with(ids)))}
    if not wanted and not stored:
        return
    exercises = with_sections(fetch(corpus, (int(pk) for key in {*wanted, *stored} for pk in key.split("-"))))
    members = defaultdict(list)
    for entry_id, *member in (
        EntryMember.objects.filter(entry__in=among(one.pk for one in stored.values()))
        .order_by("place")
        .values_list("entry", "exercise", "found_revision")
    ):
        members[entry_id].append(member)
    # Where a member was rewritten the verdict no longer stands either, but then the entry is done.
    _delete(
        one.pk
        for key, one in stored.items()
        if key not in wanted
        and all(pk in exercises and exercises[pk].revision_id == found for pk, found in members[one.pk])
    )
    conflicts, made = _conflicts(exercises), []
    for key, each in wanted.items():
        pair = [one for pk in (each.a_id, each.b_id) if (one := exercises.get(pk)) and one.is_active]
        if len(pair) < 2:
            continue
        kind, reason = _STILL_A_CONFLICT if conflicts[each.a_id] & conflicts[each.b_id] else _BY_VERDICT[each.label]
        now = [[one.pk, one.current.pk] for one in _keeper_first(pair, each.direction)]
        before = stored.get(key)
        if not before or (before.kind, members[before.pk]) != (kind, now):
            made.append(
                (Entry(pk=before.pk if before else None, key=key, kind=kind, reason=reason, by_verdict=True), now)
            )
    _write(corpus, made)


def _keeper_first(pair: list[Exercise], direction: str) -> list[Exercise]:
    from similarity.engine.findings import soundness

    if direction:
        return pair[::-1] if direction == Verdict.Direction.A else pair
    return sorted(sorted(pair, key=place_of), key=lambda one: soundness(one.content), reverse=True)


def _conflicts(exercise_ids: Iterable[int]) -> dict[int, set[int]]:
    """The conflicts that the engine has each exercise in."""
    rows = EntryMember.objects.filter(exercise__in=among(exercise_ids), entry__kind=Entry.Kind.CONFLICT)
    found = defaultdict(set)
    for exercise_id, entry_id in rows.exclude(entry__version="").values_list("exercise", "entry"):
        found[exercise_id].add(entry_id)
    return found


def _entries_with(exercise_ids: Iterable[int]) -> set[int]:
    return set(EntryMember.objects.filter(exercise__in=among(exercise_ids)).values_list("entry", flat=True))


def _write(corpus: Corpus, made: Sequence[tuple[Entry, Members]]) -> None:
    """In place of any that have the same ids."""
    new_ids = iter(reserve_ids(Entry, sum(entry.pk is None for entry, _ in made)))
    _delete(entry.pk for entry, _ in made if entry.pk)
    names, rows, member_rows = [field.attname for field in Entry._meta.concrete_fields], [], []
    for (entry, columns, states), (_, members) in zip(states_of(corpus, made), made, strict=True):
        pk, signals = entry.pk or next(new_ids), orjson.dumps(entry.signals).decode()
        values = vars(entry) | columns | {"id": pk, "corpus_id": corpus.pk, "signals": signals}
        values["kind"], values["state"] = str(values["kind"]), str(values["state"])
        rows.append([values[name] for name in names])
        member_rows += [(pk, place, *members[place], state) for place, state in enumerate(states)]
    insert_rows(Entry, names, rows)
    insert_rows(EntryMember, ("entry_id", "place", "exercise_id", "found_revision", "state"), member_rows)
    Need.forget(member[0] for _, members in made for member in members)


def _delete(entry_ids: Iterable[int]) -> None:
    if ids := list(entry_ids):
        Need.forget(entry_ids=ids)
        Entry.objects.filter(pk__in=among(ids)).only("pk").delete()
