"""Where two exercises that share most of their words differ in a way that matters to a learner."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntFlag, auto

import numpy as np

from . import lexicon
from .arrays import distinct, owners, positions, run_starts, take_runs
from .clauses import subjects
from .grammar import morph_bits
from .kinds import Difference
from .sketches import Sequences, Sketch, is_pos, joined, numbered
from .threads import in_threads

_YEAR = re.compile(r"(?:1[5-9]|20)\d\d|\d{1,2}[./]\d{1,2}[./]\d{2,4}")
_STEM_LETTERS = 3
_TOKENS_AT_ONCE = 100_000


class _Mark(IntFlag):
    """What a token says, as far as contrasts go."""

    NEGATION = auto()
    NUMERAL = auto()
    OPERATOR = auto()
    NAME = auto()
    DATE = auto()
    MONTH = auto()
    YEAR = auto()
    POLITE = auto()
    SINGULAR = auto()
    PLURAL = auto()
    FIRST = auto()
    SECOND = auto()
    THIRD = auto()
    PRESENT = auto()
    PAST = auto()
    IMPERFECT = auto()
    FUTURE = auto()
    UNREAL = auto()
    PERFECT = auto()
    SPEAKER = auto()
    HEARER = auto()


_NUMBERS = _Mark.SINGULAR | _Mark.PLURAL
_PERSONS = _Mark.FIRST | _Mark.SECOND | _Mark.THIRD
_FINITE = _Mark.PRESENT | _Mark.PAST | _Mark.IMPERFECT | _Mark.FUTURE | _Mark.UNREAL
_LISTS = (
    (lexicon.NEGATIONS, _Mark.NEGATION),
    (lexicon.NUMERALS, _Mark.NUMERAL),
    (lexicon.MONTHS, _Mark.DATE | _Mark.MONTH),
    (lexicon.WEEKDAYS, _Mark.DATE),
    (lexicon.FIRST_PERSON, _Mark.FIRST),
    (lexicon.SECOND_PERSON, _Mark.SECOND),
    (lexicon.POLITE, _Mark.POLITE),
    (lexicon.FUTURE, _Mark.FUTURE),
)
_LISTED = {
    (language, word): int(mark) for table, mark in _LISTS for language in table for word in table[language].split()
}

# Subjects are marked apart, or `ich … dich` and `du … mich` would have the same persons.
_SUBJECTS = {
    (language, word): int(mark)
    for language, persons in lexicon.SUBJECTS.items()
    for words, mark in zip(persons, (_Mark.SPEAKER, _Mark.HEARER), strict=False)
    for word in words.split()
}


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
    opens = _opens_sentence(sketch, sketch.firsts, sketch.gap_rows)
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
        self._marks = _marks(sketch)
        self._stems, self._outlines = _noun_stems(sketch, _opening), _noun_stems(sketch, _outline)
        self._has_numeral = np.bincount(sketch.token_rows, self._marks & _Mark.NUMERAL, len(sketch.tags)) > 0
        # A word's second use in an exercise is another key than its first, so that repeats are counted.
        words = sketch.words.astype(np.int64) * 2 + (self._marks & _Mark.POLITE > 0)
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
        """Where the answers stay and a noun is swapped, another person, number or tense is only part of a rewording."""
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

        def has(mark: _Mark, values: np.ndarray = marks) -> np.ndarray:
            return values & int(mark) > 0

        def opposed(group: _Mark) -> np.ndarray:
            return has(group) & has(group, theirs) & has(group, ours ^ theirs)

        negations = np.bincount(pairs, has(_Mark.NEGATION), count)
        negations = negations - np.bincount(other_pairs, has(_Mark.NEGATION, other_marks), count)
        inflected = self._inflected(pairs, tokens, other_pairs, others)
        # Taggers take participles for finite verbs, so a participle counts only where a finite verb changes too.
        retimed = opposed(_FINITE | _Mark.PERFECT) & has(_FINITE, ours) & has(_FINITE, theirs)
        meant = ~reworded[pairs]
        found = {
            Difference.NEGATION: has(_Mark.NEGATION) & (negations[pairs] != 0),
            Difference.NUMBER: (meant & (opposed(_NUMBERS) | inflected)) | (has(_Mark.NUMERAL) & both_count[pairs]),
            Difference.PERSON: meant & (opposed(_PERSONS) | opposed(_Mark.SPEAKER | _Mark.HEARER)),
            Difference.TENSE: meant & (retimed | (has(_Mark.FUTURE) & ~has(_Mark.FUTURE, theirs))),
            Difference.NAME: has(_Mark.NAME) & has(_Mark.NAME, theirs),
            Difference.DATE: has(_Mark.DATE) & has(_Mark.DATE, theirs),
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


def _opens_sentence(sketch: Sketch, tokens: np.ndarray, rows: np.ndarray) -> np.ndarray:
    opens = tokens == sketch.tags.offsets[rows]
    signs = np.array([form in ".!?:\"'¿¡–—" for _, form in sketch.forms], bool)
    opens[~opens] = signs[sketch.words[tokens[~opens] - 1]]
    return opens


def _form_marks(language: str, form: str) -> int:
    if form in lexicon.OPERATORS:
        return _Mark.OPERATOR
    if form[0].isdigit() or form[-1].isdigit():
        return _Mark.NUMERAL | _Mark.YEAR if _YEAR.fullmatch(form) else _Mark.NUMERAL
    return _LISTED.get((language, form), 0) | _SUBJECTS.get((language, form), 0)


def _marks(sketch: Sketch) -> np.ndarray:
    tags, rows = sketch.tags, sketch.token_rows
    marks = np.array([_form_marks(*form) for form in sketch.forms], np.int64)[sketch.words]

    def has(mark: _Mark) -> np.ndarray:
        return marks & int(mark) > 0

    def tagged(features: str) -> np.ndarray:
        return tags.morph & morph_bits(features) > 0

    def change(where: np.ndarray, add: int = 0, remove: int = 0) -> None:
        marks[where] = marks[where] & ~int(remove) | int(add)

    verb = is_pos(tags.pos, "VERB", "AUX")
    change(verb, remove=_Mark.DATE | _Mark.MONTH)
    change(~verb, remove=_Mark.FUTURE)
    change(tagged("Polarity=Neg"), _Mark.NEGATION)
    change(is_pos(tags.pos, "NUM"), _Mark.NUMERAL)
    change(is_pos(tags.pos, "PROPN") & (marks == 0), _Mark.NAME | _Mark.THIRD)

    # In a sum, 2019 is a number. Beside a month, 3 is a date.
    calculates = (np.bincount(rows, has(_Mark.OPERATOR), len(tags)) > 0)[rows]
    month, neighbours = has(_Mark.MONTH), rows[1:] == rows[:-1]
    dated = has(_Mark.YEAR) & ~calculates
    dated[1:] |= month[:-1] & neighbours
    dated[:-1] |= month[1:] & neighbours
    change(dated & has(_Mark.NUMERAL), _Mark.DATE, _Mark.NUMERAL)
    change(has(_Mark.OPERATOR), _Mark.NUMERAL)

    polite = np.flatnonzero(has(_Mark.POLITE))
    capital = np.array([text[0].isupper() for text in sketch.texts(polite)], bool)
    change(polite[~capital | _opens_sentence(sketch, polite, rows[polite])], remove=_Mark.POLITE)
    change(has(_Mark.POLITE), _Mark.SECOND)

    finite = verb & tagged("VerbForm=Fin")
    personal = (is_pos(tags.pos, "PRON") & tagged("PronType=Prs|Person=1,2,3")) | tagged("Poss=Yes")
    personal &= ~tagged("Reflex=Yes") | sketch.in_gap
    unlisted = ~has(_Mark.FIRST | _Mark.SECOND)
    change(personal & unlisted & ~tagged("Person=1,2"), _Mark.THIRD)
    for features, mark in (("Person=1", _Mark.FIRST), ("Person=2", _Mark.SECOND)):
        change(personal & unlisted & tagged(features), mark)
    # The subject is written in the listed languages, and is surer than the tag of its verb.
    dropped = np.array([language not in lexicon.FIRST_PERSON for language in sketch.languages], bool)[rows]
    for features, mark in (("Person=1", _Mark.FIRST), ("Person=2", _Mark.SECOND), ("Person=3", _Mark.THIRD)):
        change(finite & dropped & tagged(features), mark)
    for features, mark in (("Number=Sing", _Mark.SINGULAR), ("Number=Plur", _Mark.PLURAL)):
        change((finite | (personal & ~tagged("Poss=Yes")) | sketch.in_gap) & tagged(features), mark)
    for features, mark in (
        ("Tense=Pres", _Mark.PRESENT),
        ("Tense=Past,Pqp", _Mark.PAST),
        ("Tense=Imp", _Mark.IMPERFECT),
        ("Tense=Fut", _Mark.FUTURE),
        ("Mood=Sub,Cnd", _Mark.UNREAL),
    ):
        change(finite & tagged(features), mark)
    change(verb & tagged("VerbForm=Part") & ~tagged("Tense=Pres"), _Mark.PERFECT)
    return marks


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


def _stems(sketch: Sketch, tokens: np.ndarray, cut: Callable[[str], str]) -> np.ndarray:
    """A number above 0 for the `cut` of each token's letters. Without its accents, `Äpfel` starts like `Apfel`."""
    words, places = distinct(sketch.words[tokens])
    bare = (unicodedata.normalize("NFD", sketch.forms[word][1]) for word in words.tolist())
    return 1 + numbered([cut("".join(filter(str.isalpha, form))) for form in bare])[places]
