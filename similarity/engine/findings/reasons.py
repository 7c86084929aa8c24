"""Why exercises with the same words are a finding, as a teacher would say it."""

from collections.abc import Collection, Hashable, Sequence

from corpus.content import Content, spoken
from similarity.engine.findings.retirement import Obstacle, obstacle
from similarity.engine.findings.wording import Wording
from similarity.engine.findings.words import plain

_SHOWN = 20
_LONGEST_KEY = 60


def for_conflict(wordings: Sequence[Wording]) -> str:
    contents = [wording.content for wording in wordings[:_SHOWN]]
    places = [
        n for n, gaps in enumerate(zip(*(c.gaps for c in contents), strict=True)) if len({g.answer for g in gaps}) > 1
    ]
    keys = dict.fromkeys(", ".join(spoken(content.gaps[n].answer) or "nothing" for n in places) for content in contents)
    listed = " and ".join(f"“{key[:_LONGEST_KEY]}”" for key in list(keys)[:3])
    what = "sentence" if contents[0].type == "gap" else "statement" if contents[0].type == "truefalse" else "question"
    if any(content.is_chosen for content in contents) or contents[0].type != "gap":
        return f"The same {what} has different keys: {listed}. One of them is probably wrong."
    return f"The same {what} has different keys: {listed}. Either one is wrong, or both should be accepted."


def for_duplicates(wordings: Sequence[Wording]) -> str:
    first, others = wordings[0], wordings[1:_SHOWN]
    ways = dict.fromkeys(way for other in others for way in _differences(first, other))
    if not ways:
        return "The same exercise again, word for word."
    *most, last = ways
    return f"The same exercise again, apart from {', '.join(most) + ' and ' if most else ''}{last}."


def for_staying(staying: Sequence[Content], sections: Collection[Hashable], protected_columns: Collection[str]) -> str:
    """Why more than one of some duplicates stays by default."""
    found = (obstacle(staying[0], other, protected_columns) for other in staying[1:_SHOWN])
    why = Obstacle.SECTION if len(sections) > 1 else next(filter(None, found), Obstacle.HINT)
    return f" {'Both' if len(staying) == 2 else len(staying)} stay unless you choose, since {why.label}."


def for_same_sentence(wordings: Sequence[Wording], sections: Collection[Hashable] = (None,)) -> str:
    times = "twice" if len(wordings) == 2 else f"{len(wordings):,} times"
    where = "" if None in sections else " in this section" if len(sections) == 1 else f" in {len(sections):,} sections"
    if len({wording.content.type for wording in wordings}) > 1:
        how = "for different tasks"
    elif len({wording.prompt for wording in wordings}) > 1 and wordings[0].content.type == "gap":
        how = "with the gap in different places"
    else:
        how = "with different cues"
    return f"One sentence is used {times}{where}, {how}. One gives the other's answer away."


def _differences(a: Wording, b: Wording) -> list[str]:
    first, second = a.content, b.content
    wrong = [[{spoken(option) for option in gap.distractors} for gap in each.gaps] for each in (first, second)]
    right = [
        [{spoken(answer) for answer in (gap.answer, *gap.alternatives)} for gap in each.gaps]
        for each in (first, second)
    ]
    ways = {
        "punctuation or capitals": a.frame != b.frame and a.prompt,
        "markup, numbering or reading marks": a.frame == b.frame
        and (a.hints, a.lead_in) == (b.hints, b.lead_in)
        and plain(first.text) != plain(second.text),
        "the instruction": (a.lead_in, plain(first.instruction)) != (b.lead_in, plain(second.instruction)),
        "a hint": a.hints != b.hints,
        "the passage or picture": (plain(first.context), first.media) != (plain(second.context), second.media),
        "being chosen or typed": first.is_chosen != second.is_chosen,
        "the wrong options": first.is_chosen == second.is_chosen and wrong[0] != wrong[1],
        "how the answer is written": right[0] != right[1],
    }
    return [way for way, holds in ways.items() if holds]
