"""What an order must respect in each section. A proposal holds only as long as this stays the same."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations

from django.db.models import F

from corpus.bulk import among
from corpus.fingerprints import fingerprint
from corpus.models import Corpus, Exercise
from review.models import COUNTS_AS_REDUNDANT, Consensus, Entry, EntryMember

# Of more exercises than this in one finding, no order could part them all.
_LARGEST_GROUP = 40


@dataclass(slots=True)
class Constraints:
    version: int
    keep_order: bool
    locked: list[int] = field(default_factory=list)
    # The two exercises and the label of each judged pair.
    consensus: list[tuple[int, int, str]] = field(default_factory=list)

    @property
    def apart(self) -> list[tuple[int, int]]:
        return [(a, b) for a, b, label in self.consensus if label in COUNTS_AS_REDUNDANT]

    @property
    def fingerprint(self) -> str:
        return self.fingerprint_at(self.version)

    def fingerprint_at(self, version: int) -> str:
        return _fingerprint(version, self.keep_order, tuple(sorted(self.locked)), tuple(sorted(self.consensus)))


# Most sections have no locks and no verdicts, and so share a few.
@lru_cache(maxsize=64)
def _fingerprint(*parts: object) -> str:
    return fingerprint(list(parts))


def of_sections(corpus: Corpus, section_ids: Collection[int] = ()) -> dict[int, Constraints]:
    """By section id, in learner order: of these sections, or else of all."""
    sections, locked = corpus.sections.all(), Exercise.objects.active().filter(locked=True)
    consensus = Consensus.standing(corpus.pk).filter(a__state=Exercise.State.ACTIVE, b__state=Exercise.State.ACTIVE)
    if section_ids:
        sections, consensus = (
            sections.filter(pk__in=among(section_ids)),
            consensus.filter(a__section__in=among(section_ids)),
        )
    locked = locked.filter(section__in=among(section_ids)) if section_ids else locked.filter(corpus=corpus)
    found = {
        pk: Constraints(version, keep) for pk, version, keep in sections.values_list("pk", "version", "keep_order")
    }
    for home, pk in locked.values_list("section_id", "pk"):
        if home in found:
            found[home].locked.append(pk)
    for home, other_home, a, b, label in consensus.values_list(
        "a__section_id", "b__section_id", "a_id", "b_id", "label"
    ):
        if home == other_home and home in found:
            found[home].consensus.append((a, b, label))
    return found


def shared_sentences(section_ids: Sequence[int]) -> dict[int, list[tuple[int, int]]]:
    """For each section, the pairs that are in one finding, whether it is still open or they were kept."""
    members = EntryMember.objects.filter(
        exercise__section__in=section_ids,
        exercise__state=Exercise.State.ACTIVE,
        found_revision=F("exercise__revision_id"),
        entry__state__in=(Entry.State.WAITING, Entry.State.KEPT),
    )
    groups = defaultdict(list)
    for section_id, entry_id, pk in members.order_by("place").values_list("exercise__section", "entry", "exercise"):
        groups[section_id, entry_id].append(pk)
    pairs: dict[int, set[tuple[int, int]]] = {pk: set() for pk in section_ids}
    for (section_id, _), group in groups.items():
        pairs[section_id].update(combinations(sorted(group[:_LARGEST_GROUP]), 2))
    return {pk: sorted(own) for pk, own in pairs.items()}
