"""Saying what a format could not carry."""

from collections.abc import Callable, Collection, Mapping, Sequence

from corpus.content import Content
from corpus.formats.records import Record
from corpus.wording import counted


def losses(records: Sequence[Record], tests: Mapping[str, Callable[[Content], object]]) -> list[str]:
    """Each sentence whose test holds for some exercises, with their number in place of `{}`."""
    counts = {sentence: sum(bool(test(record.content)) for record in records) for sentence, test in tests.items()}
    return [sentence.format(counted(count, "exercise")) for sentence, count in counts.items() if count]


def lost_fields(records: Sequence[Record], carried: Collection[str]) -> list[str]:
    names = sorted({name for record in records for name in record.content.extra} - set(carried))
    return [f"These fields have no place in the format and were left out: {', '.join(names)}."] if names else []
