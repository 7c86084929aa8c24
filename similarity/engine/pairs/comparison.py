"""Everything that is stored about a pair: its score, its kind, its differences and the pair model's signals."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from corpus.content import Content, normalise, options, spoken
from corpus.copies import is_exact_copy
from similarity.engine.arrays import Rows, distinct, numbered
from similarity.engine.language.scored_text import Asks
from similarity.engine.language.tags import Tags
from similarity.engine.pairs.contrasts import Contrasts, answers_differ, other_subjects, same_content_words
from similarity.engine.pairs.kinds import DEFAULT_PROTECTED, Difference, Kind
from similarity.engine.pairs.signals import SIGNALS, block_signals, gap_signals
from similarity.engine.pairs.sketches import Sketch
from similarity.engine.scores.features import Features, block_parts, rounded
from similarity.engine.scores.terms import ANSWERS

# Protection errs on the safe side, so it starts at a lower share of common words than the name "contrast" does.
_PROTECTED_FROM = 0.5
_CONTRAST_FROM = 0.6
_PROMPT_WORDS = 2
_SHORT_WORDS = 5
_LETTERS_FROM = 0.65
_LEAST_CONTAINED_WORDS = 3
_FEW_WORDS = 3
_MOST_ANSWERS = 0.5
# As much as one shared word beside the gap gives. A like word class on one side alone gives a third.
_FRAME_FROM = 0.5
_GRAMMATICAL = Difference.NEGATION | Difference.NUMBER | Difference.PERSON | Difference.TENSE


@dataclass(frozen=True, eq=False)
class Comparisons:
    """One entry for each pair. `differences` holds `Difference` bits, and `blocks` sum to `score`."""

    score: np.ndarray
    blocks: np.ndarray
    kind: list[Kind]
    differences: np.ndarray
    signals: np.ndarray

    def __len__(self) -> int:
        return len(self.kind)


def compare(
    contents: Sequence[Content],
    tags: Tags,
    features: Features,
    a_rows: Rows,
    b_rows: Rows,
    keys: Sequence[Hashable] | None = None,
    protected: int = DEFAULT_PROTECTED,
) -> Comparisons:
    """`keys` are the contents' digests, if at hand. `protected` decides only which pairs are called contrasts."""
    if len(a_rows) != len(b_rows):
        raise ValueError(f"A pair needs two rows, but there are {len(a_rows)} first and {len(b_rows)} second ones.")
    used, places = distinct(np.concatenate([np.asarray(a_rows, np.int64), np.asarray(b_rows, np.int64)]))
    a, b = np.split(places.astype(np.int64), 2)
    if len(used) < len(tags):
        tags, features = tags.take(used), features.take(used)
        contents = [contents[row] for row in used.tolist()]
        keys = None if keys is None else [keys[row] for row in used.tolist()]
    sketch = Sketch(tags)
    comparable = sketch.language_numbers[a] == sketch.language_numbers[b]
    wording = sketch.masked.share(a, b)
    likeness = _likeness(sketch, a, b, wording)
    same_text = _equal(lambda row: normalise(contents[row].text), a, b, comparable)
    # Markup can part the digests of copies, and hints can part two exercises that have one digest.
    exact = _equal(lambda row: contents[row].digest if keys is None else keys[row], a, b, same_text)
    exact |= _equal(tags.texts.__getitem__, a, b, comparable & (wording == 1))
    candidates = zip(a[exact].tolist(), b[exact].tolist(), strict=True)
    exact[exact] = [is_exact_copy(contents[one], contents[other]) for one, other in candidates]
    # Copies may list their accepted answers in another order, and only the first is filled in.
    blocks = block_parts(features, a, np.where(exact, a, b))
    differences = _differences(sketch, a, b, likeness) * (comparable & ~exact)
    # Two questions with one stock answer share no task, and the answers block has left such an answer out.
    tells = (np.maximum(tags.asks[a], tags.asks[b]) < Asks.FACT) | (blocks[:, ANSWERS] > 0)
    gaps = {name: values * tells for name, values in gap_signals(sketch, contents, a, b).items()}

    conflict = conflicting(contents, a, b, same_text & ~exact)
    differences[conflict] = Difference.ANSWER
    same_sentence = (wording == 1) & (differences == 0)
    same_options = _equal(lambda row: _options(contents[row]), a, b, same_sentence & ~exact)
    common = sketch.filled.common(a, b)
    contained, added = _contained(sketch, a, b, common)
    moved = _gap_moved(sketch, a, b, common, wording)
    marked = differences & int(protected)
    words_swapped = (wording >= _CONTRAST_FROM) & (sketch.masked.lengths[a] == sketch.masked.lengths[b])
    like_frames = (gaps["neighbours"] >= _FRAME_FROM * gaps["answer"]) | words_swapped
    # The first that holds names the pair. A sentence and the same with `not` at its end are a contrast.
    kinds = {
        Kind.EXACT: exact,
        Kind.CONFLICT: conflict,
        Kind.OPTIONS: same_sentence & ~same_options,
        Kind.GAP: moved,
        Kind.CONTAINED: contained & ((added > _FEW_WORDS) | (marked <= Difference.ANSWER)),
        Kind.CONTRAST: (marked > 0) & (likeness >= _CONTRAST_FROM),
        Kind.FRAME: (gaps["answer"] >= _MOST_ANSWERS) & like_frames,
    }
    names = [*kinds, Kind.TOPIC]
    chosen = np.select([holds & comparable for holds in kinds.values()], list(range(len(kinds))), len(kinds))

    # A gap that only widens, or a sentence cut from a passage, asks the same whatever the count of answers says.
    same_gaps = contained & (added > _FEW_WORDS)
    same_gaps[moved] = sketch.gapped.nested(a[moved], b[moved])
    measures = block_signals(features, a, b, blocks) | {name: np.maximum(gaps[name], same_gaps) for name in gaps}
    measures["wording"] = wording
    measures["no_contrast"] = measures["answer"] * (differences & int(_GRAMMATICAL) == 0)
    signals = np.column_stack([measures[name] for name in SIGNALS]).astype(np.float32)
    signals[exact] = 1
    signals[~comparable] = 0
    score = rounded(blocks.sum(axis=1)).astype(np.float32)
    return Comparisons(score, blocks, [names[place] for place in chosen.tolist()], differences, signals)


