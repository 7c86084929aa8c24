"""The state of the analysis as it was before a page read its data, so that the page's script misses no later result."""

from typing import Any

from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

from corpus.access import wants_page
from corpus.models import Corpus
from similarity.models import FindingSearch
from similarity.runs import status


def freshness(request: HttpRequest, corpus: Corpus) -> dict[str, Any]:
    """Read once in a request. `published` changes when there is more to show."""
    if "_freshness" not in vars(request):
        found = FindingSearch.objects.filter(corpus=corpus).values_list("published", flat=True).first()
        result = corpus.results.filter(current=True).order_by("-id").values_list("id", flat=True).first()
        vars(request)["_freshness"] = {"published": f"{result} {found}", "status": status(corpus)}
    return vars(request)["_freshness"]


class FreshnessFirst(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: dict[str, Any]) -> None:
        if request.method == "GET" and wants_page(request) and "corpus_id" in kwargs and request.user.is_authenticated:
            freshness(request, Corpus(pk=kwargs["corpus_id"]))
