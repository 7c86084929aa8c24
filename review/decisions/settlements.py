"""Pairs that somebody was unsure of or that reviewers disagree on, and having the last word on one."""

from dataclasses import replace

from django.db.models import Exists, QuerySet

from corpus.errors import Refused
from corpus.models import Member, Section
from review.decisions import opinions
from review.decisions.verdicts import MEANINGS, Judgement, judge
from review.models import Action, Consensus, Label, Verdict

FINAL_LABELS = {label: meaning for label, meaning in MEANINGS.items() if label != Label.UNSURE}


def visible_consensus(member: Member) -> QuerySet[Consensus]:
    """On active exercises as they read now. A consensus gives verdicts away, so blindness holds for it too."""
    standing = Consensus.standing(member.corpus_id).filter(opinions.ACTIVE)
    if member.is_blind:
        return standing.filter(Exists(opinions.on_texts("digest_a", "digest_b").filter(opinions.by(member))))
    return standing


def unsettled(member: Member, section: Section | None = None) -> QuerySet[Consensus]:
    found = visible_consensus(member).filter(label=Label.UNSURE).order_by("id")
    return found.filter(a__section=section, b__section=section) if section else found


def settle(member: Member, judgement: Judgement, seen: tuple[str, ...] = (), last_seen: int | None = None) -> Action:
    """Overrule the earlier verdicts on a pair, which takes having seen them. `last_seen` is the newest one's id."""
    if judgement.label not in FINAL_LABELS:
        raise Refused("“Unsure” decides nothing. Choose another verdict, or skip the pair.")
    key = min(judgement.a.pk, judgement.b.pk), max(judgement.a.pk, judgement.b.pk)

    def check_all_were_seen() -> None:
        shown = opinions.on_pairs(member, [key])[key]
        if not shown:
            raise Refused("You can see no verdict on this pair as it reads now, so there is nothing to decide.")
        if last_seen is not None and any(each.pk > last_seen and each.reviewer_id != member.user_id for each in shown):
            raise Refused("A colleague has judged this pair in the meantime. Reload the page to see their verdict.")

    settlement = replace(judgement, origin=Verdict.Origin.SETTLING)
    return judge(member.corpus, member.user, settlement, seen, check_all_were_seen)
