"""Where two exercises that share most of their words differ in a way that matters to a learner."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from similarity.engine.arrays import distinct, numbered, owners, positions, run_starts, take_runs
from similarity.engine.language.grammar import morph_bits
from similarity.engine.pairs.clauses import subjects
from similarity.engine.pairs.kinds import Difference
from similarity.engine.pairs.marks import FINITE, NUMBERS, PERSONS, Mark, marks_of, opens_sentence
from similarity.engine.pairs.sketches import Sequences, Sketch, is_pos, joined
from similarity.engine.threads import in_threads

_STEM_LETTERS = 3
# A shorter word has no room for both a stem and an ending.
_INFLECTED_LETTERS = 4
_TOKENS_AT_ONCE = 100_000


@dataclass(frozen=True, eq=False)
class Changed:
    """One side's tokens that the other side lacks: each one's pair, its place, and the differences it makes."""

    pairs: np.ndarray
    tokens: np.ndarray
    differences: np.ndarray


def answers_differ(sketch: Sketch, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """A capital that only opens a sentence is no difference, and neither is the order of a passage's sentences."""
    before, after = sketch.beside(-1, sketch.words), sketch.beside(1, sketch.words)
    in_order = Sequences(sketch.answers, sketch.tags.gap_offsets).share(a, b) == 1
    moved = np.flatnonzero(~in_order & (sketch.answer_bags.share(a, b) == 1))
    same = in_order.copy()
    same[moved] = sketch.per_gap(sketch.answers, before, after).share(a[moved], b[moved]) == 1

    pairs = np.flatnonzero(in_order)
    (left, offsets), (right, _) = (take_runs(sketch.tags.gap_offsets, rows[pairs]) for rows in (a, b))
    written, tails = numbered(sketch.answer_texts), numbered([answer[1:] for answer in sketch.answer_texts])
    opens = opens_sentence(sketch, sketch.firsts, sketch.gap_rows)
    excused = (opens[left] | opens[right]) & (tails[left] == tails[right])
    same[pairs[owners(offsets)[(written[left] != written[right]) & ~excused]]] = False
    return ~same


def other_subjects(sketch: Sketch, a: np.ndarray, b: np.ndarray, where: np.ndarray) -> tuple[Changed, Changed]:
    """In the pairs `where` the answers are the same: the subjects for which one verb form stands in another person."""
    places, persons = subjects(sketch)
    has_subject = np.bincount(sketch.gap_rows, places >= 0, len(sketch.tags)) > 0
    pairs = np.flatnonzero(where & has_subject[a] & has_subject[b])
    pairs = pairs[Sequences(sketch.answers, sketch.tags.gap_offsets).share(a[pairs], b[pairs]) == 1]
    (left, offsets), (right, _) = (take_runs(sketch.tags.gap_offsets, rows[pairs]) for rows in (a, b))
    differ = (persons[left] != persons[right]) & (places[left] >= 0) & (places[right] >= 0)
    pairs = pairs[owners(offsets)[differ]]
    bits = np.full(len(pairs), int(Difference.PERSON))
    return Changed(pairs, places[left[differ]], bits), Changed(pairs, places[right[differ]], bits)


