"""The names for how two exercises are alike, and for how they differ where it matters."""

from enum import IntFlag, StrEnum


class Kind(StrEnum):
    CONFLICT = "conflict"
    EXACT = "exact"
    OPTIONS = "options"
    FRAME = "frame"
    GAP = "gap"
    CONTAINED = "contained"
    CONTRAST = "contrast"
    TOPIC = "topic"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Kind.CONFLICT: "conflicting answer keys",
    Kind.EXACT: "exact copy",
    Kind.OPTIONS: "same sentence with other options",
    Kind.FRAME: "same pattern and answer",
    Kind.GAP: "same sentence with another gap",
    Kind.CONTAINED: "one contained in the other",
    Kind.CONTRAST: "contrast",
    Kind.TOPIC: "loosely alike",
}


class Difference(IntFlag):
    """The values are stored, so they never change. NUMBER covers singular and plural, numerals and operators."""

    ANSWER = 1
    NEGATION = 2
    NUMBER = 4
    PERSON = 8
    TENSE = 16
    NAME = 32
    DATE = 64


DEFAULT_PROTECTED = Difference.ANSWER | Difference.NEGATION | Difference.NUMBER | Difference.PERSON | Difference.TENSE
