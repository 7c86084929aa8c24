"""What a teacher would notice about two statements whose words differ: how they could be related, and how closely."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from rapidfuzz.distance import OSA, Indel
from rapidfuzz.process import cpdist

from similarity.engine.findings.table import ASKED, GIVEN, Table
from similarity.engine.findings.wording import Role


class Case(IntEnum):
    """Two statements that fit no case are practice or a contrast, however alike they look."""

    NONE = 0
    SWAPPED = 1  # Sentences with one answer.
    MOVED = 2  # Sentences, of which one shows the other's answer.
    REWORDED = 3  # Questions with one answer.
    TURNED = 4  # Questions, of which one names the other's answer.
    PROBLEM = 5  # Word problems with one calculation.
    IN_PASSAGE = 6  # A sentence of a passage, and any other.


# Each is 0 where it says nothing, and about 1 where it says much. docs/reference/findings.md describes them.
SIGNALS = (
    "likeness",
    "one_in_the_other",
    "changed_words",
    "rare_words",
    "reworded",
    "same_subject",
    "same_answer",
    "other_subject",
    "same_template",
    "gives_away",
)

# Below these shares of the words' weight, two statements are not looked at further.
LEAST_SHARED, LEAST_CONTAINED, _LEAST_IN_PASSAGE = 0.35, 0.35, 0.88
# More words than this tell no more, so a passage is judged by its shares alone.
_MANY_WORDS = 6
_LONG_WORD = 5
# The weight from which an answer is rare.
_RARE = 0.8

# For each way in which two statements can have a stem, how the first has it and how the second does.
_FIRST, _SECOND = np.arange(16) & 3, np.arange(16) >> 2


@dataclass(frozen=True, eq=False)
class Measures:
    """For the pairs of rows that fit a case."""

    a: np.ndarray
    b: np.ndarray
    cases: np.ndarray
    signals: np.ndarray


class _Overlap:
    """How much of their words' weight, or of their number, pairs of rows have in common."""

    def __init__(self, sums: np.ndarray) -> None:
        self.sums = sums

    def both(self, how: int = GIVEN | ASKED) -> np.ndarray:
        return self.sums @ ((_FIRST & how > 0) & (_SECOND & how > 0))

    def each(self, how: int = GIVEN | ASKED) -> np.ndarray:
        return np.array([self.sums @ (_FIRST & how > 0), self.sums @ (_SECOND & how > 0)])

    def shared(self, how: int = GIVEN | ASKED) -> np.ndarray:
        return _share(self.both(how), self.each(how).mean(axis=0))

    def contained(self, how: int = GIVEN | ASKED) -> np.ndarray:
        return _share(self.both(how), self.each(how).min(axis=0))

    def given_away(self) -> tuple[np.ndarray, np.ndarray]:
        """Of each side's answer, apart from words that it shows itself: what the other shows, and that as a share."""
        sides = ((_FIRST == ASKED, _SECOND), (_SECOND == ASKED, _FIRST))
        shown = np.array([self.sums @ (asked & (other & GIVEN > 0)) for asked, other in sides])
        return shown, _share(shown, np.array([self.sums @ asked for asked, _ in sides]))


def measure(first: Table, a: np.ndarray, second: Table, b: np.ndarray) -> Measures:
    """Row `a` of the first table beside row `b` of the second, for each such pair."""
    comparable = _comparable(first, a, second, b)
    a, b = a[comparable], b[comparable]
    stems = first.marks[a] + second.marks[b] * 4
    slots = np.repeat(np.arange(len(a)) * 16, np.diff(stems.indptr)) + stems.data
    weights, sizes = (
        np.bincount(slots, values, len(a) * 16).reshape(-1, 16) for values in first.vocabulary.of(stems.indices)
    )
    words, questions = _Overlap(weights), first.is_question[a] & second.is_question[b]
    near = np.where(questions, words.contained() >= LEAST_CONTAINED, words.shared() >= LEAST_SHARED)
    near &= words.both(GIVEN) + words.given_away()[0].sum(axis=0) > 0
    a, b, weights, sizes = a[near], b[near], weights[near], sizes[near]
    cases = _cases(first, a, second, b, _Overlap(weights))
    fit = cases != Case.NONE
    a, b, cases = a[fit], b[fit], cases[fit]
    return Measures(a, b, cases, _signals(first, a, second, b, cases, _Overlap(weights[fit]), _Overlap(sizes[fit])))


def _comparable(first: Table, a: np.ndarray, second: Table, b: np.ndarray) -> np.ndarray:
    """In one language, not questions about different passages, and not two asides."""
    own, other = first.settings[a], second.settings[b]
    return (
        (first.owners[a] != second.owners[b])
        & (first.languages[a] == second.languages[b])
        & ((own == other) | (own == 0) | (other == 0))
        & (first.roles[a] != Role.PAIR)
        & (second.roles[b] != Role.PAIR)
        & ((first.roles[a] < Role.ASIDE) | (second.roles[b] < Role.ASIDE))
    )


