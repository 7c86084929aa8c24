"""What each draft would be found with: in the corpus, among its retired exercises and among the earlier drafts."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

from corpus.content import Content
from corpus.models import Corpus, Exercise
from review import banks
from similarity.engine.findings import Bank, FindingKind

FAILING = (FindingKind.CONFLICT, FindingKind.DUPLICATE)


@dataclass(frozen=True)
class Judgement:
    """A draft's most pressing finding. It is with an exercise or with an earlier draft; fresh practice has none."""

    finding: FindingKind | None = None
    reason: str = ""
    exercise_id: int | None = None
    # The other draft's place among those that were judged.
    rival: int | None = None

    @property
    def passed(self) -> bool:
        return self.finding not in FAILING

    @property
    def ticked(self) -> bool:
        return self.passed and self.finding != FindingKind.VARIANT


def judge(corpus: Corpus, drafts: Sequence[Content], sections: Sequence[Hashable]) -> list[Judgement]:
    """A draft that fails is no rival to later ones. Of two equal findings, the one with the corpus is named."""
    retired, batch = banks.held(corpus, Exercise.State.RETIRED), banks.PartialBank(Bank(drafts, sections))
    judgements: list[Judgement] = []

    def is_rival(place: int) -> bool:
        return place < len(judgements) and judgements[place].passed

    for draft, section, own in zip(drafts, sections, against_corpus(corpus, drafts, sections), strict=True):
        found = [own]
        if own.passed:
            copies = (each for each in retired.matches(draft, section) if each.kind == FindingKind.DUPLICATE)
            found += [Judgement(each.kind, each.reason, each.exercise_id) for each in copies]
            found += [
                Judgement(link.kind, link.reason, rival=link.a) for link in batch.matches(draft, section, is_rival)
            ]
        judgements.append(min(found, key=lambda each: rank_of(each.finding)))
    return judgements


def against_corpus(corpus: Corpus, drafts: Sequence[Content], sections: Sequence[Hashable]) -> Iterator[Judgement]:
    bank = banks.held(corpus)
    for draft, section in zip(drafts, sections, strict=True):
        related = bank.matches(draft, section)
        # A copy of one side of a conflict that the corpus already has is a copy first of all.
        first = min(related, key=lambda each: each.kind != FindingKind.DUPLICATE, default=None)
        yield Judgement(first.kind, first.reason, first.exercise_id) if first else Judgement()


def rank_of(finding: str | None) -> int:
    """The lower, the more pressing."""
    return FindingKind(finding).rank if finding else len(FindingKind)
