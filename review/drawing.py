"""An exercise of any type as HTML, the way a learner meets it. It needs no database, so reports use it too."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby
from typing import TypeVar

from django.utils.safestring import SafeString

from corpus.content import GAP, JOINER, Content, Gap, normalise, spoken
from corpus.exercise_types import Sentence
from corpus.inline_markup import EMPHASES, Is, Part, parts_of
from corpus.plain_text import without_markup
from similarity.engine.pairs.alignment import align

_LONG_TEXT = 220
_LONG_OPTIONS = 70
_SHORT_CONTEXT = 300
# With less of their wording in common, marking what differs would mark nearly all, so what they share is marked.
_ALIKE = 0.4
_GAP = "gap"
_TAGS = {name: (f"<{name}>", f"</{name}>") for name in (*EMPHASES, "sub", "sup", "ruby", "code")}
_TAGS |= {"mark": _TAGS["u"], _GAP: ('<mark class="gap">', "</mark>")}

T = TypeVar("T")
_Line = list[Part]


def one_line(content: Content, against: Content | None = None) -> SafeString:
    """For lists: the text with its answers standing in their gaps or after it, or with its pairs."""
    lines = _lines(content)
    text, *rest = _compared(lines, _lines(against), _is_set_alike(content, against)) if against else map(_html, lines)
    if content.pairs:
        text = f'<span class="muted">{text}</span>'
        after = " · ".join(f"<bdi>{left}</bdi> ↔ <bdi>{right}</bdi>" for left, right in _twos(rest))
    else:
        after = " + ".join(f"<bdi>{line}</bdi>" for line in rest)
    words = f"<bdi>{text}</bdi> {after}" if after else text
    return SafeString(f'<span class="text" {_attributes(content, lines[0])}>{words}</span>')


def whole(content: Content, against: Content | None = None, explained: bool = False) -> SafeString:
    """With its type, instruction, context, options and hints. What differs from `against` is marked."""
    other = against or content
    lines = _lines(content)
    text, *rest = _compared(lines, _lines(other), _is_set_alike(content, other))
    size = " long" * (len(content.text) > _LONG_TEXT)
    blocks = [
        _heading(content, other),
        _context(content, other),
        f'<p class="text wording{size}" {_attributes(content, lines[0])}>{text}</p>',
        _tokens(content, lines[-1]),
        _pairs(content, rest, lines[0]) if content.pairs else _answers(content, other, rest, lines),
        *_gap_options(content, other, lines[0]),
        _note("Hint", _field(content.hint, other.hint)),
        _note("Media", _flagged(escape(", ".join(content.plain.media)), content.plain.media != other.plain.media)),
        *(_explanation(content, gap) for gap in content.gaps if explained),
    ]
    return SafeString(f'<div class="exercise" dir="{direction(_seen(lines[0]))}">{"".join(blocks)}</div>')


def direction(text: str) -> str:
    """By most of its letters. A browser goes by the first, which in Arabic may be that of a Latin name."""
    if text.isascii():
        return "ltr"
    classes = [unicodedata.bidirectional(sign) for sign in text[:_LONG_TEXT]]
    return "rtl" if classes.count("R") + classes.count("AL") > classes.count("L") else "ltr"


def _lines(content: Content) -> list[_Line]:
    """The wording that is compared: the text with its gaps filled, then the sides of its pairs or its right answers."""
    gaps = iter(content.gaps)
    text: _Line = []
    for kind, value in parts_of(content.text):
        first, *pieces = value.split(GAP) if kind in (Is.TEXT, Is.READING) and GAP in content.text else [value]
        text.append(Part(kind, first.replace(JOINER, "")))
        for piece, gap in zip(pieces, gaps, strict=False):
            text += [*_in_gap(gap.answer), Part(kind, piece.replace(JOINER, ""))]
    if content.pairs:
        return [text, *(parts_of(side) for pair in content.pairs for side in pair)]
    # What is left has no place in the text, and follows it.
    answers = [answer for gap in gaps for answer in (gap.answer, *(gap.alternatives if gap.all_required else ()))]
    return [text, *(_in_gap(answer) for answer in answers if answer or content.definition.needs_answer)]


def _in_gap(answer: str) -> _Line:
    return [Part(Is.OPENING, _GAP), *parts_of(answer or "∅"), Part(Is.CLOSING, _GAP)]


def _seen(line: _Line) -> str:
    return "".join(value for kind, value in line if kind == Is.TEXT)


def _is_set_alike(content: Content, other: Content) -> bool:
    """Where one has its sentence in the text and the other in the answer, the rest differs as a matter of course."""
    return (content.definition.sentence is Sentence.ANSWER) == (other.definition.sentence is Sentence.ANSWER)


def _compared(lines: Sequence[_Line], others: Sequence[_Line], is_set_alike: bool = True) -> list[str]:
    """Each line's HTML, with the words marked that the other lines lack, or else those that they have."""
    own, other = ("\n".join(map(_seen, each)) for each in (lines, others))
    if own == other:
        return list(map(_html, lines))
    found = align(own, other)
    is_alike = is_set_alike and sum(map(len, found.shared)) >= _ALIKE * max(len(own), len(other))
    marks = [""] * len(own)
    for stretch in found.different if is_alike else found.shared:
        marks[stretch.start : stretch.stop] = ["differs" if is_alike else "shared"] * len(stretch)
    drawn, start = [], 0
    for line in lines:
        end = start + len(_seen(line))
        drawn.append(_html(line, marks[start:end]))
        start = end + 1
    return drawn


