"""The answers that a section asks for, each with its word class."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from corpus.content import Content, spoken
from corpus.plain_text import UNSPACED
from similarity.engine.language.grammar import pos_code
from similarity.engine.language.tags import Tags
from similarity.engine.planning.slots import answer_at, word_at

PHRASE, ENDING, NOTHING, AUXILIARY = "phrase", "ending", "nothing", "auxiliary"
_AUX = pos_code("AUX")
_SAME_CLASS = {"adjective or adverb": "adjective"}
_LONGEST_FORM = 30
_UNSPACED = re.compile(f"[{UNSPACED}]")


class Answer(NamedTuple):
    """`first` and `last` bound a gap's tokens in the tags. Both are -1 for the answer to a question."""

    row: int
    text: str
    word_class: str
    first: int = -1
    last: int = -1

    @property
    def is_in_gap(self) -> bool:
        return self.first >= 0


def answers_of(contents: Sequence[Content], tags: Tags) -> list[Answer]:
    """Those of gaps, the mended words of corrections, and short answers to questions. `tags` has the same rows."""
    answers = []
    offsets, gap_offsets, gaps = tags.offsets.tolist(), tags.gap_offsets.tolist(), tags.gaps.tolist()
    for row, content in enumerate(contents):
        if content.type == "gap" or content.definition.text_is_faulty:
            for start, stop, first, last in gaps[gap_offsets[row] : gap_offsets[row + 1]]:
                if start < stop or content.type == "gap":
                    answers.append(_in_gap(tags, row, start, stop, offsets[row] + first, offsets[row] + last))
        elif content.type == "question" and 0 < len(text := content.gaps[0].answer) <= _LONGEST_FORM:
            answers.append(Answer(row, spoken(text), ""))
    return answers


def _in_gap(tags: Tags, row: int, start: int, stop: int, first: int, last: int) -> Answer:
    text, word_class = answer_at(tags, tags.texts[row], start, stop, first, last)
    if not text:
        word_class = NOTHING
    elif _UNSPACED.search(text):
        # The tokenizer only guesses where these words end, and a verb is followed by its endings as further tokens.
        text, word_class = text.strip("-"), word_at(tags, tags.texts[row], first).kind
    elif text[0] == "-" or text[-1] == "-":
        word_class = ENDING
    elif " " in text and word_class != "comparative":
        # As in `more careful`.
        word_class = "comparative" if word_at(tags, tags.texts[row], first).kind == "comparative" else PHRASE
    elif word_class == "verb" and tags.pos.item(last - 1) == _AUX:
        word_class = AUXILIARY
    return Answer(row, text, _SAME_CLASS.get(word_class, word_class), first, last)
