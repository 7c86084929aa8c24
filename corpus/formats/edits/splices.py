"""Changing the words of a text inside its markup. Tags, media and untouched characters stay as they were written."""

import html
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Indel, Levenshtein

from corpus.content import GAP, JOINER, Content, Gap
from corpus.formats.markup import to_html
from corpus.plain_text import UNSPACED

Span = tuple[int, int]
# The text for a gap, from how it was written and what it was. A new gap has neither.
GapWriter = Callable[[str, Gap | None, Gap], str]

# While a text is compared, each gap is one character of a plane that Unicode leaves to private use.
_FIRST_GAP = 0x10F000
_TOKEN = re.compile(rf"[^\W{UNSPACED}]+|.", re.DOTALL)
_SPACE = re.compile(r"\s")
_CLOSERS = {"[": "]", "{": "}", "(": ")", "（": "）", "*": "*"}

TAGS = r"<!--.*?-->|<(?P<unseen>script|style|rt|rp)\b.*?</(?P=unseen)>|</?(?!br\b)[a-zA-Z][^<>]*>"
ENTITIES = r"<br\b[^<>]*>|&#?\w+;"


class Unfit(Exception):
    """The edit cannot be made in place."""


@dataclass(frozen=True)
class Syntax:
    """`kept` matches what a learner does not read, and `coded` what stands for a character."""

    kept: str = "(?!)"
    coded: str = "(?!)"
    decode: Callable[[str], str] = str
    encode: Callable[[str], str] = str


def decoded(markup: str) -> str:
    return " " if markup.startswith("<") else html.unescape(markup)


PLAIN = Syntax()
HTML = Syntax(TAGS, ENTITIES, decoded, to_html)


def text_of(raw: str, syntax: Syntax) -> str:
    return " ".join(_Characters(raw, syntax).seen.split())


def spliced(raw: str, old: str, new: str, syntax: Syntax = PLAIN) -> str:
    """`raw`, which reads as `old`, made to read as `new`."""
    return raw if old == new else _spliced(_Characters(raw, syntax), old, new, {})


def spliced_text(
    raw: str, was: Content, now: Content, syntax: Syntax, write_gap: GapWriter, spans: Sequence[Span] | None = None
) -> str:
    """As `spliced`, for a text with gaps. Without `spans`, the gaps are what stands between the known pieces."""
    old_gaps, new_gaps = (content.gaps if GAP in content.text else () for content in (was, now))
    spans = gap_spans(raw, was, syntax) if spans is None else spans
    if len(spans) != len(old_gaps):
        raise Unfit
    written, signs = {}, []
    for number, (gap, index) in enumerate(zip(new_gaps, paired_gaps(was, now), strict=True), len(spans)):
        signs.append(sign := chr(_FIRST_GAP + (number if index is None else index)))
        if index is None:
            written[sign] = write_gap("", None, gap)
        else:
            before = raw[slice(*spans[index])]
            written[sign] = before if gap == old_gaps[index] else write_gap(before, old_gaps[index], gap)
    old = _marked(was, [chr(_FIRST_GAP + index) for index in range(len(spans))])
    return _spliced(_Characters(raw, syntax, spans), old, _marked(now, signs), written)


def paired_gaps(was: Content, now: Content) -> list[int | None]:
    """For each new gap the old one that it is: by its answer, else by its place, unless it moved to another word."""
    old, new = (content.gaps if GAP in content.text else () for content in (was, now))
    pairs: list[int | None] = [None] * len(new)
    for block in Indel.opcodes([gap.answer for gap in old], [gap.answer for gap in new]):
        if block.tag == "equal":
            pairs[block.dest_start : block.dest_end] = range(block.src_start, block.src_end)
    for place, gap in enumerate(new):
        if pairs[place] is None:
            pairs[place] = next((i for i, each in enumerate(old) if i not in pairs and each.answer == gap.answer), None)
    left = [index for index in range(len(old)) if index not in pairs]
    open_places = [place for place, index in enumerate(pairs) if index is None]
    for place, index in zip(open_places, left, strict=True) if len(left) == len(open_places) else ():
        if not (_has_more(now, was, old[index].answer) and _has_more(was, now, new[place].answer)):
            pairs[place] = index
    return pairs


