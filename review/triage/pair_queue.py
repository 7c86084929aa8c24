"""The queue as the endpoint `triage/` gives it: a pair for each entry."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from corpus.errors import Refused
from corpus.models import Corpus, Member
from review.decisions import queue
from review.decisions.lookup import fetch, with_texts
from review.decisions.pair_states import JUDGED, PairState, in_state
from review.models import Entry, EntryMember
from review.retirement_api import comparisons
from similarity.engine.pairs.kinds import Kind
from similarity.models import Pair


def listed(member: Member, state: str, kind: str = "", score: float = 0, **filters: Any) -> QuerySet[Any]:
    """Waiting entries, or else the stored pairs that are in this state."""
    corpus = member.corpus
    pairs = Pair.objects.published().filter(Q(kind=kind) if kind else Q(), corpus=corpus, score__gte=score)
    if state == "waiting":
        entries = queue.waiting(corpus, **filters, blind=member.is_blind)
        members = EntryMember.objects.filter(entry=OuterRef(OuterRef("pk"))).values("exercise")
        return entries.filter(Exists(pairs.filter(a__in=members, b__in=members))) if kind or score else entries
    if member.is_blind and state in JUDGED:
        raise Refused("Labelling is blind, so pairs are not listed by their verdict.")
    scopes = {"all": Q(), "across": Q(section=None), "within": Q(section__isnull=False) | Q(kind=Kind.CONFLICT)}
    pairs = pairs.filter(scopes[filters["scope"]])
    for name, path in (("section", "section"), ("level", "section__level")):
        if value := filters.get(name):
            pairs = pairs.filter(Q(**{f"a__{path}": value}) | Q(**{f"b__{path}": value}))
    return in_state(pairs, *(JUDGED if state == "judged" else [state])).order_by("-priority", "a_id", "b_id")


def rows(corpus: Corpus, page: Sequence[Any]) -> list[dict[str, Any]]:
    if page and isinstance(page[0], Pair):
        return [{"finding": None, "pair": pair, "family_size": None} for pair in with_texts(page)]
    ids = defaultdict(list)
    undecided = EntryMember.objects.filter(entry__in=page, state=EntryMember.State.OPEN).order_by("place")
    for entry_id, exercise_id in undecided.values_list("entry", "exercise"):
        ids[entry_id].append(exercise_id)
    found = fetch(corpus, (pk for members in ids.values() for pk in members[:2]))
    twos = {entry: sorted(ids[entry.pk][:2]) for entry in page if len(ids[entry.pk]) > 1}
    compared = comparisons(corpus, [(found[a], found[b]) for a, b in twos.values()])
    shown = []
    for (entry, (a, b)), comparison in zip(twos.items(), compared, strict=True):
        section_id = found[a].section_id if found[a].section_id == found[b].section_id else None
        facts = {name: getattr(comparison, name, None) for name in ("score", "priority", "kind", "differences")}
        pair = Pair(a=found[a], b=found[b], section_id=section_id, **facts)
        vars(pair)["state"] = _state(entry)
        shown.append({"finding": entry.pk, "pair": pair, "family_size": None})
    return shown


def _state(entry: Entry) -> str:
    return PairState.CONFIRMED if entry.by_verdict else PairState.OPEN