def same_content_words(sketch: Sketch, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """`Ich warte auf dich` and `Du wartest auf mich` share one word in four, but only their grammar differs."""
    tokens = np.flatnonzero(is_pos(sketch.tags.pos, "NOUN", "PROPN", "VERB", "ADJ") & ~sketch.in_gap)
    stems = _stems(sketch, tokens, _opening)
    sums = np.bincount(sketch.token_rows[tokens], joined(stems, stems) >> 8, len(sketch.tags))
    return (sums[a] == sums[b]) & (sums[a] > 0)


class Contrasts:
    """Judges only the words that one side has and the other lacks, so a tagger's slip on a shared word is harmless."""

    def __init__(self, sketch: Sketch) -> None:
        self._sketch = sketch
        self._marks = marks_of(sketch)
        self._stems, self._outlines = _noun_stems(sketch, _opening), _noun_stems(sketch, _outline)
        self._verb_stems = _verb_stems(sketch, self._marks)
        governing = (self._marks & int(NUMBERS | PERSONS | Mark.NEGATION) > 0) | (self._stems > 0)
        self._governs = governing & (self._marks & int(Mark.VERBAL) == 0)
        self._has_numeral = np.bincount(sketch.token_rows, self._marks & Mark.NUMERAL, len(sketch.tags)) > 0
        # A word's second use in an exercise is another key than its first, so that repeats are counted.
        words = sketch.words.astype(np.int64) * 2 + (self._marks & Mark.POLITE > 0)
        uses = sketch.token_rows << 32 | words
        order = np.argsort(uses, kind="stable")
        starts = run_starts(uses[order])
        repeats = np.empty(len(order), np.int64)
        repeats[order] = np.arange(len(order)) - np.repeat(starts, np.diff(starts, append=len(order)))
        self._keys = joined(words, repeats)

    def differences(self, a: np.ndarray, b: np.ndarray, same_answers: np.ndarray) -> np.ndarray:
        def batch(pairs: np.ndarray) -> np.ndarray:
            sides = self.changed(a[pairs], b[pairs], same_answers[pairs])
            left, right = (_union(side.pairs, side.differences, len(pairs)) for side in sides)
            return left | right

        lengths = np.diff(self._sketch.tags.offsets)
        cuts = run_starts(np.cumsum(lengths[a] + lengths[b]) // _TOKENS_AT_ONCE)[1:]
        return np.concatenate(list(in_threads(batch, np.split(np.arange(len(a)), cuts))))

    def changed(self, a: np.ndarray, b: np.ndarray, same_answers: np.ndarray) -> tuple[Changed, Changed]:
        """Where the answers stay and a noun is swapped, another person or number is only part of a rewording."""
        sides = []
        for rows in (a, b):
            tokens, offsets = take_runs(self._sketch.tags.offsets, rows)
            sides.append((owners(offsets), tokens))
        keys = [pairs << 40 | self._keys[tokens] for pairs, tokens in sides]
        lacking = [positions(np.sort(other), own) < 0 for own, other in (keys, keys[::-1])]
        left, right = ((pairs[kept], tokens[kept]) for (pairs, tokens), kept in zip(sides, lacking, strict=True))
        both_count = self._has_numeral[a] & self._has_numeral[b]
        reworded = same_answers & self._has_new_noun(*left, *right, len(a)) & self._has_new_noun(*right, *left, len(a))
        return self._judged(*left, *right, both_count, reworded), self._judged(*right, *left, both_count, reworded)

    def _has_new_noun(
        self, pairs: np.ndarray, tokens: np.ndarray, other_pairs: np.ndarray, others: np.ndarray, count: int
    ) -> np.ndarray:
        """Whether a pair's tokens hold a noun or name that the other side has in neither number."""
        nouns, other_nouns = self._stems[tokens] > 0, self._stems[others] > 0
        pairs, tokens, other_pairs, others = pairs[nouns], tokens[nouns], other_pairs[other_nouns], others[other_nouns]
        known = _found(pairs, self._stems[tokens] >> 1, other_pairs, self._stems[others] >> 1)
        known |= self._inflected(pairs, tokens, other_pairs, others)
        return np.bincount(pairs[~known], minlength=count) > 0

    def _inflected(
        self, pairs: np.ndarray, tokens: np.ndarray, other_pairs: np.ndarray, others: np.ndarray
    ) -> np.ndarray:
        """The lowest bit of a stem says plural, so flipping it finds the same noun in the other number."""
        found = np.zeros(len(tokens), bool)
        nouns, other_nouns = self._stems[tokens] > 0, self._stems[others] > 0
        for stems in (self._stems, self._outlines):
            found[nouns] |= _found(
                pairs[nouns], stems[tokens[nouns]] ^ 1, other_pairs[other_nouns], stems[others[other_nouns]]
            )
        return found

    def _conjugated(
        self, pairs: np.ndarray, tokens: np.ndarray, other_pairs: np.ndarray, others: np.ndarray
    ) -> np.ndarray:
        """Whether the other side has what looks like the same verb in another form."""
        found = [
            (stems[tokens] > 0) & _found(pairs, stems[tokens], other_pairs, stems[others]) for stems in self._verb_stems
        ]
        return np.any(found, axis=0)

    def _judged(
        self,
        pairs: np.ndarray,
        tokens: np.ndarray,
        other_pairs: np.ndarray,
        others: np.ndarray,
        both_count: np.ndarray,
        reworded: np.ndarray,
    ) -> Changed:
        count = len(both_count)
        marks, other_marks = self._marks[tokens], self._marks[others]
        ours, theirs = _union(pairs, marks, count)[pairs], _union(other_pairs, other_marks, count)[pairs]

        def has(mark: Mark, values: np.ndarray = marks) -> np.ndarray:
            return values & int(mark) > 0

        def opposed(group: Mark) -> np.ndarray:
            return has(group) & has(group, theirs) & has(group, ours ^ theirs)

        def outnumbering(mark: Mark) -> np.ndarray:
            own, other = np.bincount(pairs, has(mark), count), np.bincount(other_pairs, has(mark, other_marks), count)
            return has(mark) & (own != other)[pairs]

        inflected = self._inflected(pairs, tokens, other_pairs, others)
        # Taggers take participles for finite verbs, so a participle counts only where a finite verb changes too.
        retimed = opposed(FINITE | Mark.PERFECT) & has(FINITE, ours) & has(FINITE, theirs)
        retimed |= has(Mark.FUTURE) & ~has(Mark.FUTURE, theirs)
        retimed |= outnumbering(Mark.AUXILIARY) | outnumbering(Mark.PROGRESSIVE) | has(Mark.MODAL)
        # Taggers miss many tenses. A verb in another form is one, unless its subject or a negation changed with it.
        caused = np.isin(pairs, np.append(pairs[self._governs[tokens]], other_pairs[self._governs[others]]))
        retimed |= self._conjugated(pairs, tokens, other_pairs, others) & ~caused & ~opposed(NUMBERS | PERSONS)
        meant = ~reworded[pairs]
        found = {
            Difference.NEGATION: outnumbering(Mark.NEGATION),
            Difference.NUMBER: (meant & (opposed(NUMBERS) | inflected)) | (has(Mark.NUMERAL) & both_count[pairs]),
            Difference.PERSON: meant & (opposed(PERSONS) | opposed(Mark.SPEAKER | Mark.HEARER)),
            Difference.TENSE: retimed,
            Difference.NAME: has(Mark.NAME) & has(Mark.NAME, theirs),
            Difference.DATE: has(Mark.DATE) & has(Mark.DATE, theirs),
        }
        return Changed(pairs, tokens, np.sum([where * int(difference) for difference, where in found.items()], axis=0))


def _found(pairs: np.ndarray, values: np.ndarray, other_pairs: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Whether each value is among the other side's values of the same pair."""
    return positions(np.sort(other_pairs << 32 | others), pairs << 32 | values) >= 0


def _union(pairs: np.ndarray, bits: np.ndarray, count: int) -> np.ndarray:
    union = np.zeros(count, np.int64)
    starts = run_starts(pairs)
    union[pairs[starts]] = np.bitwise_or.reduceat(bits, starts)
    return union


def _opening(word: str) -> str:
    return word[:_STEM_LETTERS]


def _outline(word: str) -> str:
    """What `foot` keeps in `feet`."""
    return word[:1] + word[-1:]


def _noun_stems(sketch: Sketch, cut: Callable[[str], str]) -> np.ndarray:
    """Twice a number for the `cut` of a noun or name, plus one in the plural. 0 for other words."""
    nouns = np.flatnonzero(is_pos(sketch.tags.pos, "NOUN", "PROPN"))
    stems = np.zeros(len(sketch.words), np.int64)
    stems[nouns] = _stems(sketch, nouns, cut) * 2 + (sketch.tags.morph[nouns] & morph_bits("Number=Plur") > 0)
    return stems


def _verb_stems(sketch: Sketch, marks: np.ndarray) -> np.ndarray:
    """Two numbers for each verb, for an ending that changes (`parlerai`) and for a middle (`gitmiyorum`). Else 0."""
    is_long = np.array([len(form) >= _INFLECTED_LETTERS for _, form in sketch.forms], bool)[sketch.words]
    verbs = np.flatnonzero((marks & int(Mark.VERBAL) > 0) & is_long)
    stems = np.zeros((2, len(sketch.words)), np.int64)
    stems[:, verbs] = [_stems(sketch, verbs, cut) for cut in (_opening, lambda word: word[:2] + word[-2:])]
    return stems


def _stems(sketch: Sketch, tokens: np.ndarray, cut: Callable[[str], str]) -> np.ndarray:
    """A number above 0 for the `cut` of each token's letters. Without its accents, `Äpfel` starts like `Apfel`."""
    words, places = distinct(sketch.words[tokens])
    bare = (unicodedata.normalize("NFD", sketch.forms[word][1]) for word in words.tolist())
    return 1 + numbered([cut("".join(filter(str.isalpha, form))) for form in bare])[places]
