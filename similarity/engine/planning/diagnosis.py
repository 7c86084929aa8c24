"""What a section needs, in words, from its open findings and the little that is stored about its variety."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from corpus.wording import counted, listed
from similarity.engine.findings.kinds import FindingKind
from similarity.engine.planning.repeats import Repeats
from similarity.engine.planning.slots import quoted
from similarity.engine.planning.variety import Drill, Variety

_CLUSTERED, _REPETITIVE, _SAME_WORD = 0.4, 0.2, 0.5
_NAMED = 3


class Condition(StrEnum):
    """The one word for a section in the API and the exported plan: the first that holds."""

    UNDERFILLED = "underfilled"
    OVER_CLUSTERED = "over-clustered"
    LITTLE_VARIATION = "little variation"
    UNEVEN = "unevenly covered"
    HEALTHY = "healthy"


class Fault(StrEnum):
    """A kind of work, as the plan and the brief name it. A section has every one that holds."""

    CONFLICT = "conflict"
    SHORT = "short"
    REPEATS = "repeats"
    PATTERNS = "patterns"
    ALIKE = "alike"
    FORMS = "forms"

    @property
    def in_words(self) -> str:
        return _IN_WORDS[self]


_IN_WORDS = {
    Fault.CONFLICT: "Conflicts",
    Fault.SHORT: "Too short",
    Fault.REPEATS: "Repeats",
    Fault.PATTERNS: "Overused patterns",
    Fault.ALIKE: "Too alike",
    Fault.FORMS: "Lacks a form",
}


@dataclass(frozen=True)
class Diagnosis:
    size: int
    target: int
    variety: Variety
    # Without those that must stay.
    repeats: Repeats
    # The duplicates, the variants, and those for which a crowded drill has no room.
    spare: frozenset[int]

    @cached_property
    def condition(self) -> Condition:
        if self.size < self.target:
            return Condition.UNDERFILLED
        if self._crowded and sum(len(drill.members) for drill in self._crowded) >= _CLUSTERED * self.size:
            return Condition.OVER_CLUSTERED
        if self._lacking:
            return Condition.LITTLE_VARIATION
        return Condition.UNEVEN if self.variety.shortages else Condition.HEALTHY

    @property
    def block(self) -> str | None:
        """Where variation is lacking: in the words, or in the structure (length and the place of the gap)."""
        return self._lacking if self.condition == Condition.LITTLE_VARIATION else None

    @cached_property
    def faults(self) -> dict[Fault, str]:
        """Each with its reason. Without any, there is nothing to write or to replace."""
        conflicts, lacking = len(self.repeats.conflicts), self.target - self.size
        reasons = {
            Fault.CONFLICT: f"Answer keys contradict each other in {counted(conflicts, 'place')}." * bool(conflicts),
            Fault.SHORT: f"It has {self.size:,} of {counted(self.target, 'exercise')}." * (lacking > 0),
            Fault.REPEATS: self._on_repeats(),
            Fault.PATTERNS: _on_drills(self._crowded),
            Fault.ALIKE: " ".join(self._on_sameness()) if self._sameness else "",
            Fault.FORMS: self._on_shortages(),
        }
        return {fault: reason for fault, reason in reasons.items() if reason}

    @cached_property
    def to_write(self) -> int:
        """What the target lacks without the spare exercises, or else enough to mend the section's fault."""
        lacking = self.target - (self.size - len(self.spare))
        mending = sum(shortage.lacking for shortage in self.variety.shortages)
        if self.condition in (Condition.OVER_CLUSTERED, Condition.LITTLE_VARIATION):
            # Once the rest meet the target, retiring mends it: a batch that came in is not asked for again.
            replacements = len(self.spare) if lacking > 0 else 0
            mending = max(mending, replacements if self.spare else self.size // 4)
        return max(lacking, min(mending, self.target))

    @property
    def evidence(self) -> list[str]:
        """The size, and then the weightiest first."""
        size = counted(self.size, "exercise") if self.size else "No exercises"
        said = [_on_drills(self.variety.drills), self._on_findings(), self._on_shortages(), *self._on_sameness()]
        return [f"{size}, against a target of {self.target:,}.", *filter(None, said)]

    @cached_property
    def _crowded(self) -> list[Drill]:
        return [drill for drill in self.variety.drills if not self.spare.isdisjoint(drill.members)]

    @property
    def _lacking(self) -> str | None:
        return "words" if self.spare and len(self.spare) >= _REPETITIVE * self.size else self._sameness

    @property
    def _sameness(self) -> str | None:
        variety = self.variety
        if variety.length and (variety.place or self._has_one_word):
            return "structure"
        return "words" if variety.place and self._has_one_word else None

    @property
    def _has_one_word(self) -> bool:
        return any(word.exercises >= _SAME_WORD * self.size for word in self.variety.words)

    def _on_repeats(self) -> str:
        duplicates = self.repeats.duplicates.keys()
        counts = {"duplicate": len(duplicates), "likely variant": len(self.repeats.variants.keys() - duplicates)}
        found = [counted(count, noun) for noun, count in counts.items() if count]
        return f"It has {listed(found)}." if found else ""

    def _on_findings(self) -> str:
        counts = self.repeats.counts
        found = [counted(counts[kind], kind.noun) for kind in FindingKind if counts[kind]]
        return f"Findings left: {listed(found)}." if found else ""

    def _on_shortages(self) -> str:
        missing = [quoted(each.form) for each in self.variety.shortages if not each.exercises]
        rare = [f"{quoted(each.form)} ({each.exercises})" for each in self.variety.shortages if each.exercises]
        said = ((missing, "never"), (rare, "seldom"))
        return " ".join(f"The answer is {often} {_some(forms, 'or')}." for forms, often in said if forms)

    def _on_sameness(self) -> Iterable[str]:
        if self._has_one_word:
            yield f"The word {quoted(self.variety.words[0].label)} is in {self.variety.words[0].exercises:,} exercises."
        if length := self.variety.length:
            yield f"{self._so_many(length.exercises)} are {length} long."
        if place := self.variety.place:
            yield f"{self._so_many(place.exercises)} have the gap {place.label}."

    def _so_many(self, count: int) -> str:
        return "All" if count == self.size else counted(count, "exercise")


def diagnose(size: int, target: int, variety: Variety, repeats: Repeats, fixed: Collection[int] = ()) -> Diagnosis:
    """`fixed` exercises are never spare. Nor are those in a conflict, where somebody has to choose."""
    fixed = {*fixed, *repeats.in_conflict} if repeats.conflicts else fixed
    repeats = repeats.without(fixed) if fixed else repeats
    found = repeats.duplicates.keys() | repeats.variants.keys()
    originals = {*repeats.duplicates.values(), *repeats.variants.values()}
    return Diagnosis(size, target, variety, repeats, frozenset(found | variety.spare(found, fixed, originals)))


def _on_drills(drills: Sequence[Drill]) -> str:
    held = sum(len(drill.members) for drill in drills)
    if len(drills) > 1:
        frames = [f"{quoted(drill.frame)} ({len(drill.members):,})" for drill in drills]
        return f"The patterns {_some(frames)} are in {held:,} exercises."
    return f"The pattern {quoted(drills[0].frame)} is in {held:,} exercises." if drills else ""


def _some(items: list[str], word: str = "and") -> str:
    return listed(items if len(items) <= _NAMED + 1 else [*items[:_NAMED], f"{len(items) - _NAMED:,} others"], word)
