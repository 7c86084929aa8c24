"""Naming exercises and amounts in sentences and labels."""

from collections.abc import Iterable

from corpus.content import Content

_LONGEST_WORD = 12


def excerpt(content: Content, length: int = 60) -> str:
    """The exercise on one short line, cut around its first gap, between words where there are any."""
    content = content.plain
    line = " ".join(content.inline.split())
    if len(line) <= length:
        return line
    start = min(max(len(content.pieces[0]) - length // 2, 0), len(line) - length)
    end = start + length
    if start:
        start = line.find(" ", start - 1, start + _LONGEST_WORD) + 1 or start
    if end < len(line):
        end = max(line.rfind(" ", end - _LONGEST_WORD, end + 1), 0) or end
    return ("…" if start else "") + line[start:end] + ("…" if end < len(line) else "")


def quoted(content: Content) -> str:
    return f"“{excerpt(content)}”"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(words: Iterable[str], last: str = "and", most: int | None = None) -> str:
    """`a, b and c`, or with `most`, `a, b and 7 more`."""
    some = list(words)
    if most is not None and len(some) > most:
        some[most:] = [f"{len(some) - most:,} more"]
    return f" {last} ".join(filter(None, [", ".join(some[:-1]), *some[-1:]]))
