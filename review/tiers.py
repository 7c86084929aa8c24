"""The three lists of findings, and the words in which pages, reports and commands all count them."""

from collections.abc import Mapping
from dataclasses import dataclass

from corpus.wording import counted, listed


@dataclass(frozen=True)
class Tier:
    name: str
    title: str
    kinds: tuple[str, ...]
    meaning: str = ""


TIERS = {
    tier.name: tier
    for tier in (
        Tier("fix", "To fix", ("conflict", "duplicate")),
        Tier("look", "Worth a look", ("variant",), "Variants: a word swapped, or a question reworded."),
        Tier("reuse", "Reused sentences", ("reuse",), "A sentence met twice can give an answer away."),
    )
}
TIER_OF = {kind: tier for tier in TIERS.values() for kind in tier.kinds}


@dataclass(frozen=True)
class Tally:
    tier: Tier
    # How many wait, for each kind of finding.
    kinds: dict[str, int]
    # Of those, the duplicates of which no copy goes by default, such as one in a section for revision.
    maybe_meant: int
    done: int
    # Of those that are done.
    kept: int

    @property
    def waiting(self) -> int:
        return sum(self.kinds.values())

    @property
    def total(self) -> int:
        return self.waiting + self.done

    @property
    def sure_duplicates(self) -> int:
        return self.kinds.get("duplicate", 0) - self.maybe_meant

    @property
    def faults(self) -> int:
        """Those that need a change, whatever the author meant."""
        return self.kinds.get("conflict", 0) + self.sure_duplicates

    @property
    def description(self) -> str:
        if self.tier.meaning:
            return self.tier.meaning
        if not self.waiting:
            return "No conflict or duplicate is waiting."
        amounts = listed(counted(count, kind) for kind, count in self.kinds.items() if count)
        return f"{amounts}. {self.caveat}".strip() if self.faults else f"{amounts} that may be on purpose."

    @property
    def caveat(self) -> str:
        if not self.maybe_meant:
            return ""
        if self.sure_duplicates:
            return f"{self.maybe_meant:,} of the duplicates may be on purpose."
        return f"{'The duplicate' if self.maybe_meant == 1 else 'All the duplicates'} may be on purpose."

    @property
    def progress(self) -> str:
        if not self.total:
            return "None found"
        return f"{self.done:,} of {self.total:,} done" + (f", {self.kept:,} kept" if self.kept else "")


def tallies_of(
    waiting: Mapping[str, int],
    maybe_meant: int,
    done: Mapping[str, int] | None = None,
    kept: Mapping[str, int] | None = None,
) -> list[Tally]:
    """One for each tier, from counts by kind of finding."""
    return [
        Tally(
            tier,
            {kind: waiting.get(kind, 0) for kind in tier.kinds},
            maybe_meant if "duplicate" in tier.kinds else 0,
            *(sum((counts or {}).get(kind, 0) for kind in tier.kinds) for counts in (done, kept)),
        )
        for tier in TIERS.values()
    ]
