"""The step of reviewing that is due: label, settle, or measure the threshold."""

from typing import NamedTuple

from django.template.defaultfilters import pluralize

from corpus.models import Corpus, Member
from review.decisions import settlements
from review.decisions.evidence import is_measured
from review.models import Verdict
from review.sample import draws


class Due(NamedTuple):
    title: str
    url_name: str


def due(member: Member) -> Due:
    if not member.can_review:
        return Due("See the threshold", "calibration")
    if count := settlements.unsettled(member).count():
        return Due(f"Settle {count:,} pair{pluralize(count)}", "settle")
    if member.owns and _can_be_measured(member.corpus):
        return Due("Set the threshold from the labels", "calibration")
    return Due("Label pairs", "label")


def _can_be_measured(corpus: Corpus) -> bool:
    """Counting what the sample lacks reads every listed pair, so that waits until a sample has been started."""
    is_started = corpus.verdicts.filter(origin=Verdict.Origin.SAMPLE, withdrawn=False).exists()
    return is_started and not is_measured(corpus) and draws.lacking(corpus) == 0
