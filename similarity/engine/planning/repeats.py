"""What triage's open findings say about one section."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from similarity.engine.findings.kinds import FindingKind


@dataclass(slots=True)
class Repeats:
    """Exercises are named by id or by row, as they were added."""

    # Each with the one that it repeats. Duplicates are those that triage retires by default.
    duplicates: dict[int, int] = field(default_factory=dict)
    variants: dict[int, int] = field(default_factory=dict)
    conflicts: list[Sequence[int]] = field(default_factory=list)
    # Groups that share a sentence or a fact, and all stay.
    shared: list[Sequence[int]] = field(default_factory=list)

    def add(self, kind: str, members: Sequence[int], retire: Mapping[int, int]) -> None:
        """`members` are those of one finding that stand in this section, in the finding's order."""
        if len(members) < 2:
            return
        if kind == FindingKind.CONFLICT:
            self.conflicts.append(members)
        elif kind == FindingKind.VARIANT:
            first, *others = members
            self.variants.update((one, first) for one in others if self.variants.get(first) != one)
        else:
            self.duplicates.update((one, retire[one]) for one in members if one in retire)
            if len(staying := [one for one in members if one not in retire]) > 1:
                self.shared.append(staying)

    @property
    def in_conflict(self) -> set[int]:
        return {one for members in self.conflicts for one in members}

    def without(self, fixed: Collection[int]) -> "Repeats":
        """Those that could go. Where a fixed exercise repeats a free one, it is the free one that goes."""
        return Repeats(_turned(self.duplicates, fixed), _turned(self.variants, fixed), self.conflicts, self.shared)

    def renamed(self, names: Mapping[int, int]) -> "Repeats":
        """From ids to rows, say. What has no new name is left out."""

        def pairs(repeats: dict[int, int]) -> dict[int, int]:
            return {names[a]: names[b] for a, b in repeats.items() if a in names and b in names}

        def groups(some: Iterable[Sequence[int]]) -> list[Sequence[int]]:
            return [own for members in some if len(own := [names[one] for one in members if one in names]) > 1]

        return Repeats(pairs(self.duplicates), pairs(self.variants), groups(self.conflicts), groups(self.shared))


def _turned(repeats: dict[int, int], fixed: Collection[int]) -> dict[int, int]:
    instead = {first: one for one, first in repeats.items() if one in fixed and first not in fixed}
    return {one: instead.get(first, first) for one, first in repeats.items() if one not in fixed} | instead
