"""Which verdicts count, and who may see them."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.lookups import Exact

from corpus.bulk import among
from corpus.models import Corpus, Exercise, Member
from review.models import Verdict

Key = tuple[int, int]

# All that a page shows of a verdict.
SHOWN = ("reviewer", "rule", "revision_a", "revision_b", "a__revision", "b__revision")
CURRENT = Q(revision_a__digest=F("a__revision__digest"), revision_b__digest=F("b__revision__digest"))
# Cheaper than comparing digests, and true of every stale verdict.
REVISED = ~Q(revision_a=F("a__revision"), revision_b=F("b__revision"))
ACTIVE = Q(a__state=Exercise.State.ACTIVE, b__state=Exercise.State.ACTIVE)


def given(corpus: Corpus) -> QuerySet[Verdict]:
    return corpus.verdicts.filter(withdrawn=False)


def by(member: Member) -> Q:
    """What a member imported under other names is not their own opinion."""
    # Adding 0 keeps the database on the index of pairs: one reviewer can have tens of thousands of verdicts.
    return Q(Exact(F("reviewer_id") + 0, member.user_id), imported_from="")


def on_texts(digest_a: str = "revision_a__digest", digest_b: str = "revision_b__digest") -> QuerySet[Verdict]:
    """For a subquery: the verdicts on the outer row's pair, with the texts that these two fields name."""
    return Verdict.objects.filter(
        withdrawn=False,
        a=OuterRef("a"),
        b=OuterRef("b"),
        revision_a__digest=OuterRef(digest_a),
        revision_b__digest=OuterRef(digest_b),
    )


def same_voice() -> Q:
    return Q(reviewer=OuterRef("reviewer"), imported_from=OuterRef("imported_from"))


def replaced() -> Exists:
    """Its author has judged the same texts again, or somebody has settled them since."""
    return Exists(on_texts().filter(same_voice() | Q(origin=Verdict.Origin.SETTLING), pk__gt=OuterRef("pk")))


def renewed() -> Exists:
    """For a stale verdict: it was confirmed, or its author or a settlement has spoken on newer texts."""
    has_spoken = (same_voice() | Q(origin=Verdict.Origin.SETTLING)) & (Q(pk__gt=OuterRef("pk")) | CURRENT)
    on_pair = Verdict.objects.filter(withdrawn=False, a=OuterRef("a"), b=OuterRef("b"))
    return Exists(on_pair.filter(has_spoken | Q(confirms=OuterRef("pk"))))


def counting() -> Q:
    """The verdicts that count on their texts: each voice's last, unless the texts were settled since."""
    return Q(~replaced(), withdrawn=False)


def visible(member: Member) -> QuerySet[Verdict]:
    """A blind reviewer sees the verdicts on those texts that they have judged themselves."""
    verdicts = given(member.corpus)
    return verdicts.filter(by(member) | Exists(on_texts().filter(by(member)))) if member.is_blind else verdicts


def on_pairs(member: Member, keys: Iterable[Key]) -> dict[Key, list[Verdict]]:
    """The verdicts that count on each pair as it reads now, oldest first."""
    keys = set(keys)
    rows = visible(member).filter(CURRENT, counting(), a__in=among({a for a, _ in keys}))
    found = defaultdict(list)
    for verdict in rows.filter(b__in=among({b for _, b in keys})).select_related(*SHOWN).order_by("id"):
        found[verdict.a_id, verdict.b_id].append(verdict)
    return {key: found[key] for key in keys}
