"""What an edit did to a gap's answers and options, as steps that leave the others where they stand."""

from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

from corpus.content import Gap, normalise
from corpus.formats.edits.splices import Unfit
from corpus.plain_text import without_markup


class Option(NamedTuple):
    """An option after the edit. `place` is where it stood in the file, which a new one does not have."""

    place: int | None
    old: str
    text: str
    is_right: bool
    # It has become right or wrong, or is new.
    is_regraded: bool = False


def accepted(gap: Gap) -> tuple[str, ...]:
    return gap.answer, *gap.alternatives


def edited_options(written: Sequence[str], was: Gap, now: Gap, raw: Sequence[str] = ()) -> list[Option]:
    """`written` is how each of the file's options reads, and `raw` its markup. Those that we never read stay."""
    before, after = (*accepted(was), *was.distractors), (*accepted(now), *now.distractors)
    fates: dict[str, str] = {text: text for text in before if text in after}
    for is_right in (True, False):
        gone = [text for text in before if text not in after and (text in accepted(was)) == is_right]
        new = [text for text in after if text not in before and (text in accepted(now)) == is_right]
        fates |= renamed(gone, new)
    places = _places(written, before, {index: text for index, text in enumerate(raw) if text in before})
    options = []
    for index, text in enumerate(written):
        old = places.get(index)
        if old is None:
            options.append(Option(index, text, text, False))
        elif old in fates:
            is_right = fates[old] in accepted(now)
            options.append(Option(index, old, fates[old], is_right, is_right != (old in accepted(was))))
    for old in set(before) - set(places.values()):
        if fates.get(old) != old or (old in accepted(was)) != (old in accepted(now)):
            raise Unfit
    return options + [
        Option(None, "", text, text in accepted(now), True) for text in after if text not in fates.values()
    ]


def renamed(gone: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """Each text that went with one that came, the most alike first."""
    pairs: dict[str, str] = {}
    for _, old, text in sorted((Indel.normalized_distance(old, text), old, text) for old in gone for text in new):
        if old not in pairs and text not in pairs.values():
            pairs[old] = text
    return pairs


def edited_items(written: Sequence[str], was: Sequence[str], now: Sequence[str]) -> list[Option]:
    """The same for a plain list, such as the words to order."""
    return edited_options(written, Gap("\0", distractors=tuple(was)), Gap("\0", distractors=tuple(now)))


def _places(written: Sequence[str], texts: Sequence[str], places: dict[int, str]) -> dict[int, str]:
    for fold in (str, lambda text: normalise(without_markup(text)), lambda text: normalise(text).casefold()):
        left = {fold(text): text for text in texts if text not in places.values()}
        places |= {i: left[fold(text)] for i, text in enumerate(written) if i not in places and fold(text) in left}
    return places
