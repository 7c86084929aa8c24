"""What a section's next batch should avoid, and what it lacks.

An answer, a frame or a word is overused when at least four exercises, and a tenth of the section, have it. An answer
must also have half as much again as an even share among the section's forms, so a balanced der, die, das passes. A
length or a gap position is overused when four fifths of the section have it. A form that is only ever a distractor
is named from its third use on, or its fifth if always beside one answer: that leaves out most made-up misspellings.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from corpus.content import GAP, Content, spoken
from similarity.engine.arrays import offsets_of, owners
from similarity.engine.language.grammar import pos_code
from similarity.engine.language.tags import Tags, word_hash
from similarity.engine.planning.slots import Slot, Word, frame_of, quoted, slots_of, word_at

_LISTED = 6
_REPEATS, _SHARE = 4, 0.1
_OVER_EVEN_SHARE = 1.5
_MOST, _ENOUGH_TO_TELL = 0.8, 8
_DISTRACTOR_USES, _USES_BESIDE_ONE_ANSWER = 3, 5
# In passages any common word turns up in a tenth of the texts, so a word must also be this share of all words.
_WORD_DENSITY = 0.008
_CONTENT_CLASSES = [pos_code(name) for name in ("NOUN", "PROPN", "VERB", "ADJ")]
_THIRDS = ("near the start", "in the middle", "near the end")


@dataclass(frozen=True, slots=True)
class Finding:
    """`label` is plain text, with the exercises' own words in quotation marks. `count` is out of `total` `unit`."""

    label: str
    count: int
    total: int
    unit: str = "exercises"

    def __str__(self) -> str:
        return f"{self.label}: {self.count:,} of {self.total:,} {self.unit}"


@dataclass(frozen=True, slots=True)
class Brief:
    """The first five lists hold what is overused. Each list has its commonest finding first."""

    answers: tuple[Finding, ...]
    frames: tuple[Finding, ...]
    words: tuple[Finding, ...]
    lengths: tuple[Finding, ...]
    gap_positions: tuple[Finding, ...]
    only_distractors: tuple[Finding, ...]


def brief(contents: Sequence[Content], tags: Tags) -> Brief:
    """`tags` has a row for each of the section's `contents`."""
    slots = slots_of(tags, range(len(tags)))
    unit = "exercises" if len(slots) == len(tags) else "gaps"
    never_right = _never_right(contents)
    words_before = offsets_of(tags.is_word)
    frames = _frames(slots, unit)
    return Brief(
        answers=_top(_answers(slots, len(never_right), unit)),
        frames=_top(frames + _openings(tags, words_before, frames)),
        words=_top(_words(tags, {slot.answer.text for slot in slots})),
        lengths=_top(_lengths(np.diff(words_before[tags.offsets]))),
        gap_positions=_top(_gap_positions(contents, tags, words_before)),
        only_distractors=_top([Finding(quoted(form), uses, len(slots), unit) for form, uses in never_right.items()]),
    )


