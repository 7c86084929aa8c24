"""Exercises written on one line. Nothing here needs Django."""

import re

from corpus.content import GAP, Content, Gap

_INLINE = re.compile(r"\[([^\]]*)\]")


def content(line, language="de", distractors=(), answer=None, **fields):
    """`[dem|den|der]` has the answer dem and two distractors. A question without a gap takes `answer`."""
    options = [inside.split("|") for inside in _INLINE.findall(line)] or [[answer]]
    gaps = tuple(Gap(right, distractors=(*wrong, *distractors)) for right, *wrong in options)
    return Content(_INLINE.sub(GAP, line), gaps, language, **fields)