def _cases(first: Table, a: np.ndarray, second: Table, b: np.ndarray, words: _Overlap) -> np.ndarray:
    own, other = first.answers[a], second.answers[b]
    equal = own == other
    asking = (words.each(ASKED) > 0).sum(axis=0)
    overlap, contained, (_, away) = words.shared(ASKED), words.contained(ASKED) > 0.99, words.given_away()

    questions = first.is_question[a] & second.is_question[b]
    problems = (first.calculations[a] > 0) & (second.calculations[b] > 0)
    # In a sentence another form of the answer is another answer, so there the very words count and not their stems.
    same = equal | (contained & (overlap > 0.35) & (overlap < 0.99))
    same[~same] = list(map(_are_one_word, own[~same], other[~same]))
    same |= (overlap >= 0.5) & (questions | (np.minimum(first.gap_counts[a], second.gap_counts[b]) > 2))
    # Two sentences that ask for no word are one task only where each is the whole of its exercise.
    same &= (asking == 2) | (equal & (first.roles[a] == Role.WHOLE) & (second.roles[b] == Role.WHOLE))
    in_passage = _is_of_a_passage(first.roles[a]) | _is_of_a_passage(second.roles[b])
    asides = (first.roles[a] >= Role.ASIDE) | (second.roles[b] >= Role.ASIDE)
    shown, rest = np.zeros(len(a), dtype=bool), ~same | asides
    shown[rest] = list(map(_stands_in, own[rest], second.texts[b[rest]]))
    shown[rest] |= np.fromiter(map(_stands_in, other[rest], first.texts[a[rest]]), bool)
    return np.select(
        [
            in_passage,
            problems,
            questions & (same | (contained & (asking == 2))),
            questions,
            same & ~asides,
            shown | (asking == 0) | (away.min(axis=0) > 0.9),
        ],
        [
            Case.IN_PASSAGE * (words.shared() >= _LEAST_IN_PASSAGE),
            Case.PROBLEM * (first.calculations[a] & second.calculations[b] > 0),
            Case.REWORDED,
            Case.TURNED * (away.sum(axis=0) >= 0.8),
            Case.SWAPPED,
            Case.MOVED,
        ],
    )


def _signals(
    first: Table, a: np.ndarray, second: Table, b: np.ndarray, cases: np.ndarray, words: _Overlap, counts: _Overlap
) -> np.ndarray:
    reworded, turned, problem = (cases == case for case in (Case.REWORDED, Case.TURNED, Case.PROBLEM))
    question = reworded | turned
    sentence = ~question & ~problem
    shared, contained, letters = words.shared(), words.contained(), _letters(first.texts[a], second.texts[b])
    likeness = np.select(
        [sentence, question, problem],
        [
            (shared + letters) / 2 - 0.7,
            contained - 0.62,
            (counts.shared(GIVEN) + _letters(first.endings[a], second.endings[b])) / 2 - 0.78,
        ],
    )
    changed = (counts.each() - counts.both()).max(axis=0)
    # An answer that many exercises have, such as `True`, is no evidence. It is no difference either.
    rarity = (words.both(ASKED) / _RARE).clip(max=1) ** 2
    same_answer = np.where(words.each(ASKED).any(axis=0), words.shared(ASKED), 1) * (1 + rarity) / 2
    columns = (
        10 * likeness,
        10 * sentence * (contained - shared - 0.08),
        2 * ~question * (_damped(changed) - 1),
        4 * sentence * (_damped(words.both()) - 1.1),
        reworded,
        3 * question * (_damped(words.both(GIVEN)) - 1.2),
        5 * reworded * (same_answer - 0.9),
        2 * reworded * (_other_subject(first, a, second, b, reworded) - 0.3),
        10 * reworded * (letters.clip(0.6, 0.8) - 0.6),
        2 * turned * (words.given_away()[0].clip(max=1.5).sum(axis=0) - 1.2),
    )
    return np.column_stack(columns)


def _other_subject(first: Table, a: np.ndarray, second: Table, b: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """1 where each question has a name or a number that the other lacks, and a quarter where one has."""
    values = np.zeros(len(a))
    for pair in np.flatnonzero(wanted).tolist():
        sides = (first.names[a[pair]], second.texts[b[pair]]), (second.names[b[pair]], first.texts[a[pair]])
        lacking = sum(any(f" {name}" not in f" {text}" for name in names) for names, text in sides)
        values[pair] = lacking**2 / 4
    return values


def _is_of_a_passage(roles: np.ndarray) -> np.ndarray:
    return (roles == Role.IN_PASSAGE) | (roles == Role.CLOSING)


def _are_one_word(one: str, other: str) -> bool:
    """A compound and its head, or a word and its misspelling. Another prefix, ending or accent makes another form."""
    short, long = (one, other) if len(one) < len(other) else (other, one)
    if len(short) < _LONG_WORD or one[-2:] != other[-2:]:
        return False
    if len(long) - len(short) > 3:
        return long.endswith(short)
    return len(long) > _LONG_WORD and one[0] == other[0] and (one + other).isascii() and OSA.distance(one, other) == 1


def _stands_in(answer: str, text: str) -> bool:
    return bool(answer) and answer in text and f" {answer} " in f" {text} "


def _letters(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return cpdist(first, second, scorer=Indel.normalized_similarity) if len(first) else np.zeros(0)


def _damped(amount: np.ndarray) -> np.ndarray:
    return np.log1p(amount.clip(0, _MANY_WORDS))


def _share(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    return part / np.maximum(whole, 1e-6)