def _html(line: _Line, marks: Sequence[str] = ()) -> str:
    """`marks` has a class, or none, for each character that is seen. Only the tags of _TAGS are written, all bare."""
    written: list[str] = []
    start = 0
    for kind, value in line:
        if kind == Is.TEXT:
            written += _marked(value, marks[start : start + len(value)]) if marks else [escape(value)]
            start += len(value)
        elif kind == Is.READING:
            written.append(f"<rt>{escape(value)}</rt>")
        elif kind != Is.PICTURE and value in _TAGS:
            written.append(_TAGS[value][kind == Is.CLOSING])
    return "".join(written)


def _marked(text: str, marks: Sequence[str]) -> Iterator[str]:
    for mark, signs in groupby(zip(marks, text, strict=True), lambda each: each[0]):
        words = escape("".join(sign for _, sign in signs))
        yield f'<span class="{mark}">{words}</span>' if mark else words


def _attributes(content: Content, line: _Line) -> str:
    return f'dir="{direction(_seen(line))}" lang="{escape(content.language)}"'


def _flagged(html: str, differs: bool) -> str:
    return f'<span class="differs">{html}</span>' if differs and html else html


def _field(text: str, other: str) -> str:
    """A short field, which is marked as a whole."""
    return _flagged(_html(parts_of(text)), _key(text) != _key(other))


def _key(text: str) -> str:
    return normalise(without_markup(text))


def _task(content: Content) -> str:
    """Typed and chosen are different kinds of task."""
    kind = content.definition
    if not (kind.has_gaps or kind.has_options):
        return kind.label
    how = (
        "tick all"
        if any(gap.all_required for gap in content.gaps)
        else "with options"
        if content.is_chosen
        else "typed"
    )
    return f"{kind.label}, {how}"


def _heading(content: Content, other: Content) -> str:
    task = f'<span class="tag{" warn" * (_task(content) != _task(other))}">{_task(content)}</span>'
    instruction = _html(parts_of(content.instruction))
    return f'<div class="task">{task} <small><bdi>{instruction}</bdi></small></div>'


def _context(content: Content, other: Content) -> str:
    """A long one is folded away, unless it is what tells the two apart."""
    if not content.context:
        return ""
    line, differs = parts_of(content.context), _key(content.context) != _key(other.context)
    words = _compared([line], [parts_of(other.context)])[0]
    passage = f'<blockquote class="text context" {_attributes(content, line)}>{words}</blockquote>'
    if len(content.context) <= _SHORT_CONTEXT:
        return passage
    title = _flagged("Another passage", True) if differs else "Passage" if other is content else "The same passage"
    return f"<details{' open' * differs}><summary>{title}</summary>{passage}</details>"


def _list(kind: str, items: Iterable[str], attributes: str) -> str:
    return f'<ul class="text {kind}" {attributes}>{"".join(f"<li>{item}</li>" for item in items)}</ul>'


def _tokens(content: Content, sentence: _Line) -> str:
    tiles = [f"<bdi>{_html(parts_of(token))}</bdi>" for token in content.tokens]
    return _list("tokens", tiles, _attributes(content, sentence)) if tiles else ""


