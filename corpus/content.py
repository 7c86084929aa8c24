"""What an exercise says, as plain data that the formats, the models and the engine share."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar, cast

from corpus.exercise_types import TYPES, ExerciseType
from corpus.fingerprints import fingerprint
from corpus.inline_markup import may_have_markup, pictures_in
from corpus.plain_text import without_markup

GAP = "___"
_Part = TypeVar("_Part")

# An invisible word joiner keeps the author's own underscores apart, so that they never add up to a GAP.
# It also keeps the author's brackets around a gap from reading as the blank `[___]`.
JOINER = "\u2060"
_BETWEEN_UNDERSCORES = re.compile("(?<=_)(?=_)")

_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))
_QUOTES = dict.fromkeys(map(ord, "‘’‚‛ʼ´`‹›"), "'") | dict.fromkeys(map(ord, "“”„‟«»"), '"')
_FOLDED: dict[int, str | None] = {**_INVISIBLE, **_QUOTES}
_FOLDABLE = re.compile(f"[{''.join(map(chr, _FOLDED))}]")
_BETWEEN_BLANKS = re.compile(r" ?(?:\.{3}|[…/／;,、・]) ?| [-–—] ")
_WORDS_FOR_NOTHING = frozenset({"-", "--", "–", "—", "∅", "ø", "(no article)", "(nothing)", "(kein artikel)"})


@dataclass(frozen=True, slots=True)
class Gap:
    answer: str
    alternatives: tuple[str, ...] = ()
    distractors: tuple[str, ...] = ()
    explanation: str = ""
    hint: str = ""
    # The answer and its alternatives must all be ticked. Otherwise any one of them is right.
    all_required: bool = False


@dataclass(frozen=True, slots=True)
class Content:
    """`text` has one GAP for each gap. Any other type has no GAP and one gap, which holds its answer or is empty."""

    text: str
    gaps: tuple[Gap, ...]
    language: str = ""
    instruction: str = ""
    hint: str = ""
    media: tuple[str, ...] = ()
    extra: dict[str, Any] = field(default_factory=dict, hash=False)
    # A name from TYPES. It is inferred where it is not given, or does not fit the text.
    type: str = ""
    context: str = ""
    tokens: tuple[str, ...] = ()
    pairs: tuple[tuple[str, str], ...] = ()
    # The source named the type, so an export names it again.
    states_type: bool = field(default=False, compare=False)

    def __post_init__(self) -> None:
        if self.type not in TYPES or (self.type == "gap") != (GAP in self.text):
            object.__setattr__(self, "type", self.inferred_type)

    @property
    def inferred_type(self) -> str:
        if GAP in self.text:
            return "gap"
        if self.pairs or self.tokens:
            return "matching" if self.pairs else "order"
        choices = {choice.lower() for gap in self.gaps for choice in (gap.answer, *gap.distractors)}
        return "truefalse" if choices and choices <= {"true", "false"} else "question"

    @property
    def needs_type(self) -> bool:
        """Whether a file that has a place for the type should name it."""
        return self.states_type or self.type != self.inferred_type

    @property
    def definition(self) -> ExerciseType:
        return TYPES[self.type]

    @property
    def is_chosen(self) -> bool:
        """Whether the learner picks from options, and does not type."""
        return any(gap.distractors for gap in self.gaps)

    @property
    def combined_separator(self) -> str:
        """What parts the blanks in `have / will`, where one choice fills them all. Each gap has those options whole."""
        if len(self.gaps) < 2 or len({gap.distractors for gap in self.gaps}) > 1:
            return ""
        found = [_BETWEEN_BLANKS.findall(option) for option in self.gaps[0].distractors]
        return found[0][0] if found and all(len(signs) == len(self.gaps) - 1 for signs in found) else ""

    @property
    def plain(self) -> "Content":
        """As a learner reads it, without markup. Its pictures become media."""
        choices = [choice for gap in self.gaps for choice in (gap.answer, *gap.alternatives, *gap.distractors)]
        sides = [side for pair in self.pairs for side in pair]
        fields = [self.text, self.instruction, self.hint, self.context, *choices, *self.tokens, *sides]
        if not may_have_markup("".join(fields)):
            return self
        text = without_markup(self.text)
        return replace(
            self,
            text=text if text.count(GAP) == self.text.count(GAP) else self.text,
            gaps=tuple(map(_plain_gap, self.gaps)),
            instruction=without_markup(self.instruction),
            hint=without_markup(self.hint),
            media=tuple(dict.fromkeys([*self.media, *(address for each in fields for address in pictures_in(each))])),
            context=without_markup(self.context),
            tokens=tuple(map(without_markup, self.tokens)),
            pairs=tuple((without_markup(left), without_markup(right)) for left, right in self.pairs),
        )

    @property
    def pieces(self) -> list[str]:
        """The text around the gaps: always one more piece than there are gaps."""
        pieces = self.text.split(GAP) if GAP in self.text else [self.text + " ", ""]
        return [piece.replace(JOINER, "") for piece in pieces] if JOINER in self.text else pieces

    @property
    def inline(self) -> str:
        """One line for people to read: `Wir fahren mit [dem] Zug.`"""
        if self.definition.needs_answer or self.gaps[0].answer:
            keys = ((gap.answer, *(gap.alternatives if gap.all_required else ())) for gap in self.gaps)
            return self._joined(f"[{' + '.join(key)}]" for key in keys)
        return self._joined([f"[{'; '.join(map(' = '.join, self.pairs))}]" if self.pairs else ""]).rstrip()

    @property
    def filled(self) -> str:
        return self._joined(spoken(gap.answer) for gap in self.gaps)

    @property
    def digest(self) -> str:
        """Names what was judged: a verdict holds while it stays the same. For exact copies, see `corpus.copies`."""
        gaps = [
            [sorted({spoken(answer) for answer in (gap.answer, *gap.alternatives)}), sorted(options(gap))]
            for gap in self.gaps
        ]
        parts = [normalise(self.text), gaps, normalise(self.instruction), self.media, self.language]
        # Only where there are any, so that the digests of exercises without them stay as they were stored.
        if self.context or self.pairs:
            parts += [normalise(self.context), sorted([normalise(side) for side in pair] for pair in self.pairs)]
        return fingerprint(parts)

    def _joined(self, fillers: Iterable[str]) -> str:
        *heads, tail = self.pieces
        return "".join(head + filler for head, filler in zip(heads, fillers, strict=True)) + tail


class SharedParts:
    """Makes the contents of a large bank hold what they have in common once, which halves their memory."""

    def __init__(self) -> None:
        self._known: dict[Any, Any] = {}
        self._no_extra: dict[str, Any] = {}

    def one(self, value: _Part) -> _Part:
        return cast(_Part, self._known.setdefault(value, value))

    def apply(self, content: Content) -> None:
        for name in ("gaps", "language", "instruction", "context"):
            if value := getattr(content, name):
                object.__setattr__(content, name, self._known.setdefault(value, value))
        if not content.extra:
            object.__setattr__(content, "extra", self._no_extra)


def _plain_gap(gap: Gap) -> Gap:
    """Options that differ only in their markup, such as the stressed syllable or a picture, keep it."""
    written = (gap.answer, *gap.alternatives, *gap.distractors)
    plain, accepted = tuple(map(without_markup, written)), 1 + len(gap.alternatives)
    if len(set(plain)) < len(set(written)):
        return gap
    return replace(gap, answer=plain[0], alternatives=plain[1:accepted], distractors=plain[accepted:])


def with_gaps(pieces: Iterable[str]) -> str:
    """The `Content.text` that has these pieces, whatever underscores they hold and however close the gaps stand."""
    text, *rest = (_BETWEEN_UNDERSCORES.sub(JOINER, piece) if "__" in piece else piece for piece in pieces)
    for piece in rest:
        text += (JOINER if text.endswith(("_", "[")) else "") + GAP + (JOINER if piece.startswith("_") else "") + piece
    return text


def normalise(text: str) -> str:
    """Fold what a reader cannot tell apart. Case and diacritics stay: they are often the point of an exercise."""
    if _FOLDABLE.search(text):
        text = text.translate(_FOLDED)
    return " ".join(unicodedata.normalize("NFC", text).split())


def spoken(answer: str) -> str:
    """An answer as it stands in the sentence, where a word for nothing is nothing."""
    answer = normalise(answer)
    return "" if answer.lower() in _WORDS_FOR_NOTHING else answer


def options(gap: Gap) -> set[str]:
    """What a learner chooses from; empty for a typed gap."""
    return (
        {spoken(option) for option in (gap.answer, *gap.alternatives, *gap.distractors)} if gap.distractors else set()
    )