def conflicting(contents: Sequence[Content], a: np.ndarray, b: np.ndarray, where: np.ndarray) -> np.ndarray:
    """Which of the pairs `where` put one question with one set of options, and mark different options as right."""
    same_question = _equal(lambda row: _question(contents[row]), a, b, where)
    return same_question & ~_equal(lambda row: _right_options(contents[row]), a, b, same_question)


def differing_words(tags: Tags) -> dict[Difference, tuple[list[str], list[str]]]:
    """For two exercises: each difference that `compare` finds, with its words on either side."""
    sketch, a, b = Sketch(tags), np.array([0]), np.array([1])
    same_answers = ~answers_differ(sketch, a, b)
    found = {} if same_answers[0] else {Difference.ANSWER: (list(tags.answers(0)), list(tags.answers(1)))}
    changes = [other_subjects(sketch, a, b, same_answers)]
    if _close(sketch, a, b, _likeness(sketch, a, b, sketch.masked.share(a, b)))[0]:
        changes.append(Contrasts(sketch).changed(a, b, same_answers))
    for difference, sides in product(Difference, changes):
        left, right = (sketch.texts(side.tokens[side.differences & difference > 0]) for side in sides)
        if left or right:
            found.setdefault(difference, (left, right))
    return found


def _equal(key: Callable[[int], Hashable], a: np.ndarray, b: np.ndarray, where: np.ndarray) -> np.ndarray:
    """Whether both rows have the same key, asked once of each row, and only for the pairs `where` it matters."""
    rows, places = distinct(np.concatenate([a[where], b[where]]))
    left, right = np.split(numbered([key(row) for row in rows.tolist()])[places], 2)
    equal = where.copy()
    equal[where] = left == right
    return equal


