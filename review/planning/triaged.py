"""What triage has found in each section, and what people have decided there."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db.models import F, Q, QuerySet

from corpus.bulk import among
from corpus.models import Corpus, Exercise, Section
from review.decisions import opinions
from review.models import ALLOWS_RETIRING, Consensus, Entry, EntryMember, Kept, Label
from similarity import live
from similarity.engine.planning.repeats import LIKELY, Repeats


class _Member(NamedTuple):
    pk: int
    revision: int
    place: int
    state: str


# By the entry's id, kind and likelihood, and the section.
_Groups = dict[tuple[int, str, float, int], list[_Member]]


def repeats(corpus: Corpus, section_ids: Sequence[int], blind: bool = False) -> dict[int, Repeats]:
    """For each section, from the waiting entries that have two or more members in it."""
    from similarity.engine.findings import default_retirements

    groups = _groups(section_ids, blind)
    copies = [one for (_, kind, *_), members in groups.items() if kind == Entry.Kind.DUPLICATE for one in members]
    contents = dict(
        zip((one.pk for one in copies), live.revision_contents([one.revision for one in copies]), strict=True)
    )
    together = dict.fromkeys(contents)
    doubtful = _on_one_subject(groups)
    found: dict[int, Repeats] = defaultdict(Repeats)
    for (entry, kind, likelihood, section), (first, *others) in groups.items():
        undecided = [one.pk for one in others if one.state == EntryMember.State.OPEN]
        # Variants are like their entry's first member, and need not be like each other.
        if undecided and not (kind == Entry.Kind.VARIANT and first.place):
            ids, is_duplicate = [first.pk, *undecided], kind == Entry.Kind.DUPLICATE
            retire = default_retirements(contents, together, ids, corpus.protected_columns) if is_duplicate else {}
            found[section].add(kind, ids, retire, 0 if entry in doubtful else likelihood)
    return found


def fixed(corpus: Corpus, section_ids: Sequence[int], blind: bool = False) -> dict[int, dict[int, str]]:
    """For each section, the exercises that no plan may retire, each with the reason."""
    active = _active(section_ids)
    # An intentional repeat is often of an exercise in another section, and stays all the same.
    spared = Consensus.standing(corpus.pk).exclude(label__in=ALLOWS_RETIRING).filter(opinions.ACTIVE)
    spared = spared.filter(Q(a__in=active) | Q(b__in=active), Q(b__section=F("a__section")) | Q(label=Label.REPEAT))
    kept = Kept.standing().filter(exercise__in=active).exclude(finding__in=(Entry.Kind.VARIANT, Entry.Kind.REUSE))
    found: dict[int, dict[int, str]] = defaultdict(dict)
    for section, pk in kept.values_list("exercise__section_id", "exercise_id"):
        found[section][pk] = "Kept by an editor"
    for row in () if blind else spared.values_list("a__section_id", "a_id", "b__section_id", "b_id"):
        for section, pk in (row[:2], row[2:]):
            found[section][pk] = "A verdict keeps it, or reviewers disagree"
    for section, pk in active.filter(locked=True).values_list("section_id", "pk"):
        found[section][pk] = "Locked"
    return found


def kept_variants(section: Section) -> Iterable[int]:
    """Keeping two variants says nothing on how many a drill should have, so these are not fixed."""
    kept = Kept.standing().filter(exercise__in=_active([section.pk]), finding=Entry.Kind.VARIANT)
    return kept.values_list("exercise_id", flat=True)


def _on_one_subject(groups: _Groups) -> set[int]:
    """The entries of three or more similar questions, which often ask different facts about one subject."""
    firsts = {
        entry: members[0].revision
        for (entry, kind, likelihood, _), members in groups.items()
        if kind == Entry.Kind.VARIANT and likelihood >= LIKELY and len(members) > 2
    }
    contents = live.revision_contents(list(firsts.values()))
    return {entry for entry, content in zip(firsts, contents, strict=True) if content.type == "question"}


def _active(section_ids: Sequence[int]) -> QuerySet[Exercise]:
    return Exercise.objects.active().filter(section__in=among(section_ids))


def _groups(section_ids: Sequence[int], blind: bool) -> _Groups:
    """The members of each waiting entry in each section. `blind` leaves out the entries that verdicts made."""
    # From the sections' exercises outwards, so that the rest of the queue is not read.
    members = EntryMember.objects.filter(
        exercise__in=_active(section_ids), entry__state=Entry.State.WAITING, entry__is_within=True
    )
    members = members.filter(entry__by_verdict=False) if blind else members
    rows = members.exclude(state=EntryMember.State.OUT).order_by("entry__rank", "entry", "place")
    key = ("entry", "entry__kind", "entry__likelihood", "exercise__section")
    groups = defaultdict(list)
    for row in rows.values_list(*key, "exercise", "found_revision", "place", "state"):
        groups[row[:4]].append(_Member(*row[4:]))
    return groups