def _twos(sides: Sequence[T]) -> Iterator[tuple[T, T]]:
    return zip(sides[::2], sides[1::2], strict=True)


def _pairs(content: Content, sides: Sequence[str], text: _Line) -> str:
    rows = "".join(f"<dt><bdi>{left}</bdi></dt><dd><bdi>{right}</bdi></dd>" for left, right in _twos(sides))
    return f'<dl class="text pairs" {_attributes(content, text)}>{rows}</dl>'


def _answers(content: Content, other: Content, right: Sequence[str], lines: Sequence[_Line]) -> str:
    """What follows the text: the right answers, and what else is accepted or offered."""
    if not right:
        return ""
    gap, kind = content.gaps[-1], content.definition
    items = [f"<bdi>{answer}</bdi>" for answer in right] + ([] if gap.all_required else _alternatives(gap))
    chosen = gap.answer.lower()
    unchosen = [each for each in kind.fixed_answers if each != chosen and chosen in kind.fixed_answers]
    items += _distractors(gap.distractors, other) if gap.distractors else _distractors(unchosen, None)
    is_long = len("".join((gap.answer, *gap.alternatives, *gap.distractors))) > _LONG_OPTIONS
    label = "" if kind.has_options or kind.fixed_answers else f"<small><bdi>{kind.answer_label}</bdi></small> "
    items[0] = label + items[0]
    # Figures have no direction, and follow the question's.
    leading = lines[1] if any(map(str.isalpha, gap.answer)) and not kind.fixed_answers else lines[0]
    return _list("options" + " stacked" * is_long, items + _cue(gap, other), _attributes(content, leading))


def _gap_options(content: Content, other: Content, text: _Line) -> Iterator[str]:
    """A row for each gap that has more than its answer, and one for the options that all gaps share."""
    if not content.definition.has_gaps:
        return
    gaps, attributes = content.gaps, _attributes(content, text)
    shared = _word_bank(gaps)
    if shared:
        together = content.combined_separator.join(gap.answer or "∅" for gap in gaps)
        key = [f"<bdi>{_html(_in_gap(together))}</bdi>"] if content.combined_separator else []
        yield _list("options", key + _distractors(shared, other), attributes)
    rows = []
    for gap in gaps:
        if more := _alternatives(gap) + _distractors(() if shared else gap.distractors, other) + _cue(gap, other):
            rows.append(_list("options", [f"<bdi>{_html(_in_gap(gap.answer))}</bdi>", *more], attributes))
    if rows:
        yield f'<div class="gap-options" {attributes}>{"".join(rows)}</div>'


def _word_bank(gaps: Sequence[Gap]) -> list[str]:
    """The wrong options of all gaps, where each is offered at every gap."""
    bank = list(dict.fromkeys(option for gap in gaps for option in gap.distractors))
    is_shared = all(set(bank) <= {gap.answer, *gap.alternatives, *gap.distractors} and gap.distractors for gap in gaps)
    return bank if len(gaps) > 1 and is_shared else []


def _alternatives(gap: Gap) -> list[str]:
    return [f"<small>or</small> <bdi>{_html(_in_gap(answer))}</bdi>" for answer in gap.alternatives]


def _distractors(wrong: Sequence[str], other: Content | None) -> list[str]:
    theirs = {spoken(option) for gap in other.plain.gaps for option in gap.distractors} if other and wrong else ()
    drawn = (
        _flagged(_html(parts_of(each or "∅")), bool(theirs) and not {spoken(each), spoken(_key(each))} & set(theirs))
        for each in wrong
    )
    return [f'<bdi class="distractor" title="Wrong option">{each}</bdi>' for each in drawn]


def _cue(gap: Gap, other: Content) -> list[str]:
    differs = _key(gap.hint) not in {_key(each.hint) for each in other.gaps} if gap.hint else False
    return [f"<small>(<bdi>{_flagged(_html(parts_of(gap.hint)), differs)}</bdi>)</small>"] if gap.hint else []


def _note(label: str, html: str) -> str:
    return f"<small><bdi>{label}</bdi>: <bdi>{html}</bdi></small>" if html else ""


def _explanation(content: Content, gap: Gap) -> str:
    label = f"<strong><bdi>{_html(parts_of(gap.answer or '∅'))}</bdi></strong>"
    return _note(label if content.definition.has_gaps else "Explanation", _html(parts_of(gap.explanation)))
