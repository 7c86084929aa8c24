"""Findings with their exercises' texts and places: what `scan` answers with, and what a report is made from."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from corpus.content import Content
from corpus.wording import counted
from review.tiers import Tally, tallies_of
from similarity.engine.findings import Bank, FindingKind

ALWAYS_FAILING = frozenset({FindingKind.CONFLICT, FindingKind.DUPLICATE})
_ADVICE = {
    FindingKind.CONFLICT: "Decide which answer is right. If both are, accept both in one exercise.",
    FindingKind.VARIANT: "Rewrite one of them, unless the repeat is meant.",
    FindingKind.REUSE: "Keep them far apart, or rewrite one.",
}


@dataclass(frozen=True, slots=True, eq=False)
class Exercise:
    """`place` is its row, line or question within `file`."""

    id: str
    section: str
    content: Content
    file: str = ""
    place: str = ""
    # It is not itself being checked: it belongs to the bank that the others are held against.
    in_bank: bool = False
    # Its row's own, if it has one. `id` is never empty, and no two files share one.
    own_id: str = ""

    @property
    def text(self) -> str:
        """With each answer in square brackets."""
        return self.content.inline

    @property
    def where(self) -> str:
        return ", ".join(filter(None, (self.file, self.place))) or self.id


@dataclass(frozen=True, slots=True)
class Finding:
    """Each of `exercises` stands in this relation to the first. `retire` are those that can go without loss."""

    kind: FindingKind
    exercises: tuple[Exercise, ...]
    retire: tuple[Exercise, ...]
    reason: str
    # Of the texts alone, so it outlasts new ids and moved rows.
    fingerprint: str

    @property
    def may_be_meant(self) -> bool:
        return self.kind is FindingKind.DUPLICATE and not self.retire

    @property
    def advice(self) -> str:
        if self.kind is not FindingKind.DUPLICATE:
            return _ADVICE[self.kind]
        going, others = len(self.retire), len(self.exercises) - 1
        if self.exercises[0].in_bank:
            return "It exists already. Remove it here, unless the repeat is meant."
        if going == others:
            return f"Keep the first, and remove the other{f' {going:,}' * (going > 1)}."
        if going:
            return f"Remove the {f'{going:,}' if going > 1 else 'one'} marked, and decide whether the rest are meant."
        return f"Keep {'both' if others == 1 else 'them all'} if the repeat is meant. Otherwise one is enough."


@dataclass(frozen=True)
class Result:
    """The most pressing findings come first. `known` are those that a baseline lists: they are not in `findings`."""

    exercises: Sequence[Exercise] = field(repr=False)
    findings: Sequence[Finding]
    known: Sequence[Finding] = field(default=(), repr=False)
    failing: Collection[FindingKind] = field(default=ALWAYS_FAILING, repr=False)

    @property
    def failures(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.kind in self.failing]

    @property
    def passed(self) -> bool:
        return not self.failures

    @property
    def counts(self) -> dict[FindingKind, int]:
        found = Counter(finding.kind for finding in self.findings)
        return {kind: found[kind] for kind in FindingKind}

    @property
    def retire(self) -> list[Exercise]:
        return list(dict.fromkeys(each for finding in self.findings for each in finding.retire))


def tallies(findings: Sequence[Finding]) -> list[Tally]:
    return tallies_of(Counter(each.kind.value for each in findings), sum(each.may_be_meant for each in findings))


def counted_findings(kind: FindingKind, count: int) -> str:
    return counted(count, kind.noun)


def find(exercises: Sequence[Exercise], protected_columns: Collection[str] = ()) -> list[Finding]:
    """Where some are `in_bank`, which come first, only what the others share with them."""
    bank = Bank([each.content for each in exercises], [each.section for each in exercises])
    findings = (
        Finding(
            found.kind,
            tuple(exercises[place] for place in found.members),
            tuple(exercises[place] for place in found.retire),
            found.reason,
            found.fingerprint,
        )
        for found in bank.findings(protected_columns, between=sum(each.in_bank for each in exercises))
    )
    return sorted(findings, key=lambda each: (each.kind.rank, each.may_be_meant))
