"""Saving a verdict, and finding those that a person may see."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet

from corpus.errors import Refused
from corpus.models import Corpus, Exercise, Member, Role
from corpus.wording import quoted
from review.decisions import lookup, opinions, scores
from review.decisions.changes import Edit, changed
from review.decisions.history import acting, undo
from review.decisions.opinions import SHOWN
from review.models import ALLOWS_RETIRING, Action, Label, Verdict

MAX_REASON = 2000
MEANINGS = {
    Label.DUPLICATE: "The same exercise, give or take a word.",
    Label.REDUNDANT: "The same task in other words.",
    Label.REPEAT: "Repeated on purpose. Keep both.",
    Label.RELATED: "Alike, but asks for something new.",
    Label.DISTINCT: "Nothing in common that matters.",
    Label.UNSURE: "Let someone else decide.",
}


@dataclass(frozen=True)
class Judgement:
    """A verdict as a person gives it. `direction` names the exercises in the order given here."""

    a: Exercise
    b: Exercise
    label: str
    reason: str = ""
    direction: str = ""
    origin: str = Verdict.Origin.DIALOG
    chance: float | None = None
    confirms: Verdict | None = None


def judge(
    corpus: Corpus,
    user: User,
    judgement: Judgement,
    seen: tuple[str, ...] = (),
    check: Callable[[], None] = lambda: None,
) -> Action:
    """Save one verdict. `seen` has the digests of the two texts that were shown. `check` runs inside the lock."""
    a, b = judgement.a, judgement.b
    verdict = prepare(corpus, user, [judgement])[0]
    # The label stays out of the summary, since the history is open to reviewers who have yet to judge the pair.
    with acting(corpus, user, "verdict", f"Judged {quoted(a.content)} and {quoted(b.content)}", Role.REVIEWER) as edit:
        now = tuple(one.current.digest for one in lookup.required(corpus, [a.pk, b.pk]))
        if now != (a.current.digest, b.current.digest) or seen not in ((), now):
            raise Refused("One of the two was rewritten a moment ago. Reload the page to see its new text.")
        check()
        if not _repeats_the_last(verdict):
            save(edit, [verdict])
    return edit.action


def withdraw_own(member: Member, a: Exercise, b: Exercise, since: datetime) -> None:
    """Undo every verdict that the member has given on this pair since then, corrections included."""
    with transaction.atomic():
        member.corpus.lock()
        own = opinions.given(member.corpus).filter(opinions.by(member), a=a, b=b, created__gte=since)
        ids = set(own.values_list("pk", flat=True))
        actions = Action.in_force().filter(Q(kind="verdict") | Q(original__kind="verdict"), corpus=member.corpus)
        for action in actions.filter(created__gte=since) if ids else ():
            if ids & changed(action, Verdict, "withdrawn"):
                undo(action, member)


def prepare(corpus: Corpus, user: User, judgements: list[Judgement]) -> list[Verdict]:
    """Unsaved verdicts with the scores of the moment. Scoring can take time, so call this outside `acting`."""
    if any(each.a.pk == each.b.pk for each in judgements):
        raise Refused("A verdict needs two different exercises.")
    rule = corpus.rule
    verdicts = []
    for each in judgements:
        swap = each.a.pk > each.b.pk
        a, b = (each.b, each.a) if swap else (each.a, each.b)
        direction = reversed_direction(each.direction) if swap else each.direction
        verdicts.append(
            Verdict(
                corpus=corpus,
                a=a,
                b=b,
                revision_a=a.current,
                revision_b=b.current,
                reviewer=user,
                label=each.label,
                direction=direction if each.label in ALLOWS_RETIRING else "",
                reason=each.reason.strip(),
                rule=rule,
                origin=each.origin,
                chance=each.chance,
                confirms=each.confirms,
            )
        )
    comparisons = scores.comparisons(corpus, [(verdict.a, verdict.b) for verdict in verdicts])
    for verdict, compared in zip(verdicts, comparisons, strict=True):
        if compared:
            verdict.score, verdict.profile_number = compared.score, compared.profile_number
    return verdicts


def reversed_direction(direction: str) -> str:
    """The same statement, once A and B have changed places."""
    return {"a": "b", "b": "a"}.get(direction, "")


def save(edit: Edit, verdicts: list[Verdict]) -> None:
    for verdict in verdicts:
        verdict.created = edit.action.created
    ids = [verdict.pk for verdict in Verdict.objects.bulk_create(verdicts)]
    edit.note(Verdict, "withdrawn", dict.fromkeys(ids, True), dict.fromkeys(ids, False))


def standing(corpus: Corpus) -> QuerySet[Verdict]:
    """The verdicts that were not undone, newest first, with all that a page shows of them."""
    return corpus.verdicts.filter(withdrawn=False).select_related(*SHOWN).order_by("-id")


def on_pair(corpus: Corpus, a: Exercise, b: Exercise) -> list[Verdict]:
    """Each reviewer's latest verdict on the pair, marked `is_overruled` if it was settled since."""
    first, second = sorted((a.pk, b.pk))
    latest: dict[tuple[int, str], Verdict] = {}
    given = standing(corpus).filter(a_id=first, b_id=second).annotate(is_overruled=opinions.replaced())
    # An undone edit brings an older text back, and with it the verdicts on that text.
    for verdict in sorted(given, key=lambda each: each.is_stale):
        latest.setdefault(verdict.voice, verdict)
    return list(latest.values())


def _repeats_the_last(verdict: Verdict) -> bool:
    last = next(iter(standing(verdict.corpus).filter(a=verdict.a, b=verdict.b)[:1]), None)
    same = ("voice", "label", "reason", "direction", "origin", "revision_a_id", "revision_b_id", "rule_id")
    return last is not None and all(getattr(last, name) == getattr(verdict, name) for name in same)
