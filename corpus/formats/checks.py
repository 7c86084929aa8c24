"""What must hold of every exercise, wherever it comes from."""

from typing import Any

import orjson

from corpus.content import Content
from corpus.formats import limits
from corpus.formats.errors import FormatError
from corpus.formats.limits import within


def check_content(content: Content) -> None:
    if not content.text:
        raise FormatError("The exercise has no text.")
    within(len(content.text), limits.MAX_TEXT_LENGTH, "characters in the text")
    within(len(content.gaps), limits.MAX_GAPS, "gaps")
    for gap in content.gaps:
        choices = (gap.answer, *gap.alternatives, *gap.distractors)
        within(len(choices), limits.MAX_OPTIONS, "options for one gap")
        within(max(map(len, choices)), limits.MAX_ANSWER_LENGTH, "characters in an answer or option")
    if content.extra:
        check_nesting(content.extra)


def check_storable(exercise: object) -> None:
    """One pass of the JSON encoder sees every string, however deep in the source's own fields."""
    try:
        encoded = orjson.dumps(exercise)
    except orjson.JSONEncodeError as error:
        raise FormatError(f"The exercise holds a value that cannot be stored ({error}).") from error
    within(len(encoded), limits.MAX_EXERCISE_BYTES, "bytes in the exercise")
    if b"\\u0000" in encoded and b"\\u0000" in encoded.replace(b"\\\\", b""):
        raise FormatError("The exercise holds a NUL character, which is not text.")


def check_nesting(value: Any, depth: int = 1) -> None:
    within(depth, limits.MAX_NESTING, "levels of nesting")
    for item in value.values() if isinstance(value, dict) else value:
        if isinstance(item, dict | list):
            check_nesting(item, depth + 1)
