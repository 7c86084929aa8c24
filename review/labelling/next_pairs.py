"""Which pairs a reviewer gets next."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from typing import Any

from django.db.models import BooleanField, Exists, ExpressionWrapper, F, Q, QuerySet
from django.db.models.lookups import LessThan
from django.utils import timezone

from corpus.bulk import among
from corpus.models import Corpus, Member, Section
from review.decisions import opinions, priority
from review.decisions.opinions import Key
from review.decisions.pair_states import PairState, in_state, with_states
from review.models import Verdict
from similarity.engine.pairs.kinds import Kind
from similarity.models import Pair

# A family waits behind the others while it is among a reviewer's last so many pairs.
_MEMORY = 200
# So many pairs are taken by the shipped priority, and then ordered by the corpus's own.
_LOOK_AHEAD = 3000
# Up to this size, sorting a section's pairs is quicker than finding them in the whole corpus's queue.
_SMALL_SECTION = 2000
_PRIME = 10_007
_LABELLING = (Verdict.Origin.QUEUE, Verdict.Origin.SAMPLE)
# Counting further would take half of a deal's time, for a number that nobody will reach.
MOST_COUNTED = 10_000


@dataclass(frozen=True)
class Pick:
    a_id: int
    b_id: int
    family: int | None = None
    chance: float | None = None

    @property
    def key(self) -> Key:
        return self.a_id, self.b_id

    @property
    def group(self) -> tuple[str, int]:
        """Pairs outside a family resemble each other where they share an exercise."""
        return ("family", self.family) if self.family else ("exercise", self.a_id)


def picks(member: Member, section: Section | None, count: int, passed: Collection[Key], held: list[Pick]) -> list[Pick]:
    taken = _held_by_colleagues(member)
    fresh = _spread(member, _open(member.corpus, section), count, passed, held, taken)
    return _mixed(fresh, _wanting_a_second(member, section), count, {*passed, *taken})


def sample_with_seconds(member: Member, drawn: list[Pick], count: int, passed: Collection[Key]) -> list[Pick]:
    """Colleagues' sampled pairs come without a chance: they were drawn once, and count once."""
    wanting = _wanting_a_second(member, None, origins=[Verdict.Origin.SAMPLE])
    return _mixed(drawn, wanting, count, {*passed, *_held_by_colleagues(member), *(pick.key for pick in drawn)})


def _mixed(fresh: list[Pick], wanting: Iterator[Key], count: int, gone: set[Key]) -> list[Pick]:
    """Second opinions are mixed in among the new pairs, so that nothing tells them apart."""
    second = (Pick(*key) for key in wanting if key not in gone)
    mixed = chain.from_iterable(zip_longest(fresh, islice(second, count)))
    return list(islice(filter(None, mixed), count))


def left(member: Member, section: Section | None, passed: Collection[Key]) -> int | None:
    """The pairs that are still open to this reviewer, with those that colleagues hold for the moment."""
    waiting = _open(member.corpus, section).values("a_id")[: MOST_COUNTED + 1].count()
    if waiting > MOST_COUNTED:
        return None
    # From the index of exercises, which the queue's own conditions would otherwise outbid.
    near = Pair.objects.published().filter(a__in=among({a for a, _ in passed}))
    rows = with_states(near).values_list("a_id", "b_id", "state", "kind", "section_id")
    gone = sum(
        (a, b) in passed and state == PairState.OPEN and kind != Kind.EXACT and (not section or home == section.pk)
        for a, b, state, kind, home in rows
    )
    return waiting - gone + sum(key not in passed for key in _wanting_a_second(member, section))


def _in_overlap(corpus: Corpus) -> Any:
    """By the pair's ids alone, so that it is the same for everybody and raising the overlap only adds pairs."""
    a, b = F("a_id") % _PRIME, F("b_id") % _PRIME
    return LessThan((a * 7919 + b * 6151 + a * b) % _PRIME, corpus.overlap * _PRIME // 100)


def _open(corpus: Corpus, section: Section | None) -> QuerySet[Pair]:
    """Exact copies need nobody's opinion."""
    pairs = in_state(Pair.objects.published().exclude(kind=Kind.EXACT), PairState.OPEN)
    if section is None:
        return pairs.filter(corpus=corpus)
    if section.exercises.count() > _SMALL_SECTION:
        return pairs.filter(corpus=corpus, section=section)
    return pairs.filter(result__in=corpus.results.filter(section=section).values("pk"))


def _wanting_a_second(member: Member, section: Section | None, origins: Collection[str] = _LABELLING) -> Iterator[Key]:
    """Pairs of the overlap that one colleague has judged, and nobody else."""
    settled_or_second = Q(origin=Verdict.Origin.SETTLING) | ~opinions.same_voice()
    verdicts = opinions.given(member.corpus).filter(_in_overlap(member.corpus)).exclude(reviewer=member.user)
    verdicts = verdicts.filter(opinions.CURRENT, opinions.ACTIVE, origin__in=origins)
    if section:
        verdicts = verdicts.filter(a__section=section, b__section=section)
    lone = verdicts.filter(~Exists(opinions.on_texts().filter(settled_or_second)))
    return iter(dict.fromkeys(lone.order_by("id").values_list("a_id", "b_id")))


def _held_by_colleagues(member: Member) -> Counter[Key]:
    turns = member.corpus.assignments.filter(held_until__gt=timezone.now()).exclude(user=member.user)
    return Counter((a, b) for a, b, _ in set(turns.values_list("a_id", "b_id", "user_id")))


def _spread(
    member: Member, pairs: QuerySet[Pair], count: int, passed: Collection[Key], held: list[Pick], taken: Counter[Key]
) -> list[Pick]:
    """The best pair of each family first, then the second best of each, and so on."""
    answered = member.corpus.assignments.filter(user=member.user, action__isnull=False).order_by("-id")
    recent = [Pick(*row) for row in answered.values_list("a_id", "b_id", "family")[:_MEMORY]]
    met = Counter(pick.group for pick in chain(recent, held))
    shared = ExpressionWrapper(_in_overlap(member.corpus), BooleanField())
    columns = ("a_id", "b_id", "family_id", "shared", "priority", "signals")
    best = pairs.annotate(shared=shared).order_by("-priority").values_list(*columns)
    rows = list(best[: _LOOK_AHEAD + len(passed) + len(taken)])
    ranked = zip(priority.adapted(member.corpus, [row[4:] for row in rows]), rows, strict=True)
    rounds: list[tuple[int, Pick]] = []
    for _, (a, b, family, is_shared, *_) in sorted(ranked, key=lambda each: (-each[0], each[1][:2])):
        if (a, b) not in passed and taken[a, b] <= is_shared:
            pick = Pick(a, b, family)
            rounds.append((met[pick.group], pick))
            met[pick.group] += 1
    return [pick for _, pick in sorted(rounds, key=lambda each: each[0])[:count]]
