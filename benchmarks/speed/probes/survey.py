"""Print a session and, from the URL conf, every address that can be read, with its number of queries.

First the corpus gets some of each thing that people make, so that no page is measured empty.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import orjson
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.db.models import Count
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLPattern, URLResolver, get_resolver

from benchmarks.speed.probes.session import session_of, signed_in
from corpus import jobs
from corpus.models import Corpus, Exercise
from similarity.models import Branch, Family, Pair

VERDICTS = 60
# In a larger corpus nothing is retired, screened or imported, since each of those reads all of it.
FULLY_FURNISHED = 200_000
_PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")
# Pages that show more when they are asked something.
_QUERIES = {
    "overview": ["sort=-look"],
    "export/": ["report=1"],
    "api/planning/<int:section_id>/keep/": ["count=10"],
    "exercises/": ["q=en"],
    "api/exercises/": ["q=en"],
    "triage/": ["section={section_id}"],
    "section/<int:section_id>/": ["order=cluster"],
}


def routes(patterns: Sequence[URLPattern | URLResolver], prefix: str = "") -> Iterator[str]:
    for one in patterns:
        route = prefix + str(one.pattern)
        yield from routes(one.url_patterns, route) if isinstance(one, URLResolver) else [route]


def furnish(client: Client, corpus: Corpus) -> dict[str, Any]:
    """The value for each parameter of a route: the largest section and family, and one of everything else."""

    def post(path: str, body: dict[str, Any], **options: Any) -> Any:
        response = client.post(f"/api{corpus.get_absolute_url()}{path}", body, **options)
        assert response.status_code < 300, (path, response.content)
        return response.json()

    def make(path: str, **body: Any) -> Any:
        return post(path, body, content_type="application/json")

    is_full = corpus.exercises.count() <= FULLY_FURNISHED
    for a, b in Pair.objects.order_by("pk").values_list("a_id", "b_id")[: int(is_full)]:
        make(f"triage/pairs/{a}/{b}/", keep="a")
    retirement = corpus.actions.latest("pk").pk
    _finish_jobs()
    sizes = Exercise.objects.values_list("section").annotate(size=Count("pk"))
    section = sizes.order_by("-size", "section")[0][0]
    pairs = list(Pair.objects.order_by("pk").values_list("a_id", "b_id"))
    judged = pairs[:: max(len(pairs) // VERDICTS, 2)]
    for number, (a, b) in enumerate(judged):
        make(f"pairs/{a}/{b}/verdicts/", label=("redundant", "distinct", "related", "unsure")[number % 4])
    families = Family.objects.order_by("-size", "pk")
    centres = families.filter(centre_id__in=Branch.objects.values("centre_id")) or families
    exercise = centres[0].centre if centres else Exercise.objects.active().earliest("pk")
    record = {"text": "1 + 1 = ___", "answers": ["2"], "language": exercise.content.language}
    values = {
        "corpus_id": corpus.pk,
        "section_id": section,
        "action_id": retirement,
        "exercise_id": exercise.pk,
        "entry_id": corpus.entries.order_by("-size", "pk").values_list("pk", flat=True).first(),
        "proposal_id": make("reorderings/", section=section, gentle=True)["id"],
        "evaluation_id": make("evaluations/")["id"],
    }
    if is_full:
        values["batch_id"] = make("screening/", drafts=[record])["id"]
        values["import_id"] = post("imports/", {"files": SimpleUploadedFile("more.jsonl", orjson.dumps(record))})["id"]
    _finish_jobs()
    return values | dict(zip(("a_id", "b_id"), pairs[-1] if pairs else (), strict=False))


def _finish_jobs() -> None:
    while waiting := jobs.unclaimed():
        jobs.finish(waiting[0])


def visit(client: Client, path: str) -> int | str:
    """The number of queries, or why this is not a page."""
    with CaptureQueriesContext(connection) as queries:
        response = client.get(path)
    if response.status_code >= 400:
        return f"it answers GET with {response.status_code}"
    if "attachment" in response.get("Content-Disposition", ""):
        return "it is a download"
    return len(queries)


def main() -> None:
    corpus, client = Corpus.objects.get(), signed_in()
    values = furnish(client, corpus)
    pages, left_out = {}, {}
    for route in routes(get_resolver().url_patterns):
        name = route.replace("corpora/<int:corpus_id>/", "")
        name = name if name == route else name or "overview"
        if missing := set(_PARAMETER.findall(route)) - values.keys():
            left_out[name] = f"it needs {', '.join(sorted(missing))}"
            continue
        for query in ("", *(f"?{query}" for query in _QUERIES.get(name, ()))):
            path = "/" + (_PARAMETER.sub(r"{\1}", route) + query).format_map(values)
            label = "/" + _PARAMETER.sub("N", name) + re.sub("{.*}", "N", query)
            if isinstance(outcome := visit(client, path), int):
                pages[label] = {"path": path, "queries": outcome}
            elif "405" not in outcome:
                left_out[label] = outcome
    survey = session_of(client, corpus) | {
        "section": values["section_id"],
        "exercise": Exercise.objects.active().filter(section=values["section_id"]).latest("pk").pk,
        "pages": pages,
        "left_out": left_out,
    }
    print(orjson.dumps(survey).decode())


if __name__ == "__main__":
    main()
