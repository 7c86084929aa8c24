"""What a report says, worked out from findings alone. Nothing here needs a database."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import numpy as np

from corpus.content import Content
from corpus.wording import counted
from review.reports.results import Exercise, Finding, counted_findings, tallies
from review.tiers import TIER_OF, TIERS, Tally, Tier
from similarity.engine.findings import FindingKind

_EXAMPLES = 8
_MOST_EXAMPLES_OF_A_KIND = 4
_SHORT_EXAMPLE = 300
# As if each section had so many more sound exercises, or two copies by themselves would be the worst section of all.
_DAMPING = 25


@dataclass(frozen=True)
class ToRewrite:
    exercise: Exercise
    comment: str
    assignee: str = ""
    twin: Content | None = None


@dataclass(frozen=True)
class Fixes:
    """What people have done since the import. Each example is a text before, and the one that stands for it now."""

    retired: int = 0
    rewritten: int = 0
    added: int = 0
    kept: int = 0
    retirements: Sequence[tuple[Content, Content]] = ()
    rewritings: Sequence[tuple[Content, Content]] = ()

    def __bool__(self) -> bool:
        return any((self.retired, self.rewritten, self.added, self.kept))


@dataclass(frozen=True)
class Example:
    finding: Finding
    left: Exercise
    right: Exercise

    @property
    def others(self) -> int:
        return len(self.finding.exercises) - 2


@dataclass(frozen=True)
class Group:
    """The findings of one kind."""

    kind: FindingKind
    findings: Sequence[Finding]
    most_examples: int

    @property
    def title(self) -> str:
        return counted_findings(self.kind, len(self.findings))

    @property
    def advice(self) -> str:
        """Empty where it differs from one finding to the next."""
        found = {each.advice for each in self.findings}
        return found.pop() if len(found) == 1 else ""

    @cached_property
    def examples(self) -> list[Example]:
        """Short ones, and for different reasons where there are any."""
        uses: Counter[str] = Counter()

        def rank(finding: Finding) -> tuple[bool, int, bool]:
            uses[finding.reason] += 1
            is_long = any(len(each.content.text) > _SHORT_EXAMPLE for each in finding.exercises[:2])
            return is_long, uses[finding.reason], not finding.retire

        return [example_of(finding) for finding in sorted(self.findings, key=rank)[: self.most_examples]]


@dataclass(frozen=True)
class SectionRepeats:
    title: str
    size: int
    # Its members of each finding that has two or more here.
    inside: list[tuple[Finding, list[Exercise]]] = field(default_factory=list)
    # Those in a finding that reaches beyond it.
    outward: set[Exercise] = field(default_factory=set)
    # As on the overview: the findings of each tier that have a member in it.
    findings: dict[Tier, int] = field(default_factory=lambda: dict.fromkeys(TIERS.values(), 0))

    @cached_property
    def repeats(self) -> int:
        """How many repeat another of the section."""
        return len({each for _, members in self.inside for each in members[1:]})

    @property
    def example(self) -> list[Exercise]:
        return self.inside[0][1][:2]

    @property
    def rank(self) -> tuple[float, float]:
        size = self.size + _DAMPING
        return self.repeats / size, len(self.outward) / size


@dataclass(frozen=True)
class Report:
    title: str
    findings: Sequence[Finding]
    tallies: Sequence[Tally]
    # By section, in the order of the course. A large corpus is never read whole, so exercises come only on demand.
    sizes: Mapping[str, int]
    exercises_in: Callable[[str], Sequence[Exercise]]
    # Such as `A section of German A2`.
    about: str = ""
    # What the reader has to know to take the figures rightly, such as rows that were not read.
    caveats: Sequence[str] = ()
    # Whether there are findings besides these, which a baseline lists or people have decided.
    leaves_some_out: bool = False
    fixes: Fixes | None = None
    to_rewrite: Sequence[ToRewrite] = ()
    # The analysis's scores among some exercises of one section, if it has them.
    scores: Callable[[Sequence[Exercise]], np.ndarray | None] = lambda exercises: None

    @classmethod
    def of(cls, title: str, exercises: Sequence[Exercise], findings: Sequence[Finding], **more: Any) -> Self:
        sections = defaultdict(list)
        for exercise in exercises:
            sections[exercise.section].append(exercise)
        sizes = {name: len(own) for name, own in sections.items()}
        return cls(title, findings, tallies(findings), sizes, sections.__getitem__, **more)

    @cached_property
    def size(self) -> int:
        return sum(self.sizes.values())

    @cached_property
    def groups(self) -> list[Group]:
        findings, present = self.findings, len({each.kind for each in self.findings})
        share = min(_MOST_EXAMPLES_OF_A_KIND, _EXAMPLES // max(present, 1))
        return [Group(kind, [each for each in findings if each.kind is kind], share) for kind in FindingKind]

    @cached_property
    def repeats(self) -> dict[Exercise, FindingKind]:
        """Each with its most pressing kind. The first of a finding is no repeat, except in a conflict."""
        found: dict[Exercise, FindingKind] = {}
        for finding in (each for group in self.groups for each in group.findings):
            own = [each for each in finding.exercises if not each.in_bank]
            is_first_sound = finding.kind is not FindingKind.CONFLICT and len(own) == len(finding.exercises)
            for exercise in own[is_first_sound:]:
                found.setdefault(exercise, finding.kind)
        return found

    @property
    def headline(self) -> str:
        count, left = sum(each.waiting for each in self.tallies), self.leaves_some_out
        found = counted(count, "finding") if count else "No findings" if left else "No repeats"
        return f"{found}{' left' * left} in {counted(self.size, 'exercise')}."

    @property
    def what_to_do(self) -> Iterator[tuple[FindingKind, str, str]]:
        """The most pressing first: a step, and the reason for it."""
        (conflicts, duplicates, variants, reuses), to_fix = self.groups, self.tallies[0]
        if conflicts.findings:
            yield conflicts.kind, f"Mend {conflicts.title}.", "A learner can be marked wrong for a right answer."
        if count := to_fix.sure_duplicates:
            going = counted(len({each for finding in duplicates.findings for each in finding.retire}), "exercise")
            yield duplicates.kind, f"Clear {counted(count, 'duplicate')}.", f"{going} can go without loss."
        if count := to_fix.maybe_meant:
            reason = "A copy in another section or kind of task may be on purpose, as revision."
            yield duplicates.kind, f"Check {counted(count, 'duplicate')}.", reason
        if variants.findings:
            yield variants.kind, f"Read {variants.title}.", "A learner would say “I have just done this one”."
        if reuses.findings:
            yield reuses.kind, f"Spread out {reuses.title}.", "Learners should not meet them in a row."

    @cached_property
    def sections(self) -> list[SectionRepeats]:
        """Those that have findings, the most repetitive first."""
        sections = {title: SectionRepeats(title, size) for title, size in self.sizes.items()}
        for finding in self.findings:
            parts = defaultdict(list)
            for exercise in finding.exercises:
                if not exercise.in_bank:
                    parts[exercise.section].append(exercise)
            for title, part in parts.items():
                sections[title].findings[TIER_OF[finding.kind]] += 1
                if len(part) > 1:
                    sections[title].inside.append((finding, part))
                if len(part) < len(finding.exercises):
                    sections[title].outward.update(part)
        return sorted((each for each in sections.values() if any(each.rank)), key=lambda each: each.rank, reverse=True)


def example_of(finding: Finding) -> Example:
    """Its first, beside the member that best shows what the finding is about."""
    first, *others = finding.exercises
    going = set(finding.retire)

    def merit(other: Exercise) -> tuple[bool, ...]:
        return other.in_bank != first.in_bank, other in going, other.text != first.text

    return Example(finding, first, max(others, key=merit))
