"""Why two exercises are alike and where they differ, in plain words. Everything is plain text, not HTML."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from os.path import commonprefix

import numpy as np

from corpus.content import GAP, Content, normalise, options, spoken
from corpus.copies import cues_clash, is_exact_copy
from similarity.engine.language.pipelines import base_language
from similarity.engine.language.tags import Tags, Token
from similarity.engine.pairs.alignment import shared_runs
from similarity.engine.pairs.comparison import conflicting, differing_words
from similarity.engine.pairs.descriptions import shared_form, uses, word_class
from similarity.engine.pairs.kinds import Difference

_LISTED = 4
_FRAMES = 3
_QUOTED_WORDS = 8
_QUOTED_LETTERS = 60
_SENTENCE_WORDS = 2
_PASSAGE_WORDS = 25
_ENDING_LETTERS = 4
_NOTHING = "(nothing)"


@dataclass(frozen=True, slots=True)
class Contrast:
    """`a` and `b` are the differing words of each side. One is empty where only the other side has such a word."""

    difference: Difference
    a: str
    b: str

    @property
    def name(self) -> str:
        return str(self.difference.name).lower()


@dataclass(frozen=True, slots=True)
class Explanation:
    reasons: list[str]
    contrasts: list[Contrast]


@dataclass(frozen=True, slots=True)
class _Slot:
    """A gap: its answer as written, the answer's last token, and the words on either side."""

    answer: str
    head: Token | None
    before: Token | None
    after: Token | None

    @property
    def key(self) -> str:
        return self.answer.lower()


def explain(contents: Sequence[Content], tags: Tags, a: int, b: int) -> Explanation:
    """The contrasts are the `differences` that `compare` gives for the same rows."""
    left, right = contents[a], contents[b]
    if base_language(left.language) != base_language(right.language):
        return Explanation(["They are in different languages, so they are not compared."], [])
    if is_exact_copy(left, right):
        return Explanation(["They are exact copies: the same text, gaps, answers and options."], [])
    if conflicting(contents, np.array([a]), np.array([b]), np.array([True]))[0]:
        return _conflict(left, right)
    tags = tags.take([a, b])
    slots = _slots(left, tags, 0), _slots(right, tags, 1)
    differing = differing_words(tags)
    if Difference.ANSWER in differing:
        differing[Difference.ANSWER] = _differing_answers(*slots)
    contrasts = [Contrast(difference, _listed(own), _listed(other)) for difference, (own, other) in differing.items()]
    single = len(slots[0]) == len(slots[1]) == 1
    reasons = [
        *(_one_answer(slots[0][0], slots[1][0], Difference.ANSWER in differing) if single else _many_answers(*slots)),
        *_frames(*slots, single),
        *_wording(tags),
        *_setting(left, right),
    ]
    return Explanation(reasons, contrasts)


def _conflict(a: Content, b: Content) -> Explanation:
    keys = [
        [" / ".join(sorted({spoken(one) or _NOTHING for one in (gap.answer, *gap.alternatives)})) for gap in gaps]
        for gaps in zip(a.gaps, b.gaps, strict=True)
    ]
    ours, theirs = map(_listed, zip(*(pair for pair in keys if pair[0] != pair[1]), strict=True))
    reason = f"The text and the options are the same, but one accepts {_quoted(ours)} and the other {_quoted(theirs)}."
    return Explanation([reason], [Contrast(Difference.ANSWER, ours, theirs)])


def _slots(content: Content, tags: Tags, row: int) -> list[_Slot]:
    words = {place: token for place, token in enumerate(tags.tokens(row)) if token.is_word}
    # The tags of a bare prompt are guesses, so no form is named for one.
    heads = words if len(words) >= _SENTENCE_WORDS and tags.texts[row].rstrip("\"'")[-1:] in ".!?" else {}
    return [
        _Slot(
            spoken(gap.answer), heads.get(span[-1]) if span else None, words.get(span.start - 1), words.get(span.stop)
        )
        for gap, span in zip(content.gaps, tags.gap_tokens(row), strict=True)
    ]


def _differing_answers(left: list[_Slot], right: list[_Slot]) -> tuple[list[str], list[str]]:
    ours, theirs = ([slot.answer or _NOTHING for slot in side] for side in (left, right))
    only_ours, only_theirs = Counter(ours) - Counter(theirs), Counter(theirs) - Counter(ours)
    if only_ours or only_theirs:
        return list(only_ours), list(only_theirs)
    swapped = [(own, other) for own, other in zip(ours, theirs, strict=True) if own != other]
    return [own for own, _ in swapped], [other for _, other in swapped]


def _one_answer(a: _Slot, b: _Slot, differ: bool) -> Iterator[str]:
    form = shared_form(a.head, b.head) if a.head and b.head else ""
    if differ:
        yield f"The answers differ: {_quoted(a.answer)} and {_quoted(b.answer)}."
        ending = commonprefix([a.key[::-1], b.key[::-1]])[:_ENDING_LETTERS][::-1]
        if 2 <= len(ending) < min(len(a.key), len(b.key)) and ending.isalpha():
            yield f"Both answers end in {_quoted('-' + ending)}."
        if form:
            yield f"What their forms share: {form}."
    elif not a.answer:
        yield "Both gaps stay empty."
    elif a.head and b.head and (used := uses(a.head, b.head)):
        yield f"Both answers are {_quoted(a.answer)}, but its use seems to differ: {used[0]} and {used[1]}."
    else:
        yield f"Both answers are {_quoted(a.answer)}{f' ({form})' if form else ''}."