def _has_more(one: Content, other: Content, word: str) -> bool:
    return bool(word) and one.text.count(word) > other.text.count(word)


def gap_spans(raw: str, content: Content, syntax: Syntax) -> list[Span]:
    if GAP not in content.text:
        return []
    characters = _Characters(raw, syntax)
    seen = characters.seen.rstrip()
    first, *rest = (r"\s*".join(map(re.escape, piece.split())) for piece in content.pieces)
    if not (found := re.search(first, seen)):
        raise Unfit
    spans, position = [], found.end()
    for number, piece in enumerate(rest, 1):
        start = len(seen) - len(seen[position:].lstrip())
        after = seen.find(_CLOSERS.get(seen[start : start + 1], ""), start + 1)
        ending = r"\s*$" if number == len(rest) else "" if piece else r"\s"
        if after < 0 or not (found := re.compile(rf"\s*{piece}{ending}").search(seen, after)):
            raise Unfit
        spans.append((characters.spans[start][0], characters.spans[found.start() - 1][1]))
        position = found.end()
    return spans


class _Characters:
    """What a reader sees of a text, and where each of those characters is written."""

    def __init__(self, raw: str, syntax: Syntax, gaps: Sequence[Span] = ()) -> None:
        self.raw, self.syntax = raw, syntax
        self.spans: list[Span] = []
        unit = re.compile(f"(?P<kept>{syntax.kept})|(?P<coded>{syntax.coded})|.", re.DOTALL | re.IGNORECASE)
        seen, position = [], 0
        for number, (start, end) in enumerate([*gaps, (len(raw), len(raw))]):
            for found in unit.finditer(raw, position, start):
                text = "" if found["kept"] else syntax.decode(found[0]) if found["coded"] else found[0]
                seen.append(text)
                self.spans += [found.span()] * len(text)
            if number < len(gaps):
                seen.append(chr(_FIRST_GAP + number))
                self.spans.append((start, end))
            position = end
        self.seen = _SPACE.sub(" ", "".join(seen))

    def aligned(self, text: str) -> dict[int, Span]:
        """Where each character of `text` is written, if it is."""
        text = _SPACE.sub(" ", text)
        if (start := self.seen.rfind(text)) >= 0:
            return dict(enumerate(self.spans[start : start + len(text)]))
        return {
            block.src_start + step: self.spans[block.dest_start + step]
            for block in Indel.opcodes(text, self.seen)
            if block.tag == "equal"
            for step in range(block.src_end - block.src_start)
        }


def _marked(content: Content, signs: Sequence[str]) -> str:
    if not signs:
        return content.text.replace(JOINER, "")
    return "".join(piece + sign for piece, sign in zip(content.pieces, [*signs, ""], strict=True))


def _spliced(characters: _Characters, old: str, new: str, gaps: dict[str, str]) -> str:
    where, raw = characters.aligned(old), characters.raw
    tokens, new_tokens = list(_TOKEN.finditer(old)), _TOKEN.findall(new)
    encoded = [gaps[token] if token in gaps else characters.syntax.encode(token) for token in new_tokens]
    changes: list[tuple[int, int, str]] = []
    end = min((span[0] for span in where.values()), default=len(raw))
    for block in Levenshtein.opcodes([token[0] for token in tokens], new_tokens):
        if block.tag == "insert":
            # Beside a word in bold, what is added stays outside.
            following = where.get(tokens[block.src_start].start()) if block.src_start < len(tokens) else None
            after_word = block.src_start and not tokens[block.src_start - 1][0].isspace()
            at = following[0] if following and after_word else end
            changes.append((at, at, "".join(encoded[block.dest_start : block.dest_end])))
        for step, token in enumerate(tokens[block.src_start : block.src_end]):
            spans = list(dict.fromkeys(where[index] for index in range(*token.span()) if index in where))
            if block.tag != "equal" or token[0] in gaps:
                text = "" if block.tag == "delete" else encoded[block.dest_start + step]
                first, *others = spans or [(end, end)]
                changes += [(*first, text), *((*span, "") for span in others)]
            end = spans[-1][1] if spans else end
    parts, position = [], 0
    for start, stop, text in changes:
        parts += [raw[position:start], text]
        position = max(position, stop)
    return "".join(parts) + raw[position:]
