"""The terms of the four blocks, built over whole token arrays at once.

A term is a 40-bit column: its block in the top two bits, then a hash of what it is and of its language.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from similarity.engine.arrays import offsets_of, owners, ranges, run_starts
from similarity.engine.language.grammar import FEATURES, POS
from similarity.engine.language.pipelines import base_language
from similarity.engine.language.scored_text import Asks
from similarity.engine.language.tags import Tags, word_hash

WORDS, ANSWERS, STRUCTURE, SYNTAX = range(4)
HASH_BITS = 38
ROW_BITS = 12
BATCH_ROWS = 1 << ROW_BITS
_COUNT_BITS = 12
_NOTHING = 0

# How many times a word counts in a gap, next to one, and further off.
NEARNESS = np.array([3, 2, 1])
# Swapping a noun, name, number or adjective seldom changes the task, so every other word counts this many times more.
FRAME_WORD = 3
_SWAPPABLE = [POS.index(name) for name in ("NOUN", "PROPN", "NUM", "ADJ")]

# Where a fact is asked it is the other way round: only these classes count, and every word where there are no tags.
_TOPICAL = [POS.index(name) for name in ("", "NOUN", "PROPN", "NUM", "ADJ", "VERB", "ADV", "SYM", "X")]
# An answer is a stock one once so many different questions have it, and such a share of all questions.
_STOCK_QUESTIONS, _STOCK_SHARE = 5, 1 / 400

# The width of one bin for each measure of `_measures`.
BIN_WIDTHS = np.array([0.5, 0.4, 0.3, 0.15, 0.7, 0.15])

# Rows, the parts that make up each row's term, and how many times each counts.
Found = tuple[np.ndarray, tuple[np.ndarray | int, ...], np.ndarray | int]


@dataclass(frozen=True, eq=False)
class Counts:
    """Term `terms[t]` occurs in `rows[offsets[t]:offsets[t + 1]]`, as often as `counts` says there."""

    terms: np.ndarray
    offsets: np.ndarray
    rows: np.ndarray
    counts: np.ndarray


def find_stock_answers(tags: Tags) -> frozenset[str]:
    """Answers such as `All of these`, which many questions share without being alike."""
    questions = {(tags.texts[row], _key(tags, row)) for row in np.flatnonzero(tags.asks == Asks.FACT).tolist()}
    least = max(_STOCK_QUESTIONS, _STOCK_SHARE * len(questions))
    return frozenset(key for key, count in Counter(key for _, key in questions).items() if count >= least)


def count_terms(tags: Tags, stock_answers: frozenset[str]) -> Counts:
    """For at most BATCH_ROWS rows."""
    salt_of = {language: word_hash(base_language(language)) for language in set(tags.languages)}
    salts = np.array([salt_of[language] for language in tags.languages], np.uint64)
    gaps = _Gaps.of(tags, stock_answers)
    blocks = (_words(tags, gaps), _answers(tags, gaps), _structure(tags, gaps), _syntax(tags, gaps))
    keys = []
    for block, kinds in enumerate(blocks):
        for kind, (rows, parts, counts) in enumerate(kinds):
            terms = _hashed(salts[rows], kind, *parts) >> (64 - HASH_BITS) | block << HASH_BITS
            keys.append((terms << ROW_BITS | rows.astype(np.uint64)) << _COUNT_BITS | np.asarray(counts, np.uint64))
    # Term, row and count share one integer, so one plain sort groups them.
    ordered = np.sort(np.concatenate(keys))
    cells = (ordered >> _COUNT_BITS).view(np.int64)
    starts = run_starts(cells)
    totals = np.diff(offsets_of(ordered.view(np.int64) & ((1 << _COUNT_BITS) - 1))[np.append(starts, len(cells))])
    cells = cells[starts]
    firsts = run_starts(cells >> ROW_BITS)
    rows = (cells & (BATCH_ROWS - 1)).astype(np.int32)
    return Counts(cells[firsts] >> ROW_BITS, np.append(firsts, len(cells)), rows, totals.astype(np.float32))


def _hashed(seeds: np.ndarray, *parts: np.ndarray | int) -> np.ndarray:
    for part in parts:
        seeds ^= np.asarray(part).astype(np.uint64, copy=False)
        seeds *= 0x9E3779B97F4A7C15
        seeds ^= seeds >> 32
    return seeds * 0xD6E8FEB86659FD93


@dataclass(frozen=True, eq=False)
class _Gaps:
    """Each gap's row and its range in the flat token arrays. For each token, its row and its distance from a gap."""

    rows: np.ndarray
    firsts: np.ndarray
    stops: np.ndarray
    token_rows: np.ndarray
    distances: np.ndarray
    # For each row, whether its answer is no sign of likeness.
    is_stock: np.ndarray

    @staticmethod
    def of(tags: Tags, stock_answers: frozenset[str]) -> "_Gaps":
        rows = owners(tags.gap_offsets)
        firsts, stops = (tags.offsets[rows] + tags.gaps[:, column] for column in (2, 3))
        distances = np.full(len(tags.words), 2)
        for places in (firsts - 1, stops):
            distances[places[(places >= tags.offsets[rows]) & (places < tags.offsets[rows + 1])]] = 1
        distances[ranges(firsts, stops - firsts)] = 0
        token_rows = owners(tags.offsets)
        topical_answers = token_rows[(distances == 0) & np.isin(tags.pos, _TOPICAL)]
        is_stock = tags.asks == Asks.STATEMENT
        facts = np.flatnonzero(tags.asks == Asks.FACT)
        is_stock[facts] = [_key(tags, row) in stock_answers for row in facts.tolist()]
        is_stock[facts] |= ~np.isin(facts, topical_answers)
        # An exercise that is nothing but its answer has nothing else to go by.
        is_stock &= np.isin(np.arange(len(tags)), token_rows[(distances > 0) & tags.is_word])
        return _Gaps(rows, firsts, stops, token_rows, distances, is_stock)

    @property
    def tells(self) -> np.ndarray:
        """For each token, whether it is no part of a stock answer."""
        return (self.distances > 0) | ~self.is_stock[self.token_rows]


