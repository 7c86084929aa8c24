"""Which duplicate stays, and which of the others may go for it by default."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from enum import StrEnum
from functools import lru_cache

from corpus.content import Content, normalise, spoken
from corpus.copies import cues_clash
from corpus.plain_text import without_marks, without_markup
from similarity.engine.findings.wording import Wording, wording_of
from similarity.engine.findings.words import plain, words_of

# Capitals can be all that tells short words apart: sie and Sie, us and US, Co and CO.
_SHORT_WORD = 5
# So many different keepers are tried for each exercise of a section.
_KEEPERS_TRIED = 50


class Obstacle(StrEnum):
    """Why a duplicate is not retired by default."""

    SECTION = "section"
    TASK = "task"
    CONTEXT = "context"
    HINT = "hint"
    SPELLING = "spelling"
    COLUMN = "column"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Obstacle.SECTION: "they stand in different sections, which may be revision",
    Obstacle.TASK: "they are different kinds of task, which may be meant",
    Obstacle.CONTEXT: "they go with different passages or pictures",
    Obstacle.HINT: "another hint or instruction can make it another task",
    Obstacle.SPELLING: "they differ in capitals or reading marks, which may be the point",
    Obstacle.COLUMN: "they differ in a protected column",
}

_MERITS = (
    "It has more explanations.",
    "It accepts more answers.",
    "It has more options.",
    "It has more of its punctuation.",
    "It has an instruction.",
)


def soundness(content: Content) -> tuple[int, ...]:
    """The higher, the better a keeper."""
    return (
        sum(bool(gap.explanation) for gap in content.gaps),
        sum(len(gap.alternatives) for gap in content.gaps),
        sum(len(gap.distractors) for gap in content.gaps),
        sum(map(_wording(content).frame.count, ".,;!?'\"¿¡。、")),
        bool(content.instruction),
    )


def why_sounder(keeper: Content, other: Content) -> str:
    margins = zip(_MERITS, soundness(keeper), soundness(other), strict=True)
    return next(
        (merit for merit, own, its in margins if own > its), "They are equally good, and learners meet it first."
    )


def obstacle(keeper: Content, other: Content, protected_columns: Collection[str] = ()) -> Obstacle | None:
    """What the texts of two duplicates in one section say against retiring one for the other."""
    if keeper == other:
        return None
    if (keeper.type, keeper.is_chosen, keeper.language) != (other.type, other.is_chosen, other.language):
        return Obstacle.TASK
    a, b = _wording(keeper), _wording(other)
    if a.setting != b.setting:
        return Obstacle.CONTEXT
    told = [words_of(plain(f"{each.content.instruction} {each.lead_in}")) for each in (a, b)]
    if a.hints != b.hints or cues_clash(keeper, other) or (all(told) and told[0] != told[1]):
        return Obstacle.HINT
    if _marks_differ(keeper, other) or _capitals_differ(a, b):
        return Obstacle.SPELLING
    if any(keeper.extra.get(column) != other.extra.get(column) for column in protected_columns):
        return Obstacle.COLUMN
    return None


def default_retirements(
    contents: Sequence[Content] | Mapping[int, Content],
    sections: Sequence[Hashable] | Mapping[int, Hashable],
    members: Sequence[int],
    protected_columns: Collection[str] = (),
) -> dict[int, int]:
    """Of duplicates, listed with the best keeper first: each that goes by default, and the one that stays for it."""
    # For each section, the keepers with those that go for them, as the texts that differ.
    keepers: dict[Hashable, dict[int, list[Content]]] = {}
    going = {}
    for member in members:
        content, staying = contents[member], keepers.setdefault(sections[member], {})
        for keeper, texts in staying.items():
            # One that has no instruction cannot stand in for two whose instructions differ.
            if not any(obstacle(text, content, protected_columns) for text in texts):
                going[member] = keeper
                if content not in texts and len(texts) < _KEEPERS_TRIED:
                    texts.append(content)
                break
        else:
            if len(staying) < _KEEPERS_TRIED:
                staying[member] = [content]
    return going


@lru_cache(maxsize=4096)
def _wording(content: Content) -> Wording:
    return wording_of(content)


def _marks_differ(a: Content, b: Content) -> bool:
    """In an answer any mark counts. In the text, one that is read with marks may go for one that is read without."""
    for first, second in zip(a.gaps, b.gaps, strict=False):
        one, other = (spoken(without_markup(gap.answer)) for gap in (first, second))
        if one.lower() != other.lower() and without_marks(one).lower() == without_marks(other).lower():
            return True
    texts = [normalise(without_markup(content.text)) for content in (a, b)]
    return all(without_marks(text) != text for text in texts) and _letters(texts[0]) != _letters(texts[1])


def _letters(text: str) -> str:
    return "".join(sign for sign in text.lower() if sign not in " .,;:!?'\"。、？！")


def _capitals_differ(a: Wording, b: Wording) -> bool:
    first, second = ([word.strip(".,;:!?\"'") for word in each.frame.split()][1:] for each in (a, b))
    if len(first) != len(second) or any(each.frame.islower() or each.frame.isupper() for each in (a, b)):
        return False
    return any(
        one != other and one.lower() == other.lower() and len(one) <= _SHORT_WORD
        for one, other in zip(first, second, strict=True)
    )
