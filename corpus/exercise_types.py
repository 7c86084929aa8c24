"""The types of exercise, and what differs between them. A new type is one more definition here.

The score, the findings, the drawing of an exercise and its editor all read these definitions.
"""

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
    # What a teacher calls the text, and the answer that follows it. A type without such an answer has no name for it.
    text_label: str = "Text"
    answer_label: str = ""
    needs_answer: bool = True
    # The only answers that there can be.
    fixed_answers: tuple[str, ...] = ()
    # The parts that its editor offers besides.
    has_gaps: bool = False
    has_options: bool = False
    has_tokens: bool = False
    has_pairs: bool = False

    @property
    def has_written_answer(self) -> bool:
        return bool(self.answer_label) and not self.fixed_answers


_DEFINITIONS = (
    ExerciseType("gap", "Gap", Sentence.FILLED, has_one_key=True, has_gaps=True),
    ExerciseType(
        "question",
        "Question",
        Sentence.QUESTION,
        has_one_key=True,
        text_label="Question",
        answer_label="Answer",
        has_options=True,
    ),
    ExerciseType(
        "truefalse",
        "True or false",
        Sentence.TEXT,
        has_one_key=True,
        text_label="Statement",
        answer_label="Answer",
        fixed_answers=("true", "false"),
    ),
    ExerciseType(
        "order", "Word order", Sentence.ANSWER, text_label="Prompt", answer_label="Right order", has_tokens=True
    ),
    ExerciseType(
        "correction",
        "Correction",
        Sentence.ANSWER,
        text_is_faulty=True,
        text_label="Faulty sentence",
        answer_label="Corrected",
    ),
    ExerciseType("translation", "Translation", Sentence.BOTH, text_label="To translate", answer_label="Translation"),
    ExerciseType("matching", "Matching", Sentence.PAIRS, text_label="Prompt", needs_answer=False, has_pairs=True),
    ExerciseType(
        "open", "Open answer", Sentence.TEXT, text_label="Task", answer_label="Model answer", needs_answer=False
    ),
)
TYPES = {each.name: each for each in _DEFINITIONS}
LABELS = {each.name: each.label for each in _DEFINITIONS}
