"""What triage has found in each section, and what people have decided there."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import F, QuerySet

from corpus.models import Corpus, Exercise, Section
from review.models import ALLOWS_RETIRING, Consensus, Kept
from similarity.engine.planning.repeats import Repeats


def repeats(corpus: Corpus, section_id: int | None = None) -> dict[int, Repeats]:
    """For each section, from the findings among its own exercises."""
    from similarity.engine.findings import Bank

    sections = defaultdict(list)
    for one in _active(corpus, section_id).select_related("revision").order_by("position", "id"):
        sections[one.section_id].append(one)
    found: dict[int, Repeats] = defaultdict(Repeats)
    for section, own in sections.items():
        for each in Bank([one.content for one in own]).findings(corpus.protected_columns):
            retire = {own[a].pk: own[b].pk for a, b in each.retire.items()}
            found[section].add(each.kind, [own[row].pk for row in each.members], retire, each.likelihood)
    return found


def fixed(corpus: Corpus, section_id: int | None = None) -> dict[int, dict[int, str]]:
    """For each section, the exercises that no plan may retire, each with the reason."""
    active = _active(corpus, section_id)
    spared = Consensus.standing(corpus.pk).exclude(label__in=ALLOWS_RETIRING)
    spared = spared.filter(a__in=active, b__state=Exercise.State.ACTIVE, b__section=F("a__section"))
    kept = Kept.standing().filter(exercise__in=active)
    found: dict[int, dict[int, str]] = defaultdict(dict)
    for section, pk in kept.values_list("exercise__section_id", "exercise_id"):
        found[section][pk] = "Kept in triage"
    for section, *pair in spared.values_list("a__section_id", "a_id", "b_id"):
        found[section] |= dict.fromkeys(pair, "A verdict keeps it, or is not settled")
    for section, pk in active.filter(locked=True).values_list("section_id", "pk"):
        found[section][pk] = "Locked"
    return found


def kept_variants(section: Section) -> Iterable[int]:
    """Keeping two variants says nothing on how many a drill should have, so these are not fixed."""
    kept = Kept.standing().filter(exercise__in=_active(section.corpus, section.pk))
    return kept.values_list("exercise_id", flat=True)


def _active(corpus: Corpus, section_id: int | None) -> QuerySet[Exercise]:
    return Exercise.objects.active().filter(**({"section": section_id} if section_id else {"corpus": corpus}))
