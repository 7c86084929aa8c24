"""Retired exercises that an action leaves with nothing to stand in for them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.db.models import Q

from corpus.bulk import among
from corpus.content import Content
from corpus.models import Corpus, Exercise, Revision
from corpus.wording import counted, quoted
from review.decisions.changes import before, changed_from
from review.decisions.lookup import fetch
from review.models import ALLOWS_RETIRING, Action, Consensus
from similarity.engine.findings import Bank, FindingKind

if TYPE_CHECKING:
    from review.decisions.retirements import Plan

_STANDS_IN = (FindingKind.DUPLICATE, FindingKind.VARIANT)
# Somebody who retires more at once is clearing out, and has not mistaken one twin for the spare.
_HAND_PICKED = 50


@dataclass(frozen=True)
class Stranded:
    exercise: Exercise
    # What would stand in for it now, and is too unlike it. None where nothing would.
    heir: Exercise | None


def by_plan(planned: "Plan") -> list[Stranded]:
    return _behind({each.loser: each.keeper for each in planned.going})


def by_action(action: Action) -> list[Stranded]:
    """As things stand now: without those that were restored since, or whose keeper was."""
    corpus, going = action.corpus, changed_from(action, Exercise, "state", Exercise.State.ACTIVE)
    earlier_texts = before(action, Exercise, "revision_id")
    if not going and not earlier_texts:
        return []
    keepers = fetch(corpus, {one.kept_instead_id or 0 for one in _retired_for([*going, *earlier_texts])}).values()
    reworded = _reworded([one for one in keepers if one.pk in earlier_texts], earlier_texts)
    found = _behind({one: heir_of(corpus, one) for one in keepers if one in reworded or not one.is_active})
    if action.kind == "retire" and len(going) <= _HAND_PICKED:
        found += _last_twins(corpus, going)
    if action.kind == "edit":
        found += [Stranded(one, None) for one in fetch(corpus, earlier_texts).values() if not one.is_active]
    return found


def warning(action: Action) -> str:
    if not (found := by_action(action)):
        return ""
    first = found[0].exercise
    if first.pk in before(action, Exercise, "revision_id"):
        return f"{quoted(first.content)} was retired before this edit. Learners see it only if it is restored."
    others = f" and {counted(len(found) - 1, 'other')}" if found[1:] else ""
    return f"Nothing stands in for the retired {quoted(first.content)}{others} now."


def heir_of(corpus: Corpus, exercise: Exercise) -> Exercise | None:
    """The active exercise at the end of the line of keepers."""
    passed = set()
    heir: Exercise | None = exercise
    while heir and not heir.is_active:
        passed.add(heir.pk)
        pk = heir.kept_instead_id
        heir = fetch(corpus, [pk]).get(pk) if pk and pk not in passed else None
    return heir


def _behind(heirs: Mapping[Exercise, Exercise | None]) -> list[Stranded]:
    """From each keeper that goes or is reworded, to what takes its place. One of each text is enough to bring back."""
    heir_by_id = {keeper.pk: heir for keeper, heir in heirs.items() if not _is_copy(keeper, heir)}
    found, latest = [], list(heir_by_id)
    while earlier := [one for one in _retired_for(latest) if one.pk not in heir_by_id]:
        heir_by_id.update({one.pk: heir_by_id[one.kept_instead_id or 0] for one in earlier})
        found += [Stranded(one, heir_by_id[one.pk]) for one in earlier]
        latest = [one.pk for one in earlier]
    found = list({(each.exercise.section_id, each.exercise.current.digest): each for each in found[::-1]}.values())
    covered = _covered([(each.exercise, each.heir) for each in found if each.heir])
    return [each for each in found if each.exercise not in covered]


def _is_copy(keeper: Exercise, heir: Exercise | None) -> bool:
    return heir is not None and heir != keeper and heir.current.digest == keeper.current.digest


def _covered(pairs: Sequence[tuple[Exercise, Exercise]]) -> set[Exercise]:
    """The first of each pair, where reviewers or the texts say that the second can stand in for it."""
    if not pairs:
        return set()
    judged = Consensus.standing().filter(a_id__in=among(min(a.pk, b.pk) for a, b in pairs), label__in=ALLOWS_RETIRING)
    redundant = set(map(frozenset, judged.values_list("a_id", "b_id")))
    kinds = _kinds([(a.content, b.content) for a, b in pairs])
    return {a for (a, b), kind in zip(pairs, kinds, strict=True) if kind in _STANDS_IN or {a.pk, b.pk} in redundant}


def _reworded(keepers: Sequence[Exercise], revision_ids: Mapping[int, int]) -> set[Exercise]:
    """Those that became another sentence. A mended word or key leaves a keeper what it was."""
    old = Revision.objects.in_bulk([revision_ids[one.pk] for one in keepers])
    kinds = _kinds([(old[revision_ids[one.pk]].content, one.content) for one in keepers])
    return {one for one, kind in zip(keepers, kinds, strict=True) if kind not in (*_STANDS_IN, FindingKind.CONFLICT)}


def _kinds(pairs: Sequence[tuple[Content, Content]]) -> list[FindingKind | None]:
    if not pairs:
        return []
    bank = Bank([content for pair in pairs for content in pair])
    links = (bank.relate(place, place + 1) for place in range(0, len(bank), 2))
    return [link.kind if link else None for link in links]


def _last_twins(corpus: Corpus, going_ids: Collection[int]) -> list[Stranded]:
    """Twins that were retired outright, each perhaps because the other stayed."""
    rows = Exercise.objects.filter(corpus=corpus).select_related("revision").order_by("pk")
    outright = rows.filter(state=Exercise.State.RETIRED, kept_instead=None)
    if not (going := list(outright.filter(pk__in=going_ids))):
        return []
    sections, digests = {one.section_id for one in going}, {one.current.digest for one in going}
    near = Q(section_id__in=sections) | Q(revision__digest__in=digests)
    twins = _matched(list(outright.filter(near).exclude(pk__in=going_ids)), going)
    still_there = _matched(twins, rows.filter(near, state=Exercise.State.ACTIVE)) if twins else []
    return [Stranded(one, None) for one in twins if one not in still_there]


def _matched(exercises: Sequence[Exercise], others: Iterable[Exercise]) -> list[Exercise]:
    """Those for which one of the others could stand in."""
    if not exercises or not (contents := [one.content for one in others]):
        return []
    bank = Bank(contents)
    return [one for one in exercises if any(link.kind in _STANDS_IN for link in bank.matches(one.content))]


def _retired_for(keeper_ids: Sequence[int]) -> list[Exercise]:
    retired = Exercise.objects.filter(state=Exercise.State.RETIRED, kept_instead_id__in=among(keeper_ids))
    return list(retired.select_related("revision").order_by("id")) if keeper_ids else []
