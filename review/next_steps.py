"""What a member should do next in a corpus: one step each for fixing, writing and reviewing."""

from typing import NamedTuple

from django.db.models import Q
from django.urls import reverse

from corpus.models import Corpus, Member
from corpus.wording import counted
from review.decisions import settlements
from review.decisions.evidence import is_measured
from review.models import Verdict
from review.sample import draws
from review.tiers import Tally


class Step(NamedTuple):
    title: str
    reason: str
    url: str


def next_steps(member: Member, tallies: list[Tally]) -> list[Step]:
    """The one that is most this member's job comes first."""
    corpus = member.corpus
    writing = Step(
        "See what to write", "Which sections are short of exercises, or of variety.", _url(corpus, "planning")
    )
    report = Step("Read the report", "The findings on one page, to print or mail.", _url(corpus, "report"))
    if member.can_edit:
        return [_fixing(member, tallies), writing, _reviewing(member)]
    return [_reviewing(member), report, writing] if member.can_review else [report, writing]


def _fixing(member: Member, tallies: list[Tally]) -> Step:
    corpus = member.corpus
    if count := sum(tally.faults for tally in tallies):
        reason = "You see each one first, and can undo anything."
        if others := sum(tally.maybe_meant for tally in tallies):
            reason = f"The other {others:,} under “To fix” may be on purpose. You can undo anything."
        return Step(f"Fix {counted(count, 'finding')}", reason, _url(corpus, "triage") + "?tier=fix")
    if count := sum(tally.maybe_meant for tally in tallies):
        reason = "A copy in another section or kind of task may be revision. You can keep them all at once."
        return Step(f"Check {counted(count, 'duplicate')}", reason, _url(corpus, "triage") + "?tier=fix")
    if count := corpus.rewrite_requests.open().filter(Q(assignee=None) | Q(assignee=member.user_id)).count():
        return Step(f"Rewrite {counted(count, 'exercise')}", "They were put aside for later.", _url(corpus, "rewrites"))
    if (count := sum(tally.waiting for tally in tallies)) and not any(tally.done for tally in tallies):
        reason = "Nothing has to be fixed. These are a matter of judgement."
        return Step(f"Look at {counted(count, 'finding')}", reason, _url(corpus, "triage"))
    return Step("Export the exercises", "No conflict or duplicate is waiting.", _url(corpus, "export"))


def _reviewing(member: Member) -> Step:
    corpus = member.corpus
    if count := settlements.unsettled(member).count():
        reason = "Reviewers disagree, or one was unsure."
        return Step(f"Decide {counted(count, 'pair')}", reason, _url(corpus, "settle"))
    if member.owns and _can_be_measured(corpus):
        return Step("Set the threshold", "There are now enough verdicts to measure it.", _url(corpus, "calibration"))
    return Step("Judge pairs", "Say whether two exercises would feel like a repeat.", _url(corpus, "label"))


def _can_be_measured(corpus: Corpus) -> bool:
    """Counting what the sample lacks reads every listed pair, so that waits until a sample has been started."""
    is_started = corpus.verdicts.filter(origin=Verdict.Origin.SAMPLE, withdrawn=False).exists()
    return is_started and not is_measured(corpus) and draws.lacking(corpus) == 0


def _url(corpus: Corpus, name: str) -> str:
    return reverse(name, args=[corpus.pk])
