"""What Moodle XML and GIFT share: weighted answers, embedded gaps and category paths."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from corpus.content import Gap
from corpus.formats.errors import FormatError
from corpus.formats.gaps import make_gap
from corpus.formats.markup import MARK, from_markdown, maybe_html, plain, to_html

LEVEL_SEPARATOR = " / "
TYPED, TYPED_WITH_CASE, ONE_CHOICE, SEVERAL_CHOICES, NUMBER = KINDS = ("SA", "SAC", "MC", "MR", "NM")

_KIND_NAMES = {
    TYPED: "SHORTANSWER|SA|MW",
    TYPED_WITH_CASE: "SHORTANSWER_C|SAC|MWC",
    ONE_CHOICE: "MULTICHOICE(?:_[VH]S?|_S)?|MC[VH]?S?",
    SEVERAL_CHOICES: "MULTIRESPONSE(?:_HS?|_S)?|MRH?S?",
    NUMBER: "NUMERICAL|NM",
}
EMBEDDED_GAP = re.compile(r"\{\d*:(?:" + "|".join(f"(?P<{kind}>{names})" for kind, names in _KIND_NAMES.items()) + "):")
_NOT_MARKDOWN = re.compile(r"\{\d*:[A-Z_]+:(?:\\.|[^\\{}])*\}|_{3,}(?![^\W_]+_)|\[\[\d+\]\]")
_IN_ONE_LANGUAGE = r"<span\b[^<>]*\bmultilang\b[^<>]*>({}[^<]*(?:<(?!/?span)[^<]*)*)</span>"
_OTHER_LANGUAGES = re.compile(
    rf"{_IN_ONE_LANGUAGE.format('')}(?:\s*{_IN_ONE_LANGUAGE.format('?:')})*"
    r"|\{mlang [^{}]*\}((?:(?!\{mlang).)*)\{mlang\}(?:\s*\{mlang [^{}]*\}(?:(?!\{mlang).)*\{mlang\})*",
    re.DOTALL,
)
_GAP_END = re.compile(r"(?<!\\)\}")
_NEXT_OPTION = re.compile(r"(?<!\\)~")
_FEEDBACK = re.compile(r"(?<![\\&])(?<!&amp;)#")
_WEIGHT = re.compile(r"\s*%(-?\d+(?:[.,]\d+)?)%")


class Answer(NamedTuple):
    text: str
    credit: float
    feedback: str = ""


def weighted_gap(answers: Sequence[Answer], kind: str) -> Gap:
    """Partial credit counts as accepted, except where the learner picks one option and a better one is on offer."""
    if kind in (TYPED, TYPED_WITH_CASE):
        answers = [answer._replace(text=answer.text.replace("\\*", "*")) for answer in answers if answer.text != "*"]
    elif kind == NUMBER:
        answers = [answer for answer in answers if answer.text != "*"]
    right = sorted((answer for answer in answers if answer.credit > 0), key=lambda answer: -answer.credit)
    if kind == ONE_CHOICE:
        right = [answer for answer in right if answer.credit == right[0].credit]
    wrong = [answer.text for answer in answers if answer.text and kind != NUMBER]
    gap = make_gap([answer.text for answer in right], wrong, right[0].feedback if right else "")
    return replace(gap, all_required=kind == SEVERAL_CHOICES and bool(gap.alternatives))


def as_html(text: str, text_format: str) -> str:
    """A text in one of Moodle's formats, in the first of its languages."""
    if "multilang" in text or "{mlang" in text:
        text = _OTHER_LANGUAGES.sub(lambda found: found[1] or found[2] or "", text)
    if text_format == "markdown":
        return from_markdown(text, _NOT_MARKDOWN)
    return text if text_format == "html" else to_html(text) if text_format.startswith("plain") else maybe_html(text)


def named(name: str) -> str:
    """For a question's place."""
    return f" “{' '.join(name.split())[:60]}”" if name else ""


def usual_kind(gap: Gap) -> str:
    return ONE_CHOICE if gap.distractors else TYPED


def unusual_kinds(gaps: Sequence[Gap], kinds: Sequence[str]) -> dict[str, str]:
    """The field that lets an export restore how each gap is answered. Empty where the gaps tell it themselves."""
    return {} if list(kinds) == [usual_kind(gap) for gap in gaps] else {"moodle_gaps": " ".join(kinds)}


def split_weight(option: str, otherwise: float) -> tuple[float, str]:
    match = _WEIGHT.match(option)
    return (float(match[1].replace(",", ".")), option[match.end() :]) if match else (otherwise, option)


def split_embedded(markup: str) -> tuple[str, list[Gap], list[str]]:
    """HTML with gaps such as `{1:MC:=dem~den}`: the HTML with a MARK for each, the gaps, and their kinds."""
    gaps: list[Gap] = []
    pieces, kinds, position = [], [], 0
    while opening := EMBEDDED_GAP.search(markup, position):
        closing = _GAP_END.search(markup, opening.end())
        if not closing:
            raise FormatError(f"Gap {len(gaps) + 1} is not closed with }}.")
        kind = str(opening.lastgroup)
        options = _NEXT_OPTION.split(markup[opening.end() : closing.start()])
        gaps.append(weighted_gap([_embedded_answer(option, kind) for option in options if option.strip()], kind))
        kinds.append(kind)
        pieces.append(markup[position : opening.start()])
        position = closing.end()
    if not gaps:
        raise FormatError("The cloze question has no gap such as {1:SA:=answer}.")
    return MARK.join([*pieces, markup[position:]]), gaps, kinds


def section_of(category: str) -> str:
    parts = [part.replace("\0", "/").strip() for part in category.strip().replace("//", "\0").split("/")]
    if re.fullmatch(r"\$\w+\$", parts[0]):
        del parts[0]
    return LEVEL_SEPARATOR.join(filter(None, parts[1:] if parts[:1] == ["top"] else parts))


def _embedded_answer(option: str, kind: str) -> Answer:
    option = option.lstrip()
    credit, rest = (100.0, option[1:]) if option.startswith("=") else split_weight(option, 0)
    text, *feedback = (plain(re.sub(r"\\([}#~])", r"\1", part)) for part in _FEEDBACK.split(rest, maxsplit=1))
    return Answer(text.partition(":")[0] if kind == NUMBER else text, credit, "".join(feedback))
