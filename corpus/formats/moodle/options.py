"""Editing the options between a gap's braces, in a cloze question or in GIFT. Weights and feedback stay."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from corpus.content import Gap
from corpus.formats.edits.options import edited_options
from corpus.formats.edits.splices import Syntax, Unfit, spliced, text_of


class Written(NamedTuple):
    """An option's sign or weight, its text, and its feedback with the # before it."""

    mark: str
    text: str
    feedback: str


def edited(options: Sequence[Written], was: Gap, now: Gap, syntax: Syntax, right: str, wrong: str) -> list[Written]:
    """`right` and `wrong` are the marks for an option that is new or has changed sides."""
    if bool(was.distractors) != bool(now.distractors) or was.all_required != now.all_required:
        raise Unfit
    texts = [text_of(option.text, syntax).replace("\\*", "*") for option in options]
    # A number is followed by its tolerance.
    texts = [text if text == was.answer else re.sub(r"(?<=\d):[\d.,]+$", "", text) for text in texts]
    changed = []
    for step in edited_options(texts, was, now):
        option = Written("", "", "") if step.place is None else options[step.place]
        mark = (right if step.is_right else wrong) if step.is_regraded else option.mark
        feedback = option.feedback
        if step.text == now.answer and was.explanation != now.explanation:
            feedback = now.explanation and "#" + syntax.encode(now.explanation)
        changed.append(Written(mark, spliced(option.text, step.old, step.text or "-", syntax), feedback))
    return changed
