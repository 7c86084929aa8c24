"""Giving a GIFT file back. A question that is not edited keeps its very characters, and its comments go with it.

An address is the numbers of the question's first and last line.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from corpus.formats.decoding import unix_lines
from corpus.formats.edits.layout import Entry, Layout
from corpus.formats.edits.texts import Original, SavedText
from corpus.formats.gift.edits import can_hold, edited_block, new_block
from corpus.formats.moodle.categories import Categories, specialities_in
from corpus.formats.moodle.updater import remarks as remarks  # GIFT is imported into Moodle too.
from corpus.formats.records import Address

_CATEGORY = re.compile(r"\s*\$CATEGORY:\s*(.*?)\s*$")


def update(original: Original, layout: Layout) -> bytes:
    saved = SavedText(original)
    before, lines, newline = list(saved.lines()), list(saved.lines()), saved.newline
    categories = Categories(found[1] for found in map(_CATEGORY.match, lines) if found)
    renamed = layout.renamed
    for number, found in enumerate(map(_CATEGORY.match, before)):
        if found and (title := renamed.get(categories.title(found[1]))):
            lines[number] = found.string[: found.start(1)] + categories.path(title) + found.string[found.end(1) :]

    def blocks(entries: list[Entry]) -> list[str]:
        return [_block(entry, before, newline) for entry in entries if entry.was or can_hold(entry.now.content)]

    for address, entries in layout.places.items():
        start, end = _span(address, before)
        while not entries and end < len(before) and not before[end].strip() and not before[start - 1].strip():
            end += 1
        lines[start:end] = [newline.join(blocks(entries)), *[""] * (end - start - 1)]
    parts = ["".join(lines)]
    for title, own in groupby(layout.tail, lambda entry: entry.now.section):
        parts += [f"$CATEGORY: {categories.path(title)}{newline}"] * bool(title) + blocks(list(own))
    return saved.encoded([newline.join(parts)])


def specialities(original: Original, addresses: Iterable[Address]) -> Iterator[tuple[Address, str]]:
    """What the file's questions do that an exercise does not hold, and so is lost in any other format."""
    lines = list(SavedText(original).lines())
    for address in addresses:
        braces = "".join(lines[slice(*_span(address, lines))]).partition("{")[2].partition("####")[0]
        found = specialities_in(
            has_partial_credit="=" in braces and re.search(r"[=~]%(?!100%|0%)\d", braces),
            has_wildcard="~" not in braces and re.search(r"[^\\%]\*", braces.partition("}")[0]),
            has_tolerance=re.match(r"\s*#[^}]*\d(?::[0.,]*[1-9]|\.\.)", braces),
            has_feedback=re.search(r"~[^=~#}]*#\s*[^\s=~}]", braces),
        )
        yield from ((address, sentence) for sentence in found)


def _span(address: Address, lines: list[str]) -> tuple[int, int]:
    start, end = int(address[0]) - 1, int(address[1])
    categories = [number for number in range(start, end) if _CATEGORY.match(lines[number])]
    start = categories[-1] + 1 if categories else start
    above = start
    while above and lines[above - 1].lstrip().startswith("//"):
        above -= 1
    # Comments at the very top are about the file, unless they name or label the question.
    is_own = above or any(re.search(r"question:|\[(?:id|tag):", line) for line in lines[above:start])
    return above if is_own else start, end


def _block(entry: Entry, lines: list[str], newline: str) -> str:
    if entry.was is None:
        return (new_block(entry.now) + "\n").replace("\n", newline)
    raw = "".join(lines[slice(*_span(entry.was.address, lines))])
    if not entry.is_edited:
        return raw
    return (edited_block(unix_lines(raw).rstrip("\n"), entry) + "\n").replace("\n", newline)
