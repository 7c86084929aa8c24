"""An exercise of each type from a stem in HTML, as the formats of learning platforms give it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from corpus.content import Content, Gap, with_gaps
from corpus.formats.errors import FormatError
from corpus.formats.fields.types import joined
from corpus.formats.gaps import make_gap, place_one
from corpus.formats.markup import MARK, marked_text, text_and_media


def answered(stem: str, gap: Gap, needs_all: bool = False) -> Content:
    """A question, or a sentence whose blank the answer fills. With `needs_all`, each right option must be ticked."""
    text, media = text_and_media(stem)
    return Content(*place_one(text, replace(gap, all_required=needs_all and bool(gap.alternatives))), media=media)


def gapped(stem: str, gaps: Sequence[Gap]) -> Content:
    """`stem` has a MARK for each gap."""
    if not gaps:
        raise FormatError("The question has no gap.")
    text, media = text_and_media(stem)
    return Content(marked_text(text, gaps), tuple(gaps), media=media)


def true_or_false(stem: str, is_true: bool, explanation: str = "") -> Content:
    return of_type("truefalse", stem, Gap(str(is_true).lower(), explanation=explanation))


def matching(stem: str, pairs: Iterable[tuple[str, str]]) -> Content:
    """A right side without a left one is a distractor."""
    pairs = [pair for pair in pairs if pair[1]]
    whole = tuple(pair for pair in pairs if pair[0])
    if not whole:
        raise FormatError("The question has no pair to match.")
    gap = Gap("", distractors=tuple(dict.fromkeys(right for left, right in pairs if not left)))
    return replace(of_type("matching", stem, gap, [left for left, _ in whole]), pairs=whole)


def ordering(stem: str, tokens: Sequence[str], alternatives: Iterable[str] = ()) -> Content:
    """`tokens` are in their right order."""
    tokens = tuple(filter(None, tokens))
    if len(tokens) < 2:
        raise FormatError("The question has nothing to put in order.")
    gap = make_gap([joined(tokens), *filter(None, alternatives)])
    return replace(of_type("order", stem, gap, sorted(tokens)), tokens=tokens)


def open_answer(stem: str, model: str = "") -> Content:
    return of_type("open", stem, Gap(model))


def card(front: str, back: str) -> Content:
    """A flash card: a gap if its front has a blank, a question if it asks one, else a translation."""
    content = answered(front, Gap(back))
    is_question = content.text.rstrip().endswith(("?", "？", "؟")) and not back.endswith(("?", "？", "؟"))
    return content if content.type == "gap" or is_question else replace(content, type="translation")


def of_type(name: str, stem: str, gap: Gap, parts: Sequence[str] = ()) -> Content:
    """Without a stem, the parts stand in for it."""
    text, media = text_and_media(stem.replace(MARK, ""))
    return Content(with_gaps([text or " / ".join(parts)]), (gap,), media=media, type=name)
