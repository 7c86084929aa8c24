"""What a family has in common, in one line: 7 exercises drill “mit dem” + noun.

The summary starts from the answer, or failing that its word class, that most members have. It adds the word or the word
class on either side wherever all of those agree. So the count that it gives is always true.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from similarity.engine.language.scored_text import Asks
from similarity.engine.language.tags import Tags
from similarity.engine.planning.slots import Slot, Word, frame_of, quoted, slots_of

_MOST = 2 / 3
_LISTED = 3
_EXCERPT = 60


def summarise(tags: Tags, rows: Sequence[int] | np.ndarray) -> str:
    """Plain text that quotes the exercises, for a family of two or more."""
    members = np.asarray(rows).tolist()
    size, text = len(members), tags.texts[members[0]]
    if all(tags.texts[row] == text for row in members):
        return f"{size} exercises have the same text: “{_excerpt(text)}”"
    if (tags.asks[members] >= Asks.FACT).any():
        return _shared_topic(tags, members)
    slots = slots_of(tags, members)
    if len(slots) >= 2 * size:
        return _shared_answers(slots, size)
    answers = Counter(slot.answer.text for slot in slots)
    answer = min(answers, key=lambda one: (-answers[one], one))
    kind = max(sorted(kinds := Counter(slot.answer.kind for slot in slots)), key=kinds.__getitem__)
    for middle, matches in (
        (Word(answer, ""), [slot for slot in slots if slot.answer.text == answer]),
        (Word("", kind), [slot for slot in slots if kind and slot.answer.kind == kind]),
    ):
        if (count := len({slot.row for slot in matches})) >= max(_MOST * size, 2):
            examples = f" ({_listed(matches)})" if middle.kind else ""
            share = str(size) if count == size else f"{count} of {size}"
            return f"{share} exercises drill {frame_of(middle, matches)}{examples}"
    return f"{size} exercises are worded alike, with the answers {_listed(slots)}"


def _shared_topic(tags: Tags, members: list[int]) -> str:
    """Questions drill no form, so what they share is their nouns and names."""
    nouns = [[token.text for token in tags.tokens(row) if token.pos in ("NOUN", "PROPN")] for row in members]
    in_all = set.intersection(*({noun.lower() for noun in own} for own in nouns))
    shared = list({noun.lower(): noun for noun in nouns[0] if noun.lower() in in_all}.values())
    topic = ", ".join(map(quoted, shared[:_LISTED]))
    return f"{len(members)} exercises " + (f"are about {topic}" if topic else "are worded alike")


def _shared_answers(slots: list[Slot], size: int) -> str:
    holders = Counter(answer for _, answer in {(slot.row, slot.answer.text) for slot in slots})
    if shared := [slot for slot in slots if holders[slot.answer.text] == size]:
        return f"{size} exercises with several gaps all ask for {_listed(shared)}"
    return f"{size} exercises with several gaps are worded alike"


def _listed(slots: list[Slot]) -> str:
    counts = Counter(slot.answer.text for slot in slots)
    answers = sorted(counts, key=lambda answer: (-counts[answer], answer))
    return ", ".join(map(quoted, answers[:_LISTED])) + (", …" if len(answers) > _LISTED else "")


def _excerpt(text: str) -> str:
    return text if len(text) <= _EXCERPT else text[: _EXCERPT - 1].rstrip() + "…"