def _many_answers(left: list[_Slot], right: list[_Slot]) -> Iterator[str]:
    shared = Counter(slot.key for slot in left) & Counter(slot.key for slot in right)
    written = {slot.key: slot.answer for slot in left}
    answers, count = _listed(_quoted(written[key]) for key in shared), shared.total()
    if not count:
        yield "They have no answer in common."
    elif count == len(left) == len(right):
        yield f"All {count} answers are in both: {answers}."
    else:
        gaps = f"{len(left)} gaps each" if len(left) == len(right) else f"{len(left)} and {len(right)} gaps"
        yield f"With {gaps}, they share {count} answer{'s' * (count > 1)}: {answers}."


def _frames(left: list[_Slot], right: list[_Slot], single: bool) -> Iterator[str]:
    """In a passage, only gaps with one answer are set side by side, and a frame needs both sides and a shared word."""
    frames: dict[str, int] = {}
    for a in left:
        for b in right:
            if single or a.key == b.key:
                (before, first), (after, second) = _neighbour(a.before, b.before), _neighbour(a.after, b.after)
                has_word, both_sides = first or second, bool(before and after)
                if (has_word or both_sides) if single else (has_word and both_sides):
                    middle = GAP if single else f"[{a.answer}]"
                    opening = before and before + (" " if first else " + ")
                    closing = after and (" " if second else " + ") + after
                    frames[opening + middle + closing] = first + second + bool(before) + bool(after)
    best = sorted(frames, key=frames.__getitem__, reverse=True)[:_FRAMES]
    if best:
        yield f"Same pattern{'s' * (len(best) > 1)}: {'; '.join(best)}."


def _neighbour(a: Token | None, b: Token | None) -> tuple[str, bool]:
    """What stands on one side of both gaps, and whether that is a word rather than a class of words."""
    if not a or not b:
        return "", False
    if a.text.lower() == b.text.lower():
        return a.text, True
    return word_class(a) if word_class(a) == word_class(b) else "", False


def _wording(tags: Tags) -> Iterator[str]:
    left, right = ([token for token in tags.tokens(row) if token.is_word] for row in (0, 1))
    ours, theirs = ([token.text.lower() for token in side] for side in (left, right))
    if ours == theirs and ours:
        moved = [token.gap >= 0 for token in left] != [token.gap >= 0 for token in right]
        yield "The words are the same, but the gaps are in other places." if moved else "All their words are the same."
        return
    runs = sorted(shared_runs(ours, theirs), key=lambda run: -run[2])
    count = sum(length for _, _, length in runs)
    phrases = [left[start : start + length] for start, _, length in runs]
    phrases = [phrase for phrase in phrases if any(token.gap < 0 for token in phrase)]

    def quotation(phrase: list[Token]) -> str:
        last = phrase[:_QUOTED_WORDS][-1]
        return _quoted(tags.texts[0][phrase[0].start : last.start + len(last.text)] + " …" * (last is not phrase[-1]))

    if not phrases:
        common = {token.text.lower() for token in left if token.gap < 0}.intersection(theirs)
        yield f"Outside the gaps they share {'only stray' if common else 'no'} words."
    elif len(runs) == 1 and count == min(len(ours), len(theirs)):
        yield f"All of the shorter one is in the longer one: {quotation(phrases[0])}."
    elif max(len(ours), len(theirs)) > _PASSAGE_WORDS:
        share = min(
            max(round(200 * count / (len(ours) + len(theirs))), 1), 100 if count == len(ours) == len(theirs) else 99
        )
        yield f"They share {share}% of their wording. The longest stretch is {quotation(phrases[0])}."
    else:
        yield f"Shared words: {_listed(map(quotation, phrases))}."


def _setting(a: Content, b: Content) -> Iterator[str]:
    """What differs besides the text, told only where the text cannot tell the two apart."""
    if normalise(a.text) != normalise(b.text):
        return
    ours, theirs = ([options(gap) for gap in content.gaps] for content in (a, b))
    if any(ours) != any(theirs):
        yield "One is typed and the other is chosen from options."
    elif ours != theirs:
        yield "The options differ."
    elif any(ours):
        yield "The options are the same."
    if [{spoken(one) for one in gap.alternatives} for gap in a.gaps] != [
        {spoken(one) for one in gap.alternatives} for gap in b.gaps
    ]:
        yield "They accept different alternatives."
    if normalise(a.instruction) != normalise(b.instruction):
        yield "The instructions differ."
    if cues_clash(a, b):
        yield "The hints differ."
    if a.media != b.media:
        yield "They come with different media."


def _quoted(text: str) -> str:
    if len(text) > _QUOTED_LETTERS:
        text = text[:_QUOTED_LETTERS].rsplit(" ", 1)[0] + " …"
    return f"“{text}”" if text else _NOTHING


def _listed(items: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(items))
    more = len(distinct) - _LISTED
    return f"{', '.join(distinct[:_LISTED])} and {more} more" if more > 1 else ", ".join(distinct)
