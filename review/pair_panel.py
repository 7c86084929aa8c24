"""All that the pair dialog says about two exercises."""

from dataclasses import dataclass
from typing import Any

from corpus.errors import Refused
from corpus.models import Exercise, Member
from review import banks
from review.decisions import queue, verdicts
from review.models import Entry
from review.sides import sides
from similarity import live

PARTS = {"words": "Words", "answers": "Answers", "structure": "Shape", "syntax": "Grammar"}


@dataclass(frozen=True)
class Part:
    name: str
    contribution: float
    # The block's usual share of a perfect score. It is larger where another block is empty.
    most: float

    @property
    def fullness(self) -> float:
        return self.contribution / self.most if self.most else 0


def scoring(member: Member, a: Exercise, b: Exercise) -> dict[str, Any]:
    """The context of pairs/why.html."""
    try:
        comparison, explanation = live.explain_pair(member.corpus, a, b)
    except Refused as refusal:
        return {"unscored": str(refusal)}
    profile = member.corpus.profiles.only("weights", "pipelines").get(number=comparison.profile_number)
    blocks = comparison.blocks
    return {
        "comparison": comparison,
        "explanation": explanation,
        "parts": [Part(name, blocks[key], max(blocks[key], profile.weights[key])) for key, name in PARTS.items()],
        "other_language": a.current.language != b.current.language,
        "untagged": not profile.pipelines.get(a.current.language),
    }


def judging(member: Member, a: Exercise, b: Exercise) -> dict[str, Any]:
    """The context of pairs/verdicts.html."""
    given = verdicts.on_pair(member.corpus, a, b)
    own = next((verdict for verdict in given if verdict.voice == (member.user_id, "")), None)
    current = own if own and not own.is_stale else None
    hidden = member.is_blind and not current
    return {
        "a": a,
        "b": b,
        "letters": "AB" if a.pk < b.pk else "BA",
        "own": current,
        "own_direction": current
        and (current.direction if a.pk < b.pk else verdicts.reversed_direction(current.direction)),
        "verdicts": [verdict for verdict in given if verdict is own or not hidden],
        "labels": verdicts.MEANINGS,
    }


def finding(member: Member, a: Exercise, b: Exercise) -> dict[str, Any]:
    """By their texts, unless a verdict made them one. `entry` is where the queue has the two, if it does."""
    link = banks.relation(member.corpus, a, b)
    entries = (
        queue.entries(member.corpus, blind=member.is_blind).filter(members__exercise=a).filter(members__exercise=b)
    )
    waiting = entries.filter(state=Entry.State.WAITING).order_by("-by_verdict", "rank").first()
    # That a finding is decided would tell a blind reviewer what the verdict was.
    decided = entries.filter(state__in=(Entry.State.KEPT, Entry.State.JUDGED)) if link and not member.is_blind else None
    found = waiting if waiting and waiting.by_verdict else link
    return {"link": found, "entry": waiting or (decided.last() if decided is not None else None)}


def panel(member: Member, a: Exercise, b: Exercise) -> dict[str, Any]:
    return {"sides": sides(a, b)} | finding(member, a, b) | scoring(member, a, b) | judging(member, a, b)
