"""Three verdicts that cannot all hold: A = B and B = C, but A ≠ C."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from corpus.errors import Refused
from corpus.models import Exercise, Member, Role
from corpus.wording import quoted
from review.decisions import opinions, settlements
from review.decisions.history import acting
from review.decisions.opinions import Key
from review.models import COUNTS_AS_REDUNDANT, AcceptedContradiction, Action, Label, Verdict

# A family that was labelled in full can hold more than anybody will read. Settling some brings the next.
MOST = 1000


@dataclass(frozen=True)
class Contradiction:
    """The ids of A, B and C. B is the one that was judged redundant with both of the others."""

    ids: tuple[int, int, int]
    key: str

    @property
    def pairs(self) -> list[Key]:
        a, b, c = self.ids
        return [_ordered(a, b), _ordered(b, c), _ordered(a, c)]


def find(member: Member) -> list[Contradiction]:
    upheld = set(member.corpus.accepted_contradictions.filter(withdrawn=False).values_list("key", flat=True))
    return list(islice((each for each in _all(member) if each.key not in upheld), MOST))


def uphold(member: Member, key: str) -> Action:
    """Let the three verdicts stand. The contradiction returns only if a text or a consensus changes."""
    with acting(member.corpus, member.user, "uphold", role=Role.REVIEWER) as edit:
        if not member.corpus.accepted_contradictions.filter(key=key, withdrawn=False).exists():
            found = next((each for each in _all(member) if each.key == key), None)
            if not found:
                raise Refused("This contradiction is gone: one of its verdicts or texts has changed.")
            middle = member.corpus.exercises.get(pk=found.ids[1])
            edit.action.summary = f"Let three verdicts stand around {quoted(middle.content)}"
            row = AcceptedContradiction.objects.create(corpus=member.corpus, key=key)
            edit.note(AcceptedContradiction, "withdrawn", {row.pk: True}, {row.pk: False})
    return edit.action


def described(member: Member, found: Sequence[Contradiction]) -> list[dict[str, Any]]:
    """Each with its exercises, and with the verdicts on each of its three pairs."""
    rows = Exercise.objects.select_related("revision", "section")
    exercises = rows.in_bulk({pk for each in found for pk in each.ids})
    verdicts = opinions.on_pairs(member, (pair for each in found for pair in each.pairs))
    return [
        {
            "key": each.key,
            "exercises": [exercises[pk] for pk in each.ids],
            "pairs": [
                {
                    "name": name,
                    "a": exercises[a],
                    "b": exercises[b],
                    "verdicts": verdicts[a, b],
                    "letters": ["ABC"[each.ids.index(pk)] for pk in (a, b)],
                }
                for name, (a, b) in zip(("A = B", "B = C", "A ≠ C"), each.pairs, strict=True)
            ],
        }
        for each in found
    ]


def _all(member: Member) -> Iterator[Contradiction]:
    rows = settlements.visible_consensus(member).exclude(label=Label.UNSURE)
    alike: dict[int, set[int]] = defaultdict(set)
    apart, digests, lesser = [], {}, {}
    columns = ("a_id", "b_id", "digest_a", "digest_b", "label", "direction")
    for a, b, digests[a], digests[b], label, direction in rows.values_list(*columns):
        if direction:
            lesser[a, b] = a if direction == Verdict.Direction.A else b
        if label in COUNTS_AS_REDUNDANT:
            alike[a].add(b)
            alike[b].add(a)
        else:
            apart.append((a, b))
    for a, c in sorted(apart):
        for b in sorted(alike[a] & alike[c]):
            ab, bc = lesser.get(_ordered(a, b)), lesser.get(_ordered(b, c))
            # Where B adds nothing to either, or neither adds anything to B, A and C are free to differ.
            if ab is None or bc is None or (ab == b) != (bc == b):
                texts = repr([(pk, digests[pk]) for pk in (a, b, c)]).encode()
                yield Contradiction((a, b, c), hashlib.blake2b(texts, digest_size=12).hexdigest())


def _ordered(a: int, b: int) -> Key:
    return min(a, b), max(a, b)
