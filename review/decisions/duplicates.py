"""What goes by default: duplicates, each for one that stays in its own section. Every default asks here."""

from collections.abc import Collection, Iterable, Sequence

from django.contrib.auth.models import User

from corpus.models import Corpus, Exercise
from corpus.wording import counted
from review.decisions import queue, retirements
from review.decisions.retirements import Care, Decision, Plan, Proposal
from review.models import Action, Entry


def sure(
    corpus: Corpus,
    section: int | None = None,
    level: str = "",
    carried: str = "",
    across: bool = False,
    blind: bool = False,
) -> Plan:
    """All that wait. The filters limit what goes. `across` also retires them for a keeper in another section."""
    rows = queue.waiting(
        corpus, finding=Entry.Kind.DUPLICATE, section=section, level=level, carried=carried, blind=blind
    )
    may_go = None
    if section or level or carried:
        may_go = set(queue.exercises_in(corpus, section, level, carried).values_list("pk", flat=True))
    groups = queue.exercises_of(corpus, rows if across else rows.filter(is_within=True))
    return plan(corpus, groups.values(), care_for(blind), may_go=may_go, across=across)


def clear(corpus: Corpus, user: User, planned: Plan, seen: str) -> Action:
    return retirements.retire(corpus, user, planned, seen, f"Cleared {counted(len(planned.going), 'duplicate')}")


def among(corpus: Corpus, exercises: Sequence[Exercise], care: Care, keep: Collection[int] = ()) -> Plan:
    """The duplicates among these exercises. Those in `keep` stay, and are the first choice as keepers."""
    rows = queue.entries(corpus, finding=Entry.Kind.DUPLICATE, blind=care == Care.BLIND)
    by_id = {one.pk: one for one in exercises}
    members = queue.members_of(queue.having(rows.filter(state__in=(Entry.State.WAITING, Entry.State.KEPT)), by_id))
    groups = ([by_id[pk] for pk in ids if pk in by_id] for ids in members.values())
    return plan(corpus, groups, care, keep)


def plan(
    corpus: Corpus,
    groups: Iterable[Sequence[Exercise]],
    care: Care,
    keep: Collection[int] = (),
    may_go: Collection[int] | None = None,
    across: bool = False,
) -> Plan:
    """Each group holds duplicates, the soundest first. A verdict's group may share members with another."""
    from similarity.engine.findings import Obstacle, default_retirements, obstacle

    columns = corpus.protected_columns
    proposals: dict[int, Proposal] = {}
    keepers: set[int] = set()
    apart: dict[int, Decision] = {}
    for group in groups:
        members = [one for one in group if one.pk not in proposals]
        members.sort(key=lambda one: (one.pk not in keep, not one.locked, one.pk not in keepers))
        sections = [across or one.section_id for one in members]
        going = default_retirements([one.content for one in members], sections, range(len(members)), columns)
        for place, one in enumerate(members[1:], 1):
            if one.pk in keep or (may_go is not None and one.pk not in may_go):
                continue
            if place in going:
                proposals[one.pk] = one, members[going[place]]
                keepers.add(members[going[place]].pk)
            elif (first := sections.index(sections[place])) == place:
                apart[one.pk] = Decision(one, members[0], Obstacle.SECTION)
            else:
                why = obstacle(members[first].content, one.content, columns) or Obstacle.HINT
                apart[one.pk] = Decision(one, members[first], why)
    return retirements.plan(corpus, proposals.values(), care, (apart[pk] for pk in apart if pk not in proposals))


def care_for(blind: bool, again: bool = False) -> Care:
    return Care.BLIND if blind else Care.AGAIN if again else Care.DEFAULT
