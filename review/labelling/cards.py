"""What a reviewer is told of a dealt pair, before their verdict and after it."""

from dataclasses import dataclass, field
from typing import Any

from corpus.models import Member
from review import pair_panel
from review.decisions import opinions, scores
from review.decisions.verdicts import standing
from review.labelling import stale
from review.labelling.assignments import Mode
from review.models import Assignment, Verdict
from review.sides import Side, sides
from similarity import live

# By the key that gives each.
REASONS = {
    "q": "Only content words differ",
    "w": "Only a name or spelling differs",
    "e": "Asks for another form",
    "t": "Another trigger or construction",
    "y": "Deliberate contrast",
}


@dataclass
class Card:
    turn: Assignment
    comparison: live.Comparison | None = None
    verdicts: list[Verdict] = field(default_factory=list)
    # The stale verdict that one key confirms.
    earlier: Verdict | None = None

    @property
    def sides(self) -> tuple[Side, Side]:
        return sides(self.turn.a, self.turn.b)

    @property
    def changes(self) -> list[stale.Change]:
        return stale.changes(self.earlier) if self.earlier else []


def cards(member: Member, mode: str, turns: list[Assignment]) -> list[Card]:
    """In a blind corpus a card to label has the two exercises and nothing else, whatever its reviewer's role."""
    dealt = {(turn.a_id, turn.b_id): Card(turn) for turn in turns}
    if mode == Mode.STALE:
        ids = [pk for key, pk in stale.to_confirm(member).items() if key in dealt]
        for verdict in standing(member.corpus).filter(pk__in=ids):
            dealt[verdict.a_id, verdict.b_id].earlier = verdict
    if mode == Mode.SETTLING or not member.corpus.blind:
        for key, verdicts in opinions.on_pairs(member, dealt).items():
            dealt[key].verdicts = verdicts
    if not member.corpus.blind:
        comparisons = scores.comparisons(member.corpus, [(card.turn.a, card.turn.b) for card in dealt.values()])
        for card, comparison in zip(dealt.values(), comparisons, strict=True):
            card.comparison = comparison
    return list(dealt.values())


def revealed(member: Member, turn: Assignment) -> dict[str, Any]:
    """The score, its reasons and everybody's verdicts."""
    return pair_panel.scoring(member, turn.a, turn.b) | pair_panel.judging(member, turn.a, turn.b)
