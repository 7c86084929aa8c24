"""The screen on which one finding is decided, and the pair dialog's keys."""

from collections import Counter
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.http import HttpResponseBase
from django.shortcuts import redirect, render

from corpus.access import CorpusRequest, corpus_view, go_back
from corpus.bulk import collector_paused
from corpus.errors import Refused
from corpus.models import Role
from review import members_table
from review.decisions import guards, orphans, queue
from review.decisions.holds import Hold
from review.decisions.lookup import pair_or_404
from review.models import Entry
from review.params import read
from review.retirement_pages import conclude, shown_again
from review.tiers import TIER_OF
from review.triage import pairs, previews
from review.triage.navigation import address, place_after
from review.triage.serializers import FiltersQuery, FindingChoice, PairChoice, PlaceQuery, PreviewQuery


@corpus_view(get=Role.VIEWER, post=Role.EDITOR)
@shown_again
@collector_paused()
def finding(request: CorpusRequest, entry_id: int) -> HttpResponseBase:
    corpus, filters = request.corpus, read(FiltersQuery, request.GET)
    entry = queue.entries(corpus, blind=request.member.is_blind).filter(pk=entry_id).first()
    if request.method == "POST":
        return _decide(request, entry)
    at = read(PlaceQuery, request.GET)["at"]
    if not entry:
        return redirect(address(corpus, "triage-next", **filters, at=at))
    filters["tier"] = TIER_OF[entry.kind].name
    shown = previews.preview(request.member, entry, **read(PreviewQuery, request.GET))
    plan = shown.plan
    tallies = queue.tallies(queue.entries(corpus, **filters, blind=request.member.is_blind))
    context = {
        "entry": entry,
        "shown": shown,
        "plan": plan,
        "lines": members_table.lines(shown.members, plan, [shown.only.pk] if shown.only else []),
        # The reason already says why twins stay, unless people had a part in it or some others go.
        "is_explained": not (entry.by_verdict or plan.going or any(isinstance(each.hold, Hold) for each in plan.held)),
        "handed_on": corpus.rewrite_requests.handed_on(),
        "stranded": orphans.by_plan(plan),
        "shared_section": Counter(one.section_id for one in shown.members).most_common(1)[0][0] * entry.is_within,
        "tally": next(each for each in tallies if each.tier.name == filters["tier"]),
        "list_url": address(corpus, "triage", **filters),
        "next_url": address(corpus, "triage-next", **filters, at=at),
        "skip_url": address(corpus, "triage-next", **filters, at=place_after(entry)),
        "back_url": address(corpus, "finding", entry.pk, **filters, at=at),
    }
    return render(request, "triage/finding.html", context)


def _decide(request: CorpusRequest, entry: Entry | None) -> HttpResponseBase:
    if not entry:
        raise Refused(guards.CHANGED)
    given = read(FindingChoice, request.POST)
    action = previews.decide(request.user, previews.preview(request.member, entry, given.pop("only", None)), **given)
    has_more = queue.waiting(request.corpus).filter(pk=entry.pk).exists()
    return conclude(request, action, redirect(request.get_full_path()) if has_more else go_back(request))


@corpus_view(post=Role.EDITOR)
@shown_again
def decide_pair(request: CorpusRequest, a_id: int, b_id: int) -> HttpResponseBase:
    a, b = pair_or_404(request.corpus, a_id, b_id)
    action, plan = pairs.decide(request.corpus, request.user, a, b, **read(PairChoice, request.POST))
    lost = ", ".join(f"“{answer or '∅'}”" for answers in plan.lost.values() for answer in answers)
    text = f"{action.summary}. Its section no longer asks for {lost}." if lost else ""
    # The pair dialog stays closed afterwards: it would cover the button that undoes this.
    onward = urlsplit(go_back(request)["Location"])
    query = urlencode([(key, value) for key, value in parse_qsl(onward.query) if key != "pair"])
    return conclude(request, action, redirect(onward._replace(query=query).geturl()), text)
