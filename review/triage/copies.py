"""Clearing all exact copies in one action."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from corpus.bulk import among
from corpus.models import Corpus, Exercise
from corpus.wording import counted
from review.decisions import lookup, retirements
from review.decisions.holds import Hold
from review.decisions.keepers import suggest
from review.decisions.retirements import Plan
from review.models import Action
from similarity.engine.pairs.kinds import Kind
from similarity.models import Pair
from similarity.runs import across_is_fresh, outdated_sections


@dataclass(frozen=True)
class Group:
    keeper: Exercise
    going: list[Exercise]
    held: Counter[Hold]

    @property
    def holds(self) -> list[tuple[Hold, int]]:
        return self.held.most_common()

    @property
    def other_sections(self) -> list[str]:
        return list({one.section.title: None for one in self.going if one.section_id != self.keeper.section_id})


def preview(corpus: Corpus, across: bool = False, section: int | None = None) -> Plan:
    """Keep one of each text in each section or, `across` sections, in the corpus. `section` limits what goes."""
    groups = defaultdict(list)
    for pk, section_id, digest in _candidates(corpus, across, section).values_list(
        "pk", "section_id", "revision__digest"
    ):
        groups[digest, across or section_id].append(pk)
    copied = sorted(sorted(ids) for ids in groups.values() if len(ids) > 1)
    exercises = lookup.with_sections(lookup.fetch(corpus, (pk for ids in copied for pk in ids)))
    proposals = []
    for ids in copied:
        copies = [exercises[pk] for pk in ids if pk in exercises]
        keeper, _ = suggest(copies)
        proposals += [(one, keeper) for one in copies if one is not keeper and section in (None, one.section_id)]
    return retirements.plan(corpus, proposals)


def _candidates(corpus: Corpus, across: bool, section: int | None) -> QuerySet[Exercise]:
    """The analysis gives every copy a pair, within its section and across, so most exercises need not be read."""
    active, unread = Exercise.objects.filter(state=Exercise.State.ACTIVE), outdated_sections(corpus).values("pk")
    exact = Pair.objects.filter(corpus=corpus, kind=Kind.EXACT)
    if not across:
        paired = Q(pk__in=exact.values("section_id")) | Q(pk__in=unread)
        return active.filter(section__in=corpus.sections.filter(Q(pk=section) if section else paired))
    if unread.exists() or not across_is_fresh(corpus):
        return active.filter(corpus=corpus)
    rows = list(exact.values_list("section_id", "a_id", "b_id"))
    homes = Exercise.everything.filter(section__in=among({home for home, *_ in rows if home}))
    return active.filter(pk__in=among({*homes.values_list("pk", flat=True), *(pk for row in rows for pk in row[1:])}))


def clear(corpus: Corpus, user: User, planned: Plan, seen: str) -> Action:
    summary = f"Cleared {counted(len(planned.going), 'exact copy', 'exact copies')}"
    return retirements.retire(corpus, user, planned, seen, summary)


def groups_of(planned: Plan) -> list[Group]:
    """Those with something held back first, then the largest."""
    groups: dict[int, Group] = {}
    for each in planned.going + planned.held:
        group = groups.setdefault(each.keeper.pk, Group(each.keeper, [], Counter()))
        if each.hold:
            group.held[each.hold] += 1
        else:
            group.going.append(each.loser)
    return sorted(groups.values(), key=lambda group: (not group.held, -len(group.going)))
