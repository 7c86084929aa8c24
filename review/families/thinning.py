"""Keeping N of a family. A member goes only for one that stays and that differs from it in no protected way."""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import combinations

import numpy as np

from corpus.errors import Refused
from corpus.models import Corpus, Exercise
from review.decisions import retirements
from review.decisions.holds import Decided, Hold
from review.decisions.retirements import Care, Decision, Plan
from similarity import live
from similarity.engine.pairs.kinds import Difference, Kind

# Every two are compared.
MAX_MEMBERS = 300
_NAMES = {Difference.TENSE: "tense or verb form"}


def thinned(corpus: Corpus, members: Sequence[Exercise], count: int, keep: Collection[int], sure: Plan) -> Plan:
    """`sure` retires the duplicates, and `members` are those that it leaves. More than `count` stay where they must."""
    from similarity.engine.planning.lessons import Lesson
    from similarity.engine.planning.thinning import Ground, removal_order

    if len(members) > MAX_MEMBERS:
        raise Refused(f"Choosing how many to keep works for up to {MAX_MEMBERS} exercises. Open a smaller family.")
    texts, left = live.texts_of(corpus, members), set(range(len(members)))
    guard = _Guard(corpus, members, texts, sure.care)
    fixed = [row for row, one in enumerate(members) if one.pk in keep]
    stand_ins: dict[int, int] = {}
    held: list[int] = []
    covers = Lesson(texts.contents, texts.tags).covers
    for step in removal_order(texts.scores, covers, {}, fixed=fixed, threshold=corpus.threshold):
        # No form or trigger loses its last exercise while a repeat has to stay.
        if len(left) <= count or (held and step.ground >= Ground.LAST_OF_TRIGGER):
            break
        # Those that went for it need another stand-in too, or a chain would join strangers.
        rows, others = [step.row, *(row for row in stand_ins if stand_ins[row] == step.row)], left - {step.row}
        found = {row: guard.stand_in(row, others) for row in rows}
        if None in found.values():
            held.append(step.row)
        else:
            stand_ins |= {row: other for row, other in found.items() if other is not None}
            left = others
    final = {members[row]: members[other] for row, other in stand_ins.items()}
    proposals = [*((each.loser, final.get(each.keeper, each.keeper)) for each in sure.going), *final.items()]
    why = [guard.why_held(row, left - {row}) for row in held] if len(left) > count else []
    return retirements.plan(corpus, proposals, sure.care, why)


class _Guard:
    """Which members could stand in for which, by their places."""

    def __init__(self, corpus: Corpus, members: Sequence[Exercise], texts: live.Texts, care: Care) -> None:
        self._corpus, self._members, self._scores, self._care = corpus, members, texts.scores, care
        self._decided = Decided(corpus, [one.pk for one in members], care == Care.BLIND)
        self._differences = np.zeros(self._scores.shape, int)
        pairs = list(combinations(range(len(members)), 2))
        for (a, b), each in zip(pairs, texts.compare(pairs), strict=True):
            protected = corpus.protected | Difference.ANSWER * (each.kind == Kind.CONFLICT)
            self._differences[a, b] = self._differences[b, a] = each.differences & protected
        self._contrasts = self._differences & ~int(Difference.ANSWER) > 0
        self._objection = cache(self._object)

    def stand_in(self, row: int, others: Collection[int]) -> int | None:
        return next((other for other in self._nearest(row, others) if not self._objection(row, other)), None)

    def why_held(self, row: int, others: Collection[int]) -> Decision:
        nearest = self._nearest(row, others)[0]
        if self.stand_in(row, others) is None and (objection := self._objection(row, nearest)):
            return objection
        return Decision(self._members[row], self._members[nearest], Hold.KEEPER)

    def _nearest(self, row: int, others: Collection[int]) -> list[int]:
        return sorted(others, key=lambda other: (-self._scores[row, other], other))

    def _object(self, row: int, other: int) -> Decision | None:
        from similarity.engine.findings import obstacle

        loser, keeper = self._members[row], self._members[other]
        if hold := self._decided.hold(loser, keeper, self._care == Care.AGAIN):
            return Decision(loser, keeper, hold)
        if bits := int(self._differences[row, other]):
            names = " and ".join(_NAMES.get(each, str(each.name).lower()) for each in Difference(bits))
            return Decision(loser, keeper, Hold.PROTECTED, f"they differ in {names}")
        # Grammar is compared only between close texts, so a third that is close to neither would sweep up both halves.
        if (self._contrasts[row] & (self._differences[other] == 0)).any():
            return Decision(loser, keeper, Hold.CONTRAST)
        why = obstacle(keeper.content, loser.content, self._corpus.protected_columns)
        return Decision(loser, keeper, why) if why else None