def _top(findings: list[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(findings, key=lambda finding: (-finding.count, finding.label))[:_LISTED])


def _too_many(total: int) -> float:
    return max(_REPEATS, _SHARE * total)


def _answers(slots: list[Slot], other_forms: int, unit: str) -> list[Finding]:
    counts = Counter(slot.answer.text for slot in slots)
    limit = max(_too_many(len(slots)), _OVER_EVEN_SHARE * len(slots) / max(len(counts) + other_forms, 2))
    return [Finding(quoted(answer), count, len(slots), unit) for answer, count in counts.items() if count >= limit]


def _frames(slots: list[Slot], unit: str) -> list[Finding]:
    """An answer with the word before or after it, or a class of answers between two words."""
    groups: Mapping[tuple[str, str, str, str], list[Slot]] = defaultdict(list)
    for slot in slots:
        _, (before, _), (answer, kind), (after, _) = slot
        if before:
            groups[before, answer, "", ""].append(slot)
        if after:
            groups["", answer, "", after].append(slot)
        if before and kind and after:
            groups[before, "", kind, after].append(slot)
    limit = _too_many(len(slots))
    findings, named = [], set[Slot]()
    common = [key for key, members in groups.items() if len(members) >= limit]
    for key in sorted(common, key=lambda key: (-len(groups[key]), key[2], key)):
        # `dem Zug` is no news after `mit dem`.
        if sum(slot not in named for slot in groups[key]) >= limit:
            named.update(groups[key])
            findings.append(Finding(frame_of(Word(*key[1:3]), groups[key]), len(groups[key]), len(slots), unit))
    return findings


def _openings(tags: Tags, words_before: np.ndarray, frames: list[Finding]) -> list[Finding]:
    """The first two words, unless a frame that is as common names them already."""
    rows = np.flatnonzero(np.diff(words_before[tags.offsets]) > 2)
    tokens = np.flatnonzero(tags.is_word)[words_before[tags.offsets[rows], None] + (0, 1)]
    spans = zip(rows.tolist(), tags.starts[tokens[:, 0]].tolist(), tags.stops[tokens[:, 1]].tolist(), strict=True)
    counts = Counter(tags.texts[row][start:stop] for row, start, stop in spans)
    limit = _too_many(len(tags))
    return [
        Finding(quoted(f"{start} …"), count, len(tags))
        for start, count in counts.items()
        if count >= limit and not any(start.lower() in frame.label.lower() and frame.count >= count for frame in frames)
    ]


def _words(tags: Tags, answers: set[str]) -> list[Finding]:
    """Content words that are never an answer. Without a pipeline, words of four letters or more stand in for them."""
    telling = np.where(tags.pos > 0, np.isin(tags.pos, _CONTENT_CLASSES), tags.stops - tags.starts >= 4)
    tokens = np.flatnonzero(telling & tags.is_word)
    rows = owners(tags.offsets)[tokens]
    words, firsts, kinds = np.unique(tags.words[tokens], return_index=True, return_inverse=True)
    counts = np.bincount(np.unique(kinds * len(tags) + rows) // max(len(tags), 1))
    common = counts >= max(_too_many(len(tags)), _WORD_DENSITY * tags.is_word.sum())
    asked = set(map(word_hash, answers))
    return [
        Finding(quoted(word_at(tags, tags.texts[rows[first]], tokens[first]).text), int(count), len(tags))
        for word, first, count in zip(words[common].tolist(), firsts[common], counts[common], strict=True)
        if word not in asked
    ]


def _lengths(lengths: np.ndarray) -> list[Finding]:
    """The fullest band of three lengths, or of a tenth more than its shortest for long texts."""
    if len(lengths) < _ENOUGH_TO_TELL:
        return []
    lengths = np.sort(lengths)
    counts = lengths.searchsorted(np.maximum(lengths + 2, lengths * 1.1), "right") - np.arange(len(lengths))
    first, count = int(counts.argmax()), int(counts.max())
    shortest, longest = lengths[first], lengths[first + count - 1]
    label = f"{shortest} to {longest} words" if shortest < longest else f"{shortest} word{'s' * int(shortest != 1)}"
    return [Finding(label, count, len(lengths))] if count >= _MOST * len(lengths) else []


def _gap_positions(contents: Sequence[Content], tags: Tags, words_before: np.ndarray) -> list[Finding]:
    """Among the exercises with one gap in their text: the last word, the same word in turn, or the same third."""
    rows = np.flatnonzero([content.text.count(GAP) == 1 for content in contents])
    if len(rows) < _ENOUGH_TO_TELL:
        return []
    gaps = words_before[tags.offsets[rows, None] + tags.gaps[tags.gap_offsets[rows], 2:]]
    before, after = gaps[:, 0] - words_before[tags.offsets[rows]], words_before[tags.offsets[rows + 1]] - gaps[:, 1]
    places = np.bincount(before)
    thirds = np.bincount((3 * (before + 0.5) / (before + after + 1)).astype(int))
    for label, count in (
        ("at the very end", (after == 0).sum()),
        (f"as word {places.argmax() + 1}" if places.argmax() else "at the very start", places.max()),
        (_THIRDS[thirds.argmax()], thirds.max()),
    ):
        if count >= _MOST * len(rows):
            return [Finding(label, int(count), len(rows))]
    return []


def _never_right(contents: Sequence[Content]) -> dict[str, int]:
    gaps = [gap for content in contents for gap in content.gaps]
    right = {spoken(answer).lower() for answer in {one for gap in gaps for one in (gap.answer, *gap.alternatives)}}
    uses: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    beside = defaultdict(set)
    for (answer, distractors), count in Counter((gap.answer, gap.distractors) for gap in gaps).items():
        for folded, form in {form.lower(): form for form in map(spoken, distractors)}.items():
            uses[folded] += count
            beside[folded].add(answer.lower())
            # Small letters sort last, so a capital stays only if the form always has it.
            spellings[folded] = max(form, spellings.get(folded, ""))
    return {
        spellings[form]: count
        for form, count in uses.items()
        if form not in right and count >= (_DISTRACTOR_USES if len(beside[form]) > 1 else _USES_BESIDE_ONE_ANSWER)
    }
