"""What the pair model looks at: ways in which two exercises agree, each from 0 to 1.

With several gaps, a signal is the share of the gaps of both exercises that find a partner, in any order.
"""

from collections.abc import Hashable, Sequence

import numpy as np

from corpus.content import Content
from similarity.engine.arrays import numbered, offsets_of, owners
from similarity.engine.language.grammar import POS, morph_bits
from similarity.engine.pairs.clauses import Clauses
from similarity.engine.pairs.cues import cue_words, step
from similarity.engine.pairs.sketches import Sequences, Sketch, is_pos, joined
from similarity.engine.scores.features import Features
from similarity.engine.scores.profile import BLOCKS
from similarity.engine.scores.terms import HASH_BITS

# Signals are stored in this order. docs/reference/score.md says what each one means.
SIGNALS = (
    "words",
    "structure",
    "syntax",
    "wording",
    "nearby",
    "ending",
    "form",
    "neighbours",
    "frame",
    "trigger",
    "verbs",
    "sentence_type",
    "no_contrast",
    "governor",
)

_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM")
_VERB_FORMS = morph_bits("VerbForm=Fin,Inf,Part,Ger")
_ENDING_LETTERS = 2
_STEM_LETTERS = 4
_NEARBY_WORDS = 3
# Without it, `gewartet` starts like `warten`.
_PARTICIPLE_PREFIX = "ge"


def block_signals(features: Features, a: np.ndarray, b: np.ndarray, blocks: np.ndarray) -> dict[str, np.ndarray]:
    """Each block's own cosine, so that a corpus's choice of weights leaves the priority alone."""
    cells = owners(features.offsets) * len(BLOCKS) + (features.terms >> HASH_BITS)
    squares = np.bincount(cells, features.values**2, len(features) * len(BLOCKS)).reshape(-1, len(BLOCKS))
    cosines = np.minimum(blocks / np.maximum(np.sqrt(squares[a] * squares[b]), 1e-9), 1)
    return dict(zip(BLOCKS, cosines.T, strict=True))


class _Tasks:
    """Compares the surroundings of gaps that set the same task, in any of the ways of numbering tasks."""

    def __init__(self, sketch: Sketch, a: np.ndarray, b: np.ndarray, *numberings: np.ndarray) -> None:
        self._a, self._b, self._offsets = a, b, sketch.tags.gap_offsets
        counts = np.diff(self._offsets)
        single = (counts[a] == 1) & (counts[b] == 1)
        shared = [(tasks, sketch.per_gap(tasks).common(a, b) > 0) for tasks in numberings]
        self._shared = [(tasks, np.flatnonzero(some)) for tasks, some in shared]
        self._several = [(tasks, np.flatnonzero(some & ~single)) for tasks, some in shared]
        self._single = np.flatnonzero(single & np.any([some for _, some in shared], axis=0))
        self._left, self._right = (self._offsets[rows[self._single]] for rows in (a, b))

    def agree(self, *views: np.ndarray) -> np.ndarray:
        """Each view has a value for every gap."""
        items = np.column_stack([joined(view, np.array(place)) for place, view in enumerate(views)])
        shares = self._shares(self._several, items.ravel(), np.full(len(items), len(views)))
        # Most pairs have one gap a side, and need no matching.
        shares[self._single] = (items[self._left] == items[self._right]).mean(axis=1)
        return shares

    def overlap(self, items: np.ndarray, counts: np.ndarray) -> np.ndarray:
        """Each gap has `counts` of the items, in any order."""
        return self._shares(self._shared, items, counts)

    def _shares(self, ways: list[tuple[np.ndarray, np.ndarray]], items: np.ndarray, counts: np.ndarray) -> np.ndarray:
        shares = np.zeros(len(self._a))
        for tasks, pairs in ways:
            if len(pairs):
                bags = Sequences.bags(joined(np.repeat(tasks, counts), items), offsets_of(counts)[self._offsets])
                shares[pairs] = np.maximum(shares[pairs], bags.share(self._a[pairs], self._b[pairs]))
        return shares


