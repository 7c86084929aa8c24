from typing import Any

from django.http import HttpResponseBase
from django.shortcuts import render

from corpus.access import CorpusRequest, corpus_view, go_back
from corpus.errors import Refused
from corpus.models import Role
from review.pagination import page_of
from review.params import read
from review.topics.hits import with_exercises
from review.topics.serializers import TopicQuery
from similarity.embeddings import topic_index, topic_search


@corpus_view(get=Role.VIEWER, post=Role.EDITOR)
def topics(request: CorpusRequest) -> HttpResponseBase:
    if request.method == "POST":
        (topic_index.drop if "drop" in request.POST else topic_index.queue)(request.corpus)
        return go_back(request)
    status = topic_index.status(request.corpus)
    context: dict[str, Any] = {"topics": status, "longest": topic_search.LONGEST_QUERY}
    if status.is_searchable and request.GET.get("q", "").strip():
        try:
            given = read(TopicQuery, request.GET)
            page = page_of(request, topic_search.search(request.corpus, given["q"], given.get("section")))
            context |= {"page": page, "rows": with_exercises(page), "section": given.get("section")}
        except Refused as refusal:
            context["refusal"] = str(refusal)
    return render(request, "topics/topics.html", context)
