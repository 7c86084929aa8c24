"""Where a corpus's threshold came from, and an owner's ways to change it."""

from dataclasses import astuple

from django.db import models

from corpus.errors import Refused
from corpus.models import Corpus, Member, Role
from corpus.wording import counted
from review.decisions import evidence
from review.decisions.history import acting
from review.models import Action, Evidence
from review.sample.estimates import Estimates
from similarity import profiles

KIND = "threshold"


class Source(models.TextChoices):
    DEFAULT = "default", "Default"
    MEASURED = "measured", "Measured"
    HAND = "hand", "Set by hand"
    OVERRULED = "overruled", "No longer measured"


def source_of(corpus: Corpus) -> Source:
    if evidence.is_measured(corpus):
        return Source.MEASURED
    if corpus.evidence.filter(stands=True, threshold=corpus.threshold).exists():
        return Source.OVERRULED
    return Source.DEFAULT if corpus.threshold == Corpus().threshold else Source.HAND


def apply_recommended(member: Member, target: float, seen: float | None = None) -> Action:
    """Use the threshold for this target precision, and pin its evidence. `seen` is the one that was previewed."""
    corpus, estimates = member.corpus, Estimates.of(member.corpus)
    if estimates.judged.unscored:
        raise Refused("The judged pairs are being scored again. Try again in a moment.")
    if estimates.lacking:
        raise Refused(f"A threshold cannot be measured yet. Judge {counted(estimates.lacking, 'more sampled pair')}.")
    if not (point := estimates.recommended(target)) or not point.precision or not point.recall:
        raise Refused(f"No threshold makes at least {target:.0%} of its flags right, on these verdicts.")
    if seen not in (None, point.threshold):
        raise Refused(f"New verdicts have moved the recommendation to {point.threshold:.2f}. Preview it again.")
    pairs = estimates.judged.pairs
    summary = f"Set the threshold to {point.threshold:.2f}, as measured on {counted(len(pairs), 'judged pair')}"
    with acting(corpus, member.user, KIND, summary, Role.OWNER) as edit:
        if profiles.target(corpus) != estimates.profile:
            raise Refused("The corpus is being scored again. Try again when that is done.")
        edit.set(Evidence, _standing(corpus), stands=False)
        pinned = Evidence.objects.create(
            corpus=corpus,
            threshold=point.threshold,
            target=target,
            profile_number=estimates.profile.number,
            judged=len(pairs),
            drawn=estimates.drawn,
            precision=astuple(point.precision),
            recall=astuple(point.recall),
            pairs=[pair[:6] for pair in pairs if (pair.score >= point.threshold) == pair.redundant],
        )
        edit.note(Evidence, "stands", {pinned.pk: False}, {pinned.pk: True})
        edit.set(Corpus, [corpus.pk], threshold=point.threshold)
    corpus.refresh_from_db()
    return edit.action


def set_by_hand(member: Member, threshold: float) -> Action:
    """Pinned evidence stays, so that `evaluate` can say what this threshold breaks."""
    corpus = member.corpus
    with acting(corpus, member.user, KIND, f"Set the threshold to {threshold:.2f} by hand", Role.OWNER) as edit:
        edit.set(Corpus, [corpus.pk], threshold=threshold)
        if edit.action.changes:
            edit.set(Evidence, _standing(corpus), overruled=True)
    corpus.refresh_from_db()
    return edit.action


def unpin(member: Member) -> Action:
    with acting(member.corpus, member.user, KIND, "Dropped the measurement of the threshold", Role.OWNER) as edit:
        edit.set(Evidence, _standing(member.corpus), stands=False)
    return edit.action


def _standing(corpus: Corpus) -> list[int]:
    return list(corpus.evidence.filter(stands=True).values_list("pk", flat=True))
