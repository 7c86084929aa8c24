"""What the engine answers with. Exercises are named by their places in the bank."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum


class FindingKind(StrEnum):
    """The most pressing first."""

    CONFLICT = "conflict"
    DUPLICATE = "duplicate"
    VARIANT = "variant"
    REUSE = "reuse"

    @property
    def rank(self) -> int:
        return _RANKS[self]

    @property
    def noun(self) -> str:
        """What people read."""
        return "reused sentence" if self is FindingKind.REUSE else self.value


_RANKS = {kind: rank for rank, kind in enumerate(FindingKind)}


@dataclass(frozen=True, slots=True)
class Link:
    """How two exercises are related. For a draft, `a` is the bank's exercise and `b` is -1."""

    a: int
    b: int
    kind: FindingKind
    reason: str
    # That an editor wants to see them. It is 1 where the words are the same.
    likelihood: float = 1.0
    # One value for each of SIGNALS, or none where the words are the same.
    signals: tuple[float, ...] = ()


@dataclass(frozen=True, slots=True)
class Finding:
    """A small group whose members all stand in one relation to the first, which for duplicates is the soundest."""

    kind: FindingKind
    members: tuple[int, ...]
    reason: str
    # Of the kind and the members' texts, so that it outlasts new ids and moved rows.
    fingerprint: str
    # What goes by default, each with the duplicate that stays in its place.
    retire: Mapping[int, int] = field(default_factory=dict, hash=False)
    # Those of its likeliest link.
    likelihood: float = 1.0
    signals: tuple[float, ...] = ()
