"""What triage's open findings say about one section."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from similarity.engine.findings.kinds import FindingKind

# A less likely finding is worth a look in triage, but no ground for telling an author to replace anything.
LIKELY = 0.93


@dataclass(slots=True)
class Repeats:
    """Exercises are named by id or by row, as they were added."""

    # The number of findings of each kind.
    counts: Counter[str] = field(default_factory=Counter)
    # Each with the one that it repeats. Duplicates are those that triage retires by default.
    duplicates: dict[int, int] = field(default_factory=dict)
    variants: dict[int, int] = field(default_factory=dict)
    conflicts: list[Sequence[int]] = field(default_factory=list)
    # Groups that have the very same sentence, and all stay.
    shared: list[Sequence[int]] = field(default_factory=list)
    # The members of any finding, however unlikely.
    involved: set[int] = field(default_factory=set)
    _originals: set[int] = field(default_factory=set)

    def add(self, kind: str, members: Sequence[int], retire: Mapping[int, int], likelihood: float = 1) -> None:
        """`members` are the two or more of one finding that stand in this section, in the finding's order."""
        self.counts[kind] += 1
        self.involved.update(members)
        first, *others = members
        if likelihood < LIKELY:
            return
        if kind == FindingKind.CONFLICT:
            self.conflicts.append(members)
        elif kind != FindingKind.VARIANT:
            self.duplicates.update(retire)
            if likelihood == 1 and len(staying := [one for one in members if one not in retire]) > 1:
                self.shared.append(staying)
        # None goes for a variant that goes itself, since a chain of them joins strangers.
        elif first not in self.variants:
            self._originals.add(first)
            self.variants.update((one, first) for one in others if one not in self._originals)

    @property
    def in_conflict(self) -> set[int]:
        return {one for members in self.conflicts for one in members}

    def without(self, fixed: Collection[int]) -> "Repeats":
        """Those that could go. Where a fixed exercise repeats a free one, it is the free one that goes."""
        return replace(self, duplicates=_turned(self.duplicates, fixed), variants=_turned(self.variants, fixed))

    def renamed(self, names: Mapping[int, int]) -> "Repeats":
        """From ids to rows, say. What has no new name is left out."""

        def pairs(repeats: dict[int, int]) -> dict[int, int]:
            return {names[a]: names[b] for a, b in repeats.items() if a in names and b in names}

        def groups(some: Iterable[Sequence[int]]) -> list[Sequence[int]]:
            return [own for members in some if len(own := [names[one] for one in members if one in names]) > 1]

        found = pairs(self.duplicates), pairs(self.variants), groups(self.conflicts), groups(self.shared)
        return Repeats(self.counts, *found, {names[one] for one in self.involved if one in names})


def _turned(repeats: dict[int, int], fixed: Collection[int]) -> dict[int, int]:
    instead = {first: one for one, first in repeats.items() if one in fixed and first not in fixed}
    return {one: instead.get(first, first) for one, first in repeats.items() if one not in fixed} | instead
