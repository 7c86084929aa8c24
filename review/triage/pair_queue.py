"""The queue as the endpoint `triage/` gives it: a pair for each entry."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from corpus.errors import Refused
from corpus.models import Corpus, Member
from review.decisions import queue
from review.decisions.entry_states import paired
from review.decisions.lookup import with_texts
from review.decisions.pair_states import JUDGED, PairState, in_state
from review.decisions.scores import comparisons
from review.models import EntryMember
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
        raise Refused("Judging is blind, so pairs are not listed by their verdict.")
    scopes = {"all": Q(), "across": Q(section=None), "within": Q(section__isnull=False) | Q(kind=Kind.CONFLICT)}
    pairs = pairs.filter(scopes[filters["scope"]])
    for name, path in (("section", "section"), ("level", "section__level")):
        if value := filters.get(name):
            pairs = pairs.filter(Q(**{f"a__{path}": value}) | Q(**{f"b__{path}": value}))
    return in_state(pairs, *(JUDGED if state == "judged" else [state])).order_by("-priority", "a_id", "b_id")


def rows(corpus: Corpus, page: Sequence[Any]) -> list[dict[str, Any]]:
    if page and isinstance(page[0], Pair):
        return [{"finding": None, "pair": pair, "family_size": None} for pair in with_texts(page)]
    members = queue.exercises_of(corpus, page)
    undecided = set(
        EntryMember.objects.filter(entry__in=page, state=EntryMember.State.OPEN).values_list("entry", "exercise")
    )
    twos = {}
    for entry in page:
        pairs = paired(entry.kind, members[entry.pk], attrgetter("section_id"))
        if pair := next((pair for pair in pairs if (entry.pk, pair[1].pk) in undecided), None):
            twos[entry] = sorted(pair, key=attrgetter("pk"))
    compared = comparisons(corpus, [(a, b) for a, b in twos.values()])
    shown = []
    for (entry, (a, b)), comparison in zip(twos.items(), compared, strict=True):
        facts = {name: getattr(comparison, name, None) for name in ("score", "priority", "kind", "differences")}
        scored = Pair(a=a, b=b, section_id=a.section_id if a.section_id == b.section_id else None, **facts)
        vars(scored)["state"] = PairState.CONFIRMED if entry.by_verdict else PairState.OPEN
        shown.append({"finding": entry.pk, "pair": scored, "family_size": None})
    return shown
