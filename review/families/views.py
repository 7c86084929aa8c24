from urllib.parse import urlencode

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render

from corpus.access import CorpusRequest, corpus_view, go_back
from corpus.models import Role
from review.decisions import orphans
from review.decisions.holds import Hold
from review.decisions.lookup import exercise_or_404
from review.families import across, previews
from review.families.serializers import FamilyChoice, FamilyQuery, WideFamilyQuery
from review.pagination import page_of
from review.params import read
from review.retirement_pages import conclude, shown_again

# Up to this many members are named in the address, so that the page shows them before they are analysed again.
_NAMED_MEMBERS = 300
# A page of more would be slow, and thousands of copies are better cleared in bulk.
_MOST_MEMBERS = 2000


@corpus_view(get=Role.VIEWER)
def across_sections(request: CorpusRequest) -> HttpResponse:
    filters = read(WideFamilyQuery, request.GET)
    page = page_of(request, across.families(request.corpus, **filters), 15)
    context = {
        "page": page,
        "rows": across.previews(page),
        "filters": filters,
        "orders": across.ORDERS,
        "standing": across.standing(request.corpus),
    }
    return render(request, "families/across.html", context)


@corpus_view(get=Role.VIEWER, post=Role.EDITOR)
@shown_again
def family(request: CorpusRequest, exercise_id: int) -> HttpResponseBase:
    exercise = exercise_or_404(request.corpus, exercise_id)
    if request.method == "POST":
        given = read(FamilyChoice, request.POST)
        shown = previews.as_asked(request.member, exercise, given)
        return conclude(
            request, previews.resolve(request.corpus, request.user, shown, given["token"]), go_back(request)
        )
    given = read(FamilyQuery, request.GET)
    try:
        shown = previews.as_asked(request.member, exercise, given, _MOST_MEMBERS)
    except previews.TooFew:
        return render(request, "families/family.html", {"exercise": exercise, "given": given})
    ids, query = ",".join(str(one.pk) for one in shown.members), request.GET.copy()
    if len(shown.members) <= _NAMED_MEMBERS and not shown.more:
        query["members"] = ids
    # Afterwards the page shows what is left, with no number, so that a second Enter retires nothing more.
    after = {name: query[name] for name in ("members", "across", "cut") if name in query}
    context = {
        "next_url": f"{request.path}?{urlencode(after, safe=',')}",
        "exercise": exercise,
        "given": given,
        "family": shown,
        "plan": shown.plan,
        "lines": shown.lines(given["keep"]),
        "stranded": orphans.by_plan(shown.plan),
        "sections": len({one.section_id for one in shown.members}),
        "was_kept": any(each.hold == Hold.KEPT for each in shown.plan.held),
        "ids": ids,
        "back_url": f"{request.path}?{query.urlencode(safe=',')}",
    }
    return render(request, "families/family.html", context)
