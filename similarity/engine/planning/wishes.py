"""What a brief asks of a batch, in a form that drafts can be checked against.

A wish names traits, such as a form or a task type. A batch meets it if enough drafts have one of them or, for
something to avoid, if none has.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from corpus.content import Content
from similarity.engine.language.tags import Tags
from similarity.engine.planning import variety
from similarity.engine.planning.answers import answers_of
from similarity.engine.planning.coverage import beside, coverage_of, form_of, task_of
from similarity.engine.planning.lessons import Lesson

PASSAGE_GAPS = 3


class Trait(Enum):
    """Those that stand first are paired with a value. A Form is a trait too, alone or paired with a task type."""

    TASK = auto()
    TRIGGER = auto()
    FRAME = auto()
    WORD = auto()
    ANSWER = auto()
    NEW = auto()
    PASSAGE = auto()
    OUTSIDE_THE_SYLLABUS = auto()
    ANOTHER_LENGTH = auto()
    ANOTHER_PLACE = auto()


@dataclass(frozen=True, slots=True)
class Wish:
    """`wanted` drafts should have one of the `traits`. If that is 0, none should."""

    text: str
    wanted: int
    traits: Sequence[Hashable]


@dataclass(frozen=True, slots=True)
class Outcome:
    wish: Wish
    # The drafts that have one of its traits.
    rows: list[int]

    @property
    def count(self) -> int:
        return len(self.rows)

    @property
    def is_met(self) -> bool:
        return self.count >= self.wish.wanted if self.wish.wanted else not self.count


def outcomes(wishes: Iterable[Wish], lesson: Lesson, drafts: Sequence[Content], tags: Tags) -> list[Outcome]:
    """`tags` has a row for each draft."""
    traits = _traits(lesson, drafts, tags)
    return [
        Outcome(wish, [row for row, own in enumerate(traits) if not own.isdisjoint(wish.traits)]) for wish in wishes
    ]


def _traits(lesson: Lesson, drafts: Sequence[Content], tags: Tags) -> list[set[Hashable]]:
    sameness, trigger_kind, answers = lesson.variety, lesson.coverage.trigger_kind, answers_of(drafts, tags)
    traits: list[set[Hashable]] = []
    for row, (draft, length) in enumerate(zip(drafts, variety.lengths_of(tags).tolist(), strict=True)):
        own: set[Hashable] = {Trait.NEW, (Trait.TASK, task_of(draft)), (Trait.ANSWER, draft.gaps[0].answer.lower())}
        own.update((Trait.WORD, word) for word in tags.words[tags.offsets[row] : tags.offsets[row + 1]].tolist())
        if len(draft.gaps) >= PASSAGE_GAPS:
            own.add(Trait.PASSAGE)
        if sameness.length and not sameness.length.shortest <= length <= sameness.length.longest:
            own.add(Trait.ANOTHER_LENGTH)
        traits.append(own)
    for use in coverage_of(drafts, tags, answers, lesson.syllabus, trigger_kind).uses:
        traits[use.row] |= {use.form, (use.form, use.task)}
    for answer in (each for each in answers if each.is_in_gap):
        own, placed = traits[answer.row], set(variety.placed_words(tags, answer))
        own |= {(Trait.ANSWER, answer.text.lower()), (Trait.TRIGGER, beside(tags, answer).get(trigger_kind))}
        own.update((Trait.FRAME, drill.frame) for drill in sameness.drills if drill.fits(placed))
        if sameness.place and variety.place_of(tags, answer) != sameness.place.label:
            own.add(Trait.ANOTHER_PLACE)
        if not form_of(answer, lesson.syllabus):
            own.add(Trait.OUTSIDE_THE_SYLLABUS)
    return traits
