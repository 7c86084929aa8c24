"""Which exercises practise each form of a syllabus, after which trigger and in which task."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from corpus.content import Content
from corpus.exercise_types import Sentence
from similarity.engine.language.grammar import morph_bits
from similarity.engine.language.tags import Tags
from similarity.engine.pairs.lexicon import SUBJECTS
from similarity.engine.planning.answers import AUXILIARY, ENDING, Answer
from similarity.engine.planning.slots import NO_WORD, Word, quoted, word_at
from similarity.engine.planning.syllabus import CLASSES, Syllabus

TYPED_GAP, CHOSEN_GAP = "typed gap", "gap with options"
TYPED_QUESTION, CHOSEN_QUESTION = "question with a typed answer", "multiple-choice question"
# A kind of trigger counts once it stands beside this share of the gaps. Below that it is chance.
_TELLING = 0.4
_NOMINATIVE = morph_bits("Case=Nom")
_CASES = morph_bits("Case=Nom,Acc,Dat,Gen,Ins,Loc")
_LEXICAL = ("noun", "name", "number", "participle", "comparative")
_SUBJECTS = {language: frozenset(" ".join(persons).split()) for language, persons in SUBJECTS.items()}
_WORD = re.compile(r"[\w']+")

T = TypeVar("T")


class Form(NamedTuple):
    """One form of a syllabus, or one of its word classes."""

    text: str
    is_class: bool = False

    def __str__(self) -> str:
        return CLASSES[self.text] if self.is_class else quoted(self.text)


class Use(NamedTuple):
    """`trigger` is empty where none stands beside the form."""

    row: int
    form: Form
    trigger: str
    task: str
    # False where the form only stands in a sentence that is to be ordered or translated.
    is_answer: bool = True


@dataclass(frozen=True)
class Coverage:
    forms: tuple[Form, ...]
    uses: tuple[Use, ...]
    # What the triggers are: "preposition", "subject", "verb" or "article". Empty if the section has none.
    trigger_kind: str

    def among(self, rows: Container[int]) -> "Coverage":
        return Coverage(self.forms, tuple(use for use in self.uses if use.row in rows), self.trigger_kind)

    def of_answers(self) -> "Coverage":
        return Coverage(self.forms, tuple(use for use in self.uses if use.is_answer), self.trigger_kind)

    def form_counts(self) -> Counter[Form]:
        """In exercises, so a passage counts once for a form however often it asks for it."""
        return _exercises_by((use.form, use.row) for use in self.uses)

    def trigger_counts(self) -> Counter[str]:
        return _exercises_by((use.trigger, use.row) for use in self.uses if use.trigger)


def _exercises_by(pairs: Iterable[tuple[T, int]]) -> Counter[T]:
    rows = defaultdict(set)
    for key, row in pairs:
        rows[key].add(row)
    return Counter({key: len(own) for key, own in rows.items()})


def task_of(content: Content) -> str:
    if content.type == "gap":
        return CHOSEN_GAP if content.is_chosen else TYPED_GAP
    if content.type == "question":
        return CHOSEN_QUESTION if content.is_chosen else TYPED_QUESTION
    return content.definition.label.lower()


def coverage_of(
    contents: Sequence[Content],
    tags: Tags,
    answers: Iterable[Answer],
    syllabus: Syllabus,
    trigger_kind: str | None = None,
) -> Coverage:
    """Drafts are read for the `trigger_kind` of their section. Without one, it is the kind that most gaps have."""
    taught = [(answer, form) for answer in answers if (form := form_of(answer, syllabus))]
    triggers = [beside(tags, answer) for answer, _ in taught]
    if trigger_kind is None:
        kinds = Counter(kind for words in triggers for kind in words).most_common(1)
        trigger_kind = kinds[0][0] if kinds and kinds[0][1] >= max(_TELLING * len(taught), 3) else ""
    uses = [
        Use(answer.row, form, words.get(trigger_kind, ""), task_of(contents[answer.row]))
        for (answer, form), words in zip(taught, triggers, strict=True)
    ]
    uses += _in_sentences(contents, syllabus, {use.trigger for use in uses})
    forms = [*map(Form, syllabus.forms), *(Form(name, is_class=True) for name in syllabus.classes)]
    return Coverage(tuple(forms), tuple(uses), trigger_kind)


def form_of(answer: Answer, syllabus: Syllabus) -> Form | None:
    if (form := syllabus.form_of(answer.text)) is not None:
        return Form(form)
    return Form(name, is_class=True) if (name := syllabus.class_of(answer)) else None


def beside(tags: Tags, answer: Answer) -> dict[str, str]:
    """The words that could decide the answer, by their kind."""
    if not answer.is_in_gap:
        return {}
    text, start, end = tags.texts[answer.row], tags.offsets.item(answer.row), tags.offsets.item(answer.row + 1)

    def word(token: int) -> Word:
        return word_at(tags, text, token) if start <= token < end else NO_WORD

    if answer.word_class in ("verb", AUXILIARY):
        subjects = _SUBJECTS.get(tags.languages[answer.row])
        for token in (answer.first - 1, answer.last):
            pronoun, kind = word(token)
            if pronoun.lower() in subjects if subjects else kind == "pronoun" and tags.morph.item(token) & _NOMINATIVE:
                return {"subject": pronoun if pronoun in ("I", "Sie") else pronoun.lower()}
        return {}
    before = word(answer.first - 1)
    if answer.word_class in ("adjective", ENDING) and before.kind == "determiner":
        return {"article": before.text}
    if answer.word_class in _LEXICAL:
        return {}
    # A verb decides the case of what follows it, or its preposition.
    is_governed = answer.word_class == "preposition" or (answer.text and tags.morph.item(answer.first) & _CASES)
    return {before.kind: before.text} if before.kind == "preposition" or (before.kind == "verb" and is_governed) else {}


def _in_sentences(contents: Sequence[Content], syllabus: Syllabus, triggers: Container[str]) -> list[Use]:
    """A sentence to be ordered or translated practises the forms that stand in it."""
    uses = []
    for row, content in enumerate(contents):
        if content.definition.sentence in (Sentence.ANSWER, Sentence.BOTH) and not content.definition.text_is_faulty:
            words = _WORD.findall(content.gaps[0].answer)
            for before, word in zip(["", *map(str.lower, words)], words, strict=False):
                if form := syllabus.form_of(word):
                    uses.append(Use(row, Form(form), before if before in triggers else "", task_of(content), False))
    return uses
