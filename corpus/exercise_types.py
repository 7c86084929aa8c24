"""The types of exercise, and what differs between them. A new type is one more definition here."""

from dataclasses import dataclass
from enum import Enum, auto


class Sentence(Enum):
    """Where an exercise's sentence stands: what a learner would recognise if it came again."""

    FILLED = auto()  # The text with its gaps filled.
    QUESTION = auto()  # The text with its answer; also an answer or a quotation that is a sentence.
    TEXT = auto()
    ANSWER = auto()
    BOTH = auto()  # The text and the answer, each on its own.
    PAIRS = auto()


@dataclass(frozen=True, slots=True)
class ExerciseType:
    name: str
    label: str
    sentence: Sentence
    # Only its own key is right, so the same text with another key contradicts it.
    has_one_key: bool = False
    # The text is the very thing to mend, so its spelling and punctuation count.
    text_is_faulty: bool = False


TYPES = {
    each.name: each
    for each in (
        ExerciseType("gap", "Gap", Sentence.FILLED, has_one_key=True),
        ExerciseType("question", "Question", Sentence.QUESTION, has_one_key=True),
        ExerciseType("truefalse", "True or false", Sentence.TEXT, has_one_key=True),
        ExerciseType("order", "Word order", Sentence.ANSWER),
        ExerciseType("correction", "Correction", Sentence.ANSWER, text_is_faulty=True),
        ExerciseType("translation", "Translation", Sentence.BOTH),
        ExerciseType("matching", "Matching", Sentence.PAIRS),
        ExerciseType("open", "Open answer", Sentence.TEXT),
    )
}
