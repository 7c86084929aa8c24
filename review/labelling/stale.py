"""Verdicts whose texts have changed since, and what changed."""

from dataclasses import dataclass

from django.db.models import Exists, Q, QuerySet

from corpus.content import Content
from corpus.models import Member, Section
from review.decisions import opinions
from review.decisions.opinions import Key
from review.models import Verdict


@dataclass(frozen=True)
class Change:
    letter: str
    before: Content
    after: Content


def to_confirm(member: Member, section: Section | None = None) -> dict[Key, int]:
    """For each pair, the id of the verdict to confirm: one's own, or the settlement that overruled it.

    Editors also get those that others left.
    """
    since = opinions.on_texts("a__revision__digest", "b__revision__digest")
    settles_own = Q(Exists(opinions.on_texts().filter(opinions.by(member))), origin=Verdict.Origin.SETTLING)
    wanted = opinions.by(member) | Q(settles_own, ~Exists(since.filter(opinions.by(member))))
    if member.can_edit:
        wanted |= Q(~Exists(since))
    rows = _stale(member, section).filter(wanted).order_by("id").values_list("a_id", "b_id", "pk", "reviewer_id")
    return {(a, b): pk for a, b, pk, _ in sorted(rows, key=lambda row: row[3] == member.user_id)}


def confirmed_by(member: Member, key: Key, label: str) -> Verdict | None:
    """The stale verdict that this label repeats."""
    return Verdict.objects.filter(pk=to_confirm(member).get(key, 0), label=label).first()


def changes(verdict: Verdict) -> list[Change]:
    both = (("A", verdict.revision_a, verdict.a.current), ("B", verdict.revision_b, verdict.b.current))
    return [Change(letter, old.content, new.content) for letter, old, new in both if old.digest != new.digest]


def _stale(member: Member, section: Section | None) -> QuerySet[Verdict]:
    verdicts = member.corpus.verdicts.filter(opinions.REVISED, ~opinions.CURRENT, opinions.ACTIVE)
    verdicts = verdicts.filter(opinions.counting(), ~opinions.renewed())
    return verdicts.filter(a__section=section, b__section=section) if section else verdicts