def _key(tags: Tags, row: int) -> str:
    return " ".join(tags.answers(row)).lower().strip(" .!。")


def _ngrams(runs: np.ndarray, size: int) -> list[np.ndarray]:
    """The places of the first, second and further members of every n-gram that lies within one run."""
    firsts = np.flatnonzero(runs[: max(len(runs) - size + 1, 0)] == runs[size - 1 :])
    return [firsts + step for step in range(size)]


def _words(tags: Tags, gaps: _Gaps) -> Iterator[Found]:
    # Punctuation counts where it is the answer.
    is_form, is_fact = tags.asks[gaps.token_rows] == Asks.FORM, tags.asks[gaps.token_rows] >= Asks.FACT
    kept = (tags.is_word | (gaps.distances == 0) & is_form) & gaps.tells
    topical = kept & np.isin(tags.pos, _TOPICAL)
    kept &= topical | ~(is_fact & np.isin(gaps.token_rows, gaps.token_rows[topical]))
    rows, words = gaps.token_rows[kept], tags.words[kept]
    nearness = np.where(is_form[kept], NEARNESS[gaps.distances[kept]], 1)
    framing = np.where(is_fact[kept] | np.isin(tags.pos[kept], _SWAPPABLE), 1, FRAME_WORD)
    yield rows, (words,), nearness * framing
    a, b = _ngrams(rows, 2)
    yield rows[a], (words[a], words[b]), np.maximum(nearness[a], nearness[b]) * np.minimum(framing[a], framing[b])


def _answers(tags: Tags, gaps: _Gaps) -> Iterator[Found]:
    telling = ~gaps.is_stock[gaps.rows]
    rows = gaps.rows[telling]
    spans = zip(rows.tolist(), tags.gaps[telling, :2].tolist(), strict=True)
    answers = [f" {tags.texts[row][start:stop].lower() or '∅'} " for row, (start, stop) in spans]
    signs = np.frombuffer("".join(answers).encode("utf-32-le"), "<u4")
    runs = owners(offsets_of([len(answer) for answer in answers]))
    for size in (2, 3, 4):
        members = _ngrams(runs, size)
        yield rows[runs[members[0]]], tuple(signs[member] for member in members), 1


