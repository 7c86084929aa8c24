"""What the pair model looks at: ways in which two exercises agree, each from 0 to 1.

With several gaps, a signal is the share of the gaps of both exercises that find a partner, in any order.
"""

from collections.abc import Sequence

import numpy as np

from corpus.content import Content

from .arrays import offsets_of, owners
from .cues import cue_words, step
from .features import Features
from .grammar import POS, morph_bits
from .profile import BLOCKS
from .sketches import Sequences, Sketch, is_pos, joined, numbered
from .terms import HASH_BITS

# Signals are stored in this order. docs/priority.md says what each one means.
SIGNALS = (
    "words",
    "structure",
    "syntax",
    "wording",
    "answer",
    "ending",
    "form",
    "neighbours",
    "frame",
    "trigger",
    "verbs",
    "sentence_type",
    "no_contrast",
    "repeated",
)

_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM")
_VERB_FORMS = morph_bits("VerbForm=Fin,Inf,Part,Ger")
_ENDING_LETTERS = 2
_STEM_LETTERS = 4


def block_signals(features: Features, a: np.ndarray, b: np.ndarray, blocks: np.ndarray) -> dict[str, np.ndarray]:
    """Each block's own cosine, so that a corpus's choice of weights leaves the priority alone."""
    cells = owners(features.offsets) * len(BLOCKS) + (features.terms >> HASH_BITS)
    squares = np.bincount(cells, features.values**2, len(features) * len(BLOCKS)).reshape(-1, len(BLOCKS))
    cosines = np.minimum(blocks / np.maximum(np.sqrt(squares[a] * squares[b]), 1e-9), 1)
    return dict(zip(BLOCKS, cosines.T, strict=True))


def gap_signals(sketch: Sketch, contents: Sequence[Content], a: np.ndarray, b: np.ndarray) -> dict[str, np.ndarray]:
    """The surroundings of two gaps count only where the gaps ask for the same answer, or the same step from a cue."""
    tags = sketch.tags
    is_content = is_pos(tags.pos, *_CONTENT)
    running = offsets_of(is_content)
    open_class = running[sketch.stops] > running[sketch.firsts]
    steps = _steps(sketch, contents, open_class)
    answer = sketch.answer_bags.share(a, b)
    cued = np.bincount(sketch.gap_rows, steps < 0, len(tags)) > 0
    answered, stepped = np.flatnonzero(answer > 0), np.flatnonzero(cued[a] & cued[b])

    def with_task(*views: np.ndarray) -> np.ndarray:
        agreement = np.zeros(len(a))
        for tasks, pairs in ((sketch.answers, answered), (steps, stepped)):
            if len(pairs):
                items = np.column_stack([joined(tasks, view, np.array(place)) for place, view in enumerate(views)])
                bags = Sequences.bags(items.ravel(), tags.gap_offsets * len(views))
                agreement[pairs] = np.maximum(agreement[pairs], bags.share(a[pairs], b[pairs]))
        return agreement

    near = {
        (level, distance): sketch.beside(distance, values)
        for level, values in enumerate(_levels(sketch, is_content))
        for distance in (-2, -1, 1, 2)
    }
    sides = [(level, distance) for level, distance in near if abs(distance) == 1]
    endings = numbered([text[-_ENDING_LETTERS:].lower() for text in sketch.answer_texts])
    forms = sketch.within(joined(tags.pos, tags.morph))
    tagged = np.array([bool(pipeline) for pipeline in tags.pipelines], bool)[sketch.gap_rows]
    asks = np.array([text.rstrip("\"' ").endswith(("?", "？")) for text in tags.texts], bool)
    triggers = _triggers(sketch, is_content)
    return {
        "answer": answer,
        "ending": sketch.per_gap(np.where(open_class, -1 - endings, sketch.answers)).share(a, b),
        "form": sketch.per_gap(np.where(tagged, forms, sketch.answers)).share(a, b),
        "neighbours": with_task(*(near[side] for side in sides)),
        "frame": with_task(*(joined(near[level, side], near[level, 2 * side]) for level, side in sides)),
        "trigger": with_task(triggers),
        "verbs": with_task(_verb_forms(sketch)[sketch.gap_rows]),
        "sentence_type": with_task(asks[sketch.gap_rows]),
    }


def _steps(sketch: Sketch, contents: Sequence[Content], open_class: np.ndarray) -> np.ndarray:
    """For each gap, a number below 0 for the step from its cue, or else its answer's number."""
    gaps = np.flatnonzero(open_class)
    rows = sketch.gap_rows[gaps].tolist()
    cues = {row: cue_words(contents[row]) for row in set(rows)}
    found = {
        gap: step(cues[row], sketch.answer_texts[gap])
        for gap, row in zip(gaps.tolist(), rows, strict=True)
        if cues[row]
    }
    found = {gap: one for gap, one in found.items() if one is not None}
    steps = sketch.answers.copy()
    steps[list(found)] = -1 - numbered(list(found.values()))
    return steps


def _levels(sketch: Sketch, is_content: np.ndarray) -> tuple[np.ndarray, ...]:
    """Each token seen ever more loosely: as its word; as its class if it is a content word; as its role."""
    pos, words = sketch.tags.pos, sketch.words + len(POS)
    classes = np.where(is_pos(pos, "PROPN", "PRON"), POS.index("NOUN"), pos)
    roles = joined(classes, sketch.tags.morph & _VERB_FORMS)
    return words, np.where(is_content, pos, words), np.where(pos > 0, roles, words)


def _triggers(sketch: Sketch, is_content: np.ndarray) -> np.ndarray:
    """The stem of the last content word before each gap, which often governs it: `interessiert sich ___`."""
    stems = numbered([form[:_STEM_LETTERS] for _, form in sketch.forms])
    latest = np.maximum.accumulate(np.where(is_content, np.arange(len(is_content)), -1))
    places = np.append(-1, latest)[sketch.firsts]
    found = places >= sketch.tags.offsets[sketch.gap_rows]
    # A gap without one gets a number that no other gap has.
    triggers = -1 - np.arange(len(places))
    triggers[found] = stems[sketch.words[places[found]]]
    return triggers


def _verb_forms(sketch: Sketch) -> np.ndarray:
    """Which verb forms stand outside each exercise's gaps. A participle tells `hat gesehen` from `hat Hunger`."""
    verbs = is_pos(sketch.tags.pos, "VERB", "AUX") & ~sketch.in_gap
    forms = np.zeros(len(sketch.tags), np.uint64)
    np.bitwise_or.at(forms, sketch.token_rows[verbs], sketch.tags.morph[verbs] & _VERB_FORMS)
    return forms
