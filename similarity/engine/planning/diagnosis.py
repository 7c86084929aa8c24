"""What a section needs, in words, from the few numbers that are stored for it.

The first of these that holds is the diagnosis:

- underfilled: it has fewer exercises than its target;
- over-clustered: at most three large families hold half of it;
- little variation: its effective size is under half of its size, or under both its target and 70% of its size;
- healthy.

The block to blame is the one whose mean cosine lies furthest above that of a varied section. The evidence names every
block that lies well above it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from similarity.engine.scores.profile import BLOCKS, DEFAULT_WEIGHTS

# About the mean cosines of the demo's varied sections, in the order of BLOCKS.
_VARIED = (0.02, 0.05, 0.75, 0.10)
_NOTICEABLE = 0.15
_FEW_FAMILIES = 3
_ALIKE = {
    "words": "The same wording keeps coming back",
    "answers": "The same few answers keep coming back",
    "structure": "The exercises have much the same length and the gap in much the same place",
    "syntax": "The sentences are built the same way",
}


class Condition(StrEnum):
    UNDERFILLED = "underfilled"
    OVER_CLUSTERED = "over-clustered"
    LITTLE_VARIATION = "little variation"
    HEALTHY = "healthy"


@dataclass(frozen=True, slots=True)
class Diagnosis:
    """`block` is set for little variation, unless the cause is scattered twins and no block stands out."""

    condition: Condition
    block: str | None
    evidence: tuple[str, ...]

    @property
    def label(self) -> str:
        return f"{self.condition} in {self.block}" if self.block else str(self.condition)


def diagnose(
    size: int,
    target: int,
    effective: float,
    family_sizes: Iterable[int],
    block_means: Sequence[float],
    weights: Sequence[float] = DEFAULT_WEIGHTS,
) -> Diagnosis:
    """`block_means` and `weights` are in the order of BLOCKS. Families of one may be given or left out."""
    families = sorted((members for members in family_sizes if members > 1), reverse=True)
    large = [members for members in families[:_FEW_FAMILIES] if members >= min(max(size / 5, 3), 5)]
    clustered = bool(large) and 2 * sum(large) >= size
    evidence = [f"{size_in_words(size, effective)}, against a target of {target:,}."]
    if clustered:
        evidence.append(_large_families(large, size))
    if size < target:
        return Diagnosis(Condition.UNDERFILLED, None, tuple(evidence))
    if clustered:
        return Diagnosis(Condition.OVER_CLUSTERED, None, tuple(evidence))
    if families:
        company = f"are in families of up to {families[0]:,}" if families[0] > 2 else "have a close twin"
        evidence.append(f"{sum(families):,} of them {company}.")
    if round(effective) >= max(size / 2, min(target, 0.7 * size)):
        return Diagnosis(Condition.HEALTHY, None, tuple(evidence))
    alike = [
        (block, mean, usual)
        for block, weight, mean, usual in zip(BLOCKS, weights, block_means, _VARIED, strict=True)
        if weight and mean - usual >= _NOTICEABLE
    ]
    alike.sort(key=lambda one: one[2] - one[1])
    evidence[1:1] = [
        f"{_ALIKE[block]}: pairs average {mean:.2f} on {block}, where a varied section has about {usual:.2f}."
        for block, mean, usual in alike
    ]
    return Diagnosis(Condition.LITTLE_VARIATION, alike[0][0] if alike else None, tuple(evidence))


def size_in_words(size: int, effective: float) -> str:
    """40 exercises, about 17 distinct"""
    if size < 2:
        return "1 exercise" if size else "No exercises"
    return f"{size:,} exercises, " + (
        "all distinct" if round(effective) >= size else f"about {effective:,.0f} distinct"
    )


def shortfall(target: int, effective: float) -> int:
    """How many exercises, each unlike the rest, would bring the effective size up to the target."""
    return max(target - round(effective), 0)


def _large_families(large: list[int], size: int) -> str:
    if len(large) == 1:
        return f"One family holds {large[0]:,} of the {size:,}."
    *others, last = (f"{members:,}" for members in large)
    return f"Families of {', '.join(others)} and {last} hold {sum(large):,} of the {size:,}."