def _measures(tags: Tags, gaps: _Gaps) -> np.ndarray:
    """Gap count, answer length, text length, gap position, distractor count, share of distinct words."""

    def per_gap(values: np.ndarray) -> np.ndarray:
        return np.bincount(gaps.rows, values, len(tags)) / np.maximum(count, 1)

    count = np.diff(tags.gap_offsets)
    length = np.array([len(text) for text in tags.texts])
    answer_length = tags.gaps[:, 1] - tags.gaps[:, 0]
    # The share of the text around a gap that stands before it: 0 at the very start and 1 at the very end.
    position = per_gap(tags.gaps[:, 0] / np.maximum(length[gaps.rows] - answer_length, 1))
    word_rows = gaps.token_rows[tags.is_word]
    uses = np.sort(word_rows << 50 | (tags.words[tags.is_word] >> 14).view(np.int64))
    richness = np.bincount(uses[run_starts(uses)] >> 50, minlength=len(tags)) / np.maximum(
        np.bincount(word_rows, minlength=len(tags)), 1
    )
    logs = np.log1p([count, per_gap(answer_length), length, tags.distractors])
    return np.column_stack([*logs[:3], position, logs[3], richness])


def _structure(tags: Tags, gaps: _Gaps) -> Iterator[Found]:
    """Each measure is a bump over its three nearest bins, so the cosine falls smoothly with distance."""
    places = (_measures(tags, gaps) / BIN_WIDTHS)[:, :, None]
    bins = np.floor(places + 0.5) + (-1, 0, 1)
    # The squares of the three heights sum to the same wherever the bump stands. A count is a squared height.
    counts = np.rint(np.cos((bins - places) * np.pi / 3) ** 2 * ((1 << _COUNT_BITS) - 1))
    rows, measures, _ = cells = np.nonzero(counts)
    yield rows, (measures, bins[cells] + 1), counts[cells]


def _syntax(tags: Tags, gaps: _Gaps) -> Iterator[Found]:
    """The sentence's pattern, the form that is asked for, and the surroundings that call for it.

    Only a gap has the last two.
    """
    is_form = tags.asks == Asks.FORM
    tagged = np.flatnonzero((tags.pos > 0) & gaps.tells)
    rows = gaps.token_rows[tagged]
    in_gap = (gaps.distances[tagged] == 0) & is_form[rows]
    marked = tags.pos[tagged] * 2 + in_gap
    for size in (2, 3):
        members = _ngrams(rows, size)
        yield rows[members[0]], tuple(marked[member] for member in members), 1

    answers, answer_rows = tagged[in_gap], rows[in_gap]
    yield answer_rows, (tags.pos[answers], tags.morph[answers]), 8
    holders, bits = np.nonzero(tags.morph[answers, None] >> np.arange(len(FEATURES), dtype=np.uint64) & 1)
    yield answer_rows[holders], (bits,), 2

    has_tags = np.isin(gaps.rows, rows) & is_form[gaps.rows]
    rows, firsts, stops = gaps.rows[has_tags], gaps.firsts[has_tags], gaps.stops[has_tags]
    forms = _hashed(tags.pos.astype(np.uint64), 0, tags.morph)

    def at(places: np.ndarray, column: np.ndarray) -> np.ndarray:
        inside = (places >= tags.offsets[rows]) & (places < tags.offsets[rows + 1])
        return np.where(inside, column.take(places, mode="clip"), _NOTHING)

    # Of a longer answer, the word that touches each side stands for it.
    for inner, outer, further in ((firsts, firsts - 1, firsts - 2), (stops - 1, stops, stops + 1)):
        answer, answer_form = (np.where(firsts < stops, at(inner, column), _NOTHING) for column in (tags.words, forms))
        beside = at(outer, forms)
        yield rows, (at(outer, tags.words),), 1
        yield rows, (beside,), 6
        yield rows, (at(further, forms),), 4
        yield rows, (beside, answer_form), 4
        yield rows, (beside, answer), 8
