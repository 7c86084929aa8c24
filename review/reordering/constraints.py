"""What an order must respect in each section. A proposal holds only as long as this stays the same."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations

from corpus.fingerprints import fingerprint
from corpus.models import Corpus, Exercise
from review.models import COUNTS_AS_REDUNDANT, Consensus

# Of more exercises than this in one finding, no order could part them all.
_LARGEST_GROUP = 40


@dataclass(slots=True)
class Constraints:
    version: int
    keep_order: bool
    locked: list[int] = field(default_factory=list)
    # The two exercises and the label of each judged pair.
    rulings: list[tuple[int, int, str]] = field(default_factory=list)

    @property
    def apart(self) -> list[tuple[int, int]]:
        return [(a, b) for a, b, label in self.rulings if label in COUNTS_AS_REDUNDANT]

    @property
    def fingerprint(self) -> str:
        return fingerprint([self.version, self.keep_order, sorted(self.locked), sorted(self.rulings)])


def of_sections(corpus: Corpus, section_id: int | None = None) -> dict[int, Constraints]:
    """By section id, in learner order: of one section, or of all."""
    sections, locked = corpus.sections.all(), Exercise.objects.active().filter(locked=True)
    rulings = Consensus.standing(corpus.pk).filter(a__state=Exercise.State.ACTIVE, b__state=Exercise.State.ACTIVE)
    if section_id:
        sections, rulings = sections.filter(pk=section_id), rulings.filter(a__section_id=section_id)
    locked = locked.filter(section_id=section_id) if section_id else locked.filter(corpus=corpus)
    found = {
        pk: Constraints(version, keep) for pk, version, keep in sections.values_list("pk", "version", "keep_order")
    }
    for home, pk in locked.values_list("section_id", "pk"):
        if home in found:
            found[home].locked.append(pk)
    for home, other_home, a, b, label in rulings.values_list("a__section_id", "b__section_id", "a_id", "b_id", "label"):
        if home == other_home and home in found:
            found[home].rulings.append((a, b, label))
    return found


def shared_sentences(section_ids: Sequence[int]) -> dict[int, list[tuple[int, int]]]:
    """For each section, the pairs that are in one finding, whether it is still open or they were kept."""
    from similarity.engine.findings import Bank

    pairs = {}
    for pk in section_ids:
        own = list(Exercise.objects.active().filter(section=pk).select_related("revision").order_by("pk"))
        groups = (sorted(each.members[:_LARGEST_GROUP]) for each in Bank([one.content for one in own]).findings())
        pairs[pk] = sorted({(own[a].pk, own[b].pk) for group in groups for a, b in combinations(group, 2)})
    return pairs
