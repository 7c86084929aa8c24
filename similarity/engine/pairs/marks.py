"""What each token says of number, person, tense and the like, from its tags and a few word lists."""

import re
from enum import IntFlag, auto

import numpy as np

from similarity.engine.language.grammar import morph_bits
from similarity.engine.pairs import lexicon
from similarity.engine.pairs.sketches import Sketch, is_pos

_YEAR = re.compile(r"(?:1[5-9]|20)\d\d|\d{1,2}[./]\d{1,2}[./]\d{2,4}")


class Mark(IntFlag):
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
    AUXILIARY = auto()
    MODAL = auto()
    PROGRESSIVE = auto()
    # It may be a verb: it is tagged as one, or its language has no tagger.
    VERBAL = auto()


NUMBERS = Mark.SINGULAR | Mark.PLURAL
PERSONS = Mark.FIRST | Mark.SECOND | Mark.THIRD
FINITE = Mark.PRESENT | Mark.PAST | Mark.IMPERFECT | Mark.FUTURE | Mark.UNREAL
_LISTS = (
    (lexicon.NEGATIONS, Mark.NEGATION),
    (lexicon.NUMERALS, Mark.NUMERAL),
    (lexicon.MONTHS, Mark.DATE | Mark.MONTH),
    (lexicon.WEEKDAYS, Mark.DATE),
    (lexicon.FIRST_PERSON, Mark.FIRST),
    (lexicon.SECOND_PERSON, Mark.SECOND),
    (lexicon.POLITE, Mark.POLITE),
    (lexicon.FUTURE, Mark.FUTURE),
    (lexicon.HALF_AUXILIARIES, Mark.AUXILIARY),
)
_LISTED = {
    (language, word): int(mark) for table, mark in _LISTS for language in table for word in table[language].split()
}

# Subjects are marked apart, or `ich … dich` and `du … mich` would have the same persons.
_SUBJECTS = {
    (language, word): int(mark)
    for language, persons in lexicon.SUBJECTS.items()
    for words, mark in zip(persons, (Mark.SPEAKER, Mark.HEARER), strict=False)
    for word in words.split()
}


def opens_sentence(sketch: Sketch, tokens: np.ndarray, rows: np.ndarray) -> np.ndarray:
    opens = tokens == sketch.tags.offsets[rows]
    signs = np.array([form in ".!?:\"'¿¡–—" for _, form in sketch.forms], bool)
    opens[~opens] = signs[sketch.words[tokens[~opens] - 1]]
    return opens


def _form_marks(language: str, form: str) -> int:
    if form in lexicon.OPERATORS:
        return Mark.OPERATOR
    if form[0].isdigit() or form[-1].isdigit():
        return Mark.NUMERAL | Mark.YEAR if _YEAR.fullmatch(form) else Mark.NUMERAL
    return _LISTED.get((language, form), 0) | _SUBJECTS.get((language, form), 0)


def marks_of(sketch: Sketch) -> np.ndarray:
    tags, rows = sketch.tags, sketch.token_rows
    marks = np.array([_form_marks(*form) for form in sketch.forms], np.int64)[sketch.words]

    def has(mark: Mark) -> np.ndarray:
        return marks & int(mark) > 0

    def tagged(features: str) -> np.ndarray:
        return tags.morph & morph_bits(features) > 0

    def change(where: np.ndarray, add: int = 0, remove: int = 0) -> None:
        marks[where] = marks[where] & ~int(remove) | int(add)

    verb = is_pos(tags.pos, "VERB", "AUX")
    change(verb, remove=Mark.DATE | Mark.MONTH)
    change(~verb, remove=Mark.FUTURE)
    change(tagged("Polarity=Neg"), Mark.NEGATION)
    change(is_pos(tags.pos, "NUM"), Mark.NUMERAL)
    change(is_pos(tags.pos, "PROPN") & (marks == 0), Mark.NAME | Mark.THIRD)

    # In a sum, 2019 is a number. Beside a month, 3 is a date.
    calculates = (np.bincount(rows, has(Mark.OPERATOR), len(tags)) > 0)[rows]
    month, neighbours = has(Mark.MONTH), rows[1:] == rows[:-1]
    dated = has(Mark.YEAR) & ~calculates
    dated[1:] |= month[:-1] & neighbours
    dated[:-1] |= month[1:] & neighbours
    change(dated & has(Mark.NUMERAL), Mark.DATE, Mark.NUMERAL)
    change(has(Mark.OPERATOR), Mark.NUMERAL)

    polite = np.flatnonzero(has(Mark.POLITE))
    capital = np.array([text[0].isupper() for text in sketch.texts(polite)], bool)
    change(polite[~capital | opens_sentence(sketch, polite, rows[polite])], remove=Mark.POLITE)
    change(has(Mark.POLITE), Mark.SECOND)

    finite = verb & tagged("VerbForm=Fin")
    personal = (is_pos(tags.pos, "PRON") & tagged("PronType=Prs|Person=1,2,3")) | tagged("Poss=Yes")
    personal &= ~tagged("Reflex=Yes") | sketch.in_gap
    unlisted = ~has(Mark.FIRST | Mark.SECOND)
    change(personal & unlisted & ~tagged("Person=1,2"), Mark.THIRD)
    for features, mark in (("Person=1", Mark.FIRST), ("Person=2", Mark.SECOND)):
        change(personal & unlisted & tagged(features), mark)
    # The subject is written in the listed languages, and is surer than the tag of its verb.
    dropped = np.array([language not in lexicon.FIRST_PERSON for language in sketch.languages], bool)[rows]
    for features, mark in (("Person=1", Mark.FIRST), ("Person=2", Mark.SECOND), ("Person=3", Mark.THIRD)):
        change(finite & dropped & tagged(features), mark)
    for features, mark in (("Number=Sing", Mark.SINGULAR), ("Number=Plur", Mark.PLURAL)):
        change((finite | (personal & ~tagged("Poss=Yes")) | sketch.in_gap) & tagged(features), mark)
    for features, mark in (
        ("Tense=Pres", Mark.PRESENT),
        ("Tense=Past,Pqp", Mark.PAST),
        ("Tense=Imp", Mark.IMPERFECT),
        ("Tense=Fut", Mark.FUTURE),
        ("Mood=Sub,Cnd", Mark.UNREAL),
    ):
        change(finite & tagged(features), mark)
    change(verb & tagged("VerbForm=Part") & ~tagged("Tense=Pres"), Mark.PERFECT)
    change(verb & tagged("Aspect=Prog|VerbForm=Ger"), Mark.PROGRESSIVE)

    empty = np.array([form in lexicon.EMPTY_AUXILIARIES.get(code, "").split() for code, form in sketch.forms], bool)
    auxiliary = is_pos(tags.pos, "AUX") & ~empty[sketch.words]
    change(auxiliary, Mark.AUXILIARY)
    change(auxiliary & finite & ~has(FINITE), Mark.MODAL)
    change(verb | (is_pos(tags.pos, "") & tags.is_word), Mark.VERBAL)
    return marks
