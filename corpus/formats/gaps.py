"""Finding the gaps in a text, in the notations that authors use."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from corpus.content import GAP, Gap, with_gaps
from corpus.formats.errors import FormatError

UNDERSCORES = re.compile(r"_{3,}")
_NUMBERED = re.compile(r"\[\[?(\d{1,3})\]\]?|\{\{?(\d{1,3})\}\}?")
_NUMBERED_BLANK = re.compile(r"(?<!_)_+ ?\(?(\d{1,3})\)? ?_+|[(\[](\d{1,3})[)\]] ?(?:_{2,}|\.{3,}|…+)")
# From the surest to the least sure: dots are often just an ellipsis.
_BLANKS = (
    re.compile(r"\[_{2,}\]|_{3,}"),
    re.compile(r"(?<!_)_(?: _){2,}|(?<![\w_])_{2,}(?![\w_])|[_＿]{3,}|＿+"),
    re.compile(r"\[(?:\.{3,}|…|blank|gap|lücke| ?)\]|\{\{?(?:blank|gap|)\}\}?|<(?:blank|gap)>|\(\s+\)", re.IGNORECASE),
    re.compile(r"(?<!_)_{2,}"),
    re.compile(r"\.{4,}|…[….]+"),
    re.compile(r"\.{3,}|…+|\. \. \."),
    re.compile(r"(?<!\S)_(?!\w)|-{3,}"),
)
_INLINE = (
    re.compile(r"\{\{([^{}]*)\}\}"),
    re.compile(r"\{([^{}]*)\}"),
    re.compile(r"\[\[([^\[\]]*)\]\]"),
    re.compile(r"\[(?!sound:|\.\.\.\]|…\])([^\[\]]*)\]"),
    re.compile(r"\*\*([^*\s][^*]*)\*\*"),
    re.compile(r"\*([^*\s][^*]*)\*"),
)
_BLANK_WITH_HINT = re.compile(r"___ ?[\[{*]|[\]}*] ?___")
CLOZE = re.compile(r"\{\{c\d+(?:,\d+)*::")
_CLOZE_TOKEN = re.compile(rf"({CLOZE.pattern}|\}}\}})")


def make_gap(accepted: Sequence[str], wrong: Iterable[str] = (), explanation: str = "", hint: str = "") -> Gap:
    """A gap whose options each stand once, and never as both right and wrong."""
    if not accepted:
        raise FormatError("A gap has no correct answer.")
    answer, *alternatives = dict.fromkeys(accepted)
    distractors = tuple([option for option in dict.fromkeys(wrong) if option not in accepted])
    return Gap(answer, tuple(alternatives), distractors, explanation, hint)


def count_blanks(text: str) -> int:
    """How many blanks the text seems to have, for when the answers do not tell."""
    for pattern in (_BLANKS[0], _NUMBERED, *_BLANKS[1:]):
        if found := pattern.findall(text):
            return len(found)
    return 0


def place(text: str, gaps: Sequence[Gap], numbers: Sequence[int] = ()) -> tuple[str, tuple[Gap, ...]]:
    """Pair answers that were given apart with the blanks of the text, by number or else in order."""
    if text.count(GAP) == len(gaps) and text.count("_") == len(GAP) * len(gaps) and GAP + "_" not in text:
        if not numbers and "[_" not in text:
            return text, tuple(gaps)
    by_number = dict(zip(numbers or range(1, len(gaps) + 1), gaps, strict=True))
    if len(by_number) < len(gaps):
        raise FormatError("Two gaps have the same number.")
    for pattern in (_NUMBERED_BLANK, _NUMBERED) if numbers or GAP not in text else (_NUMBERED_BLANK,):
        found = [int(first or second) for first, second in pattern.findall(text)]
        if set(found) == set(by_number):
            return with_gaps(pattern.split(text)[::3]), tuple(by_number[number] for number in found)
    ordered = tuple(by_number[number] for number in sorted(by_number))
    for pattern in _BLANKS[:1] if GAP in text else _BLANKS:
        if len(pieces := pattern.split(text)) == len(gaps) + 1:
            return with_gaps(pieces), ordered
    if GAP in text and text.count(GAP * 2) and text.count("_") == len(GAP) * text.count(GAP) == len(GAP) * len(gaps):
        return with_gaps(text.split(GAP)), ordered
    if GAP not in text:
        if marked := _marked_answers(text, ordered):
            return marked
        if len(gaps) == 1 and len(_NUMBERED.findall(text)) < 2:
            return text, ordered
    if count_blanks(text) == len(gaps):
        raise FormatError("The numbers of the gaps in the text are not those of the answers.")
    raise FormatError(f"The text has {counted(count_blanks(text), 'gap')}, but {counted(len(gaps), 'answer')}.")


def place_one(text: str, gap: Gap) -> tuple[str, tuple[Gap, ...]]:
    """For formats with one answer a question. Where it has several blanks, they are text and the answer follows."""
    try:
        return place(text, [gap])
    except FormatError:
        return with_gaps([text]), (gap,)


def find_inline(text: str) -> tuple[str, tuple[Gap, ...]] | None:
    """Gaps that hold their own answers. The surest notation wins, and the others stay text."""
    if CLOZE.search(text):
        pieces, gaps = split_cloze(text)
        return with_gaps(pieces), tuple(gaps)
    if _BLANK_WITH_HINT.search(text):
        return None
    for pattern in _INLINE:
        if len(parts := pattern.split(text)) > 1:
            if len(parts) > 3 and parts[1::2] == [str(number + 1) for number in range(len(parts) // 2)]:
                return None  # Numbered gaps, whose answers are missing.
            gaps = [make_gap([answer.strip() for answer in inside.split("|")]) for inside in parts[1::2]]
            return with_gaps(parts[::2]), tuple(gaps)
    return None


def split_cloze(text: str) -> tuple[list[str], list[Gap]]:
    """Anki's `{{c1::answer::hint}}`. A gap inside another becomes part of the outer answer."""
    pieces, gaps = [""], []
    open_gaps: list[str] = []
    for token in _CLOZE_TOKEN.split(text):
        if CLOZE.fullmatch(token):
            open_gaps.append("")
        elif not open_gaps:
            pieces[-1] += token
        elif token != "}}":
            open_gaps[-1] += token
        else:
            answer, _, hint = open_gaps.pop().partition("::")
            if open_gaps:
                open_gaps[-1] += answer
            else:
                gaps.append(Gap(answer.strip(), hint=hint.strip()))
                pieces.append("")
    if open_gaps:
        raise FormatError("A gap opens with {{c…:: and is not closed with }}.")
    return pieces, gaps


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _marked_answers(text: str, gaps: tuple[Gap, ...]) -> tuple[str, tuple[Gap, ...]] | None:
    """Brackets are gaps where they hold the very answers that were given apart. Otherwise they are hints."""
    inline = find_inline(text)
    if not inline or [gap.answer for gap in inline[1]] != [gap.answer for gap in gaps]:
        return None
    return inline[0], tuple(replace(gap, hint=gap.hint or own.hint) for gap, own in zip(gaps, inline[1], strict=True))
