"""Naming exercises and amounts in sentences and labels."""

from corpus.content import Content


def excerpt(content: Content, length: int = 60) -> str:
    """The exercise on one short line, cut around its first gap."""
    line = " ".join(content.inline.split())
    if len(line) <= length:
        return line
    start = min(max(len(content.pieces[0]) - length // 2, 0), len(line) - length)
    end = start + length
    return ("…" if start else "") + line[start:end].strip() + ("…" if end < len(line) else "")


def quoted(content: Content) -> str:
    return f"“{excerpt(content)}”"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
