"""The list of findings, and the pages of the bulk actions."""

from collections import defaultdict
from dataclasses import replace

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from corpus.access import CorpusRequest, corpus_view, go_back, own_url
from corpus.models import Exercise, Role
from corpus.places import places
from corpus.wording import counted
from review.decisions import duplicates, orphans, queue
from review.decisions.holds import Hold
from review.decisions.retirements import Plan
from review.pagination import page_of
from review.params import read
from review.retirement_pages import conclude, shown_again
from review.triage import meant_duplicates
from review.triage.navigation import address, place_of, starting_at
from review.triage.serializers import (
    DuplicatesChoice,
    DuplicatesQuery,
    FiltersQuery,
    FindingsQuery,
    MeantChoice,
    PlaceQuery,
)
from similarity.models import FindingSearch

_LISTED_MEMBERS = 3
_LISTED_COPIES = 8
_WHERE = ("section", "level", "carried")


@corpus_view(get=Role.VIEWER)
def triage(request: CorpusRequest) -> HttpResponse:
    corpus, filters = request.corpus, read(FindingsQuery, request.GET)
    state, asked = filters.pop("state"), filters.pop("tier", "")
    is_searched = FindingSearch.objects.filter(corpus=corpus).exists()
    entries = queue.entries(corpus, **filters, blind=request.member.is_blind)
    tallies = queue.tallies(entries)
    following = next((each for each in tallies if each.waiting), None)
    tally = next((each for each in tallies if each.tier.name == asked), following or tallies[0])
    page = page_of(request, queue.in_state(entries.filter(kind__in=tally.tier.kinds), state), 40)
    members, walk = queue.exercises_of(corpus, page, _LISTED_MEMBERS), filters | {"tier": tally.tier.name}
    meant = [entry for entry in page if entry.may_be_meant]
    context = {
        "page": page,
        "rows": [
            (entry, members[entry.pk], address(corpus, "finding", entry.pk, **walk, at=place_of(entry)))
            for entry in page
        ],
        "tallies": [(each, address(corpus, "triage", **filters, tier=each.tier.name)) for each in tallies],
        "tally": tally,
        "following": following,
        "filters": filters | {"state": state, "tier": asked},
        "is_filtered": filters["scope"] != "all" or len(filters) > 1,
        "is_searched": is_searched,
        "has_exercises": bool(page) or corpus.exercises.exists(),
        "can_clear": request.member.can_edit and tally.sure_duplicates,
        "meant": meant,
        "meant_token": meant_duplicates.token_of(meant),
        "start_url": address(corpus, "triage-next", **walk),
        "duplicates_url": address(corpus, "duplicates", **{name: filters.get(name) for name in _WHERE}),
        "scopes": queue.SCOPES,
    }
    return render(request, "triage/queue.html", context)


@corpus_view(get=Role.VIEWER)
def next_entry(request: CorpusRequest) -> HttpResponse:
    corpus, filters, at = request.corpus, read(FiltersQuery, request.GET), read(PlaceQuery, request.GET)["at"]
    waiting = queue.waiting(corpus, **filters, blind=request.member.is_blind)
    if entry := starting_at(waiting, at).first():
        return redirect(address(corpus, "finding", entry.pk, **filters, at=at))
    if left := waiting.count():
        messages.info(request, f"That was the end of the list. You passed over {counted(left, 'finding')}.")
    return redirect(address(corpus, "triage", **filters))


@corpus_view(get=Role.EDITOR, post=Role.EDITOR)
@shown_again
def clear_duplicates(request: CorpusRequest) -> HttpResponseBase:
    corpus = request.corpus
    if request.method == "POST":
        given = read(DuplicatesChoice, request.POST)
        token = given.pop("token")
        action = duplicates.clear(corpus, request.user, duplicates.sure(corpus, **given), token)
        return conclude(
            request, action, redirect(address(corpus, "triage", **{name: given.get(name) for name in _WHERE}))
        )
    given = read(DuplicatesQuery, request.GET)
    plan = duplicates.sure(corpus, **given)
    page = page_of(request, _by_keeper(plan), 40)
    named = {one.pk: one.source for keeper, going in page for one in (keeper, *going[:_LISTED_COPIES])}
    in_files = places(corpus.pk, named)

    def placed(one: Exercise) -> tuple[Exercise, str]:
        return one, in_files.get(one.pk) or one.public_id

    context = {
        "plan": plan,
        "page": page,
        "rows": [
            (*placed(keeper), len(going), [*map(placed, going[:_LISTED_COPIES])], _other_texts(keeper, going))
            for keeper, going in page
        ],
        "held": sum(isinstance(each.hold, Hold) for each in plan.held),
        "given": given,
        "list_url": address(corpus, "triage", **{name: given.get(name) for name in _WHERE}),
    }
    return render(request, "triage/duplicates.html", context)


@corpus_view(post=Role.EDITOR)
@shown_again
def keep_duplicates(request: CorpusRequest) -> HttpResponseBase:
    given = read(MeantChoice, request.POST)
    action = meant_duplicates.keep(request.corpus, request.user, given["entries"], given["token"])
    return conclude(request, action, go_back(request))


@corpus_view(get=Role.EDITOR)
def stranded(request: CorpusRequest, action_id: int) -> HttpResponse:
    action = get_object_or_404(request.corpus.actions, pk=action_id)
    found = orphans.by_action(action)
    context = {
        "page": page_of(request, found),
        "ids": ",".join(str(each.exercise.pk) for each in found),
        "next_url": own_url(request, request.GET.get("next")) or address(request.corpus, "triage"),
    }
    return render(request, "triage/stranded.html", context)


def _by_keeper(plan: Plan) -> list[tuple[Exercise, list[Exercise]]]:
    """Those that are no exact copies come first, since they are the ones worth reading."""
    groups = defaultdict(list)
    for each in plan.going:
        groups[each.keeper].append(each.loser)
    return sorted(
        groups.items(), key=lambda group: {one.current.digest for one in group[1]} == {group[0].current.digest}
    )


def _other_texts(keeper: Exercise, going: list[Exercise]) -> list[Exercise]:
    """One for each way in which those that go are written, but for the keeper's."""
    texts = {replace(one.content, extra={}): one for one in (*going, keeper)}
    return [one for one in texts.values() if one != keeper]