def _options(content: Content) -> Hashable:
    return tuple(frozenset(options(gap)) for gap in content.gaps)


def _question(content: Content) -> Hashable:
    """All that a learner sees. Another hint or picture can make another answer right."""
    texts = (content.text, content.context, content.instruction, content.hint, *(gap.hint for gap in content.gaps))
    return content.media, _options(content), *map(normalise, texts)


def _right_options(content: Content) -> Hashable:
    """Typed gaps are left out: two typed answers can both be right."""
    return tuple(frozenset(map(spoken, (gap.answer, *gap.alternatives))) for gap in content.gaps if gap.distractors)


def _likeness(sketch: Sketch, a: np.ndarray, b: np.ndarray, wording: np.ndarray) -> np.ndarray:
    """The share of common words. Inflection hides those of `du fährst` and `er fährt`, so short texts go by letters."""
    longer = np.maximum(sketch.filled.lengths[a], sketch.filled.lengths[b])
    limit = np.where(sketch.answer_bags.share(a, b) < 1, _SHORT_WORDS, _PROMPT_WORDS)
    short = np.flatnonzero((longer <= limit) & (wording < _CONTRAST_FROM))
    left, right = ([sketch.tags.texts[row].lower() for row in rows[short].tolist()] for rows in (a, b))
    letters = cpdist(left, right, scorer=Indel.normalized_similarity, score_cutoff=_LETTERS_FROM)
    likeness = wording.copy()
    likeness[short] = np.maximum(wording[short], letters)
    return likeness


def _close(sketch: Sketch, a: np.ndarray, b: np.ndarray, likeness: np.ndarray) -> np.ndarray:
    return (likeness >= _PROTECTED_FROM) | same_content_words(sketch, a, b)


def _differences(sketch: Sketch, a: np.ndarray, b: np.ndarray, likeness: np.ndarray) -> np.ndarray:
    same_answers = ~answers_differ(sketch, a, b)
    differences = ~same_answers * int(Difference.ANSWER)
    differences[other_subjects(sketch, a, b, same_answers)[0].pairs] |= int(Difference.PERSON)
    close = _close(sketch, a, b, likeness)
    differences[close] |= Contrasts(sketch).differences(a[close], b[close], same_answers[close])
    return differences


def _gap_moved(sketch: Sketch, a: np.ndarray, b: np.ndarray, common: np.ndarray, wording: np.ndarray) -> np.ndarray:
    tags, lengths = sketch.tags, sketch.filled.lengths
    same_words = (common > 0) & (common == lengths[a]) & (common == lengths[b])
    # A gap that widens within one word leaves the words around it as they were.
    widened = _equal(tags.texts.__getitem__, a, b, same_words) & (sketch.answer_bags.share(a, b) < 1)
    return same_words & ((wording < 1) | widened)


def _contained(sketch: Sketch, a: np.ndarray, b: np.ndarray, common: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Whether the longer one has the shorter one's words in one piece and all its answers, and how many words more."""
    words, answers = sketch.filled, sketch.answer_bags
    short, long = np.where(words.lengths[a] < words.lengths[b], (a, b), (b, a))
    added = words.lengths[long] - words.lengths[short]
    contained = (common == words.lengths[short]) & (common >= _LEAST_CONTAINED_WORDS) & (added > 0)
    short, long = short[contained], long[contained]
    unbroken = [part in whole for part, whole in zip(words.strings[short], words.strings[long], strict=True)]
    contained[contained] = np.array(unbroken, bool) & (answers.common(short, long) == answers.lengths[short])
    return contained, added