def gap_signals(sketch: Sketch, contents: Sequence[Content], a: np.ndarray, b: np.ndarray) -> dict[str, np.ndarray]:
    """The surroundings of two gaps count only where the gaps ask for the same answer, or for one that is made alike."""
    tags = sketch.tags
    is_content = is_pos(tags.pos, *_CONTENT)
    running = offsets_of(is_content)
    open_class = running[sketch.stops] > running[sketch.firsts]
    endings = numbered([text[-_ENDING_LETTERS:].lower() for text in sketch.answer_texts])
    forms = sketch.within(joined(tags.pos, tags.morph))
    tagged = np.array([bool(pipeline) for pipeline in tags.pipelines], bool)[sketch.gap_rows]
    tasks = _Tasks(sketch, a, b, sketch.answers, _makings(sketch, contents, open_class))

    near = {
        (level, distance): sketch.beside(distance, values)
        for level, values in enumerate(_levels(sketch, is_content))
        for distance in (-2, -1, 1, 2)
    }
    sides = [(level, distance) for level, distance in near if abs(distance) == 1]
    asks = np.array([text.rstrip("\"' ").endswith(("?", "？")) for text in tags.texts], bool)
    stems = numbered([form.removeprefix(_PARTICIPLE_PREFIX)[:_STEM_LETTERS] for _, form in sketch.forms])[sketch.words]
    clauses = Clauses(sketch)
    nearby, counts = clauses.around(_NEARBY_WORDS)
    return {
        "answer": sketch.answer_bags.share(a, b),
        "ending": sketch.per_gap(np.where(open_class, -1 - endings, sketch.answers)).share(a, b),
        "form": sketch.per_gap(np.where(tagged, forms, sketch.answers)).share(a, b),
        "neighbours": tasks.agree(*(near[side] for side in sides)),
        "frame": tasks.agree(*(joined(near[level, side], near[level, 2 * side]) for level, side in sides)),
        "nearby": tasks.overlap(stems[nearby], counts),
        "trigger": tasks.agree(_triggers(sketch, is_content, stems)),
        "governor": tasks.agree(np.append(stems, -1)[clauses.verbs()]),
        "verbs": tasks.agree(_verb_forms(sketch)[sketch.gap_rows]),
        "sentence_type": tasks.agree(asks[sketch.gap_rows]),
    }


def _makings(sketch: Sketch, contents: Sequence[Content], open_class: np.ndarray) -> np.ndarray:
    """For each gap, a number below 0 for its answer's helper words or its step from a cue, or else its answer's number.

    `would have cost` is made like `would have caught`.
    """
    gaps = np.flatnonzero(open_class)
    rows = sketch.gap_rows[gaps].tolist()
    cues = {row: cue_words(contents[row]) for row in set(rows)}
    ways: dict[int, Hashable] = {}
    for gap, row in zip(gaps.tolist(), rows, strict=True):
        helpers, _, word = sketch.answer_texts[gap].lower().rpartition(" ")
        if helpers:
            ways[gap] = helpers
        elif cues[row] and (edits := step(cues[row], word)) is not None:
            ways[gap] = edits
    makings = sketch.answers.copy()
    makings[list(ways)] = -1 - numbered(list(ways.values()))
    return makings


def _levels(sketch: Sketch, is_content: np.ndarray) -> tuple[np.ndarray, ...]:
    """Each token seen ever more loosely: as its word; as its class if it is a content word; as its role."""
    pos, words = sketch.tags.pos, sketch.words + len(POS)
    classes = np.where(is_pos(pos, "PROPN", "PRON"), POS.index("NOUN"), pos)
    roles = joined(classes, sketch.tags.morph & _VERB_FORMS)
    return words, np.where(is_content, pos, words), np.where(pos > 0, roles, words)


def _triggers(sketch: Sketch, is_content: np.ndarray, stems: np.ndarray) -> np.ndarray:
    """The stem of the last content word before each gap, which often governs it: `interessiert sich ___`."""
    latest = np.maximum.accumulate(np.where(is_content, np.arange(len(is_content)), -1))
    places = np.append(-1, latest)[sketch.firsts]
    found = places >= sketch.tags.offsets[sketch.gap_rows]
    # A gap without one gets a number that no other gap has.
    triggers = -1 - np.arange(len(places))
    triggers[found] = stems[places[found]]
    return triggers


def _verb_forms(sketch: Sketch) -> np.ndarray:
    """Which verb forms stand outside each exercise's gaps. A participle tells `hat gesehen` from `hat Hunger`."""
    verbs = is_pos(sketch.tags.pos, "VERB", "AUX") & ~sketch.in_gap
    forms = np.zeros(len(sketch.tags), np.uint64)
    np.bitwise_or.at(forms, sketch.token_rows[verbs], sketch.tags.morph[verbs] & _VERB_FORMS)
    return forms
