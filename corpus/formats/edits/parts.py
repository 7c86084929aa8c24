"""The parts of an exercise that an edit can change, by the names that people know them by."""

from collections.abc import Iterable

import orjson

from corpus.content import Content


def parts_of(content: Content) -> dict[str, str]:
    """Each as a line for people to read."""
    gaps = content.gaps
    return {
        "text": content.text,
        "answers": _each((" + " if gap.all_required else " / ").join((gap.answer, *gap.alternatives)) for gap in gaps),
        "distractors": _each(" · ".join(gap.distractors) for gap in gaps),
        "words to order": " · ".join(content.tokens),
        "pairs": "; ".join(map(" = ".join, content.pairs)),
        "type": content.type,
        "explanations": _each(gap.explanation for gap in gaps),
        "hints": _each((content.hint, *(gap.hint for gap in gaps))),
        "language": content.language,
        "instruction": content.instruction,
        "context": content.context,
        "media": ", ".join(content.media),
        "other fields": orjson.dumps(content.extra, option=orjson.OPT_SORT_KEYS).decode() if content.extra else "",
    }


def differing_parts(one: Content, other: Content) -> list[str]:
    theirs = parts_of(other)
    return [name for name, value in parts_of(one).items() if value != theirs[name]]


def _each(lines: Iterable[str]) -> str:
    return " | ".join(filter(None, lines))
