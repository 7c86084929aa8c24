"""A job may end between any two of a page's queries. The page then shows its result, or goes on asking for it."""

from itertools import count

import pytest
from django.db import connection, transaction

from corpus import jobs
from review.calibration.evaluation import search_recall
from review.calibration.evaluation.reports import queue_evaluation
from similarity import embeddings
from similarity.runs import queue_run
from tests.factories import DATIVE, add_section


def pages_while_it_ends(job, client, url):
    """The page, once for each of its queries, with the job done just before that query, and once with it not done."""
    pages = []

    def interrupt(execute, *query):
        if next(queries) == len(pages):
            assert jobs.execute(job)
        return execute(*query)

    while True:
        queries = count()
        with transaction.atomic():
            with connection.execute_wrapper(interrupt):
                page = client.get(url).text
            transaction.set_rollback(True)
        if next(queries) <= len(pages):
            return [*pages, page]
        pages.append(page)


@pytest.mark.parametrize("tab", ["evaluation", "weights"])
def test_an_evaluation_is_shown_or_waited_for(corpus, dative, owner, client_of, monkeypatch, tab):
    monkeypatch.setattr(embeddings, "is_available", lambda: False)
    monkeypatch.setattr(search_recall, "TIMED", 3)
    job = queue_evaluation(corpus, "family")
    pages = pages_while_it_ends(job, client_of(owner), f"/corpora/{corpus.pk}/threshold/{tab}/")
    seen = {("Evaluated on" in page, "data-waiting" in page) for page in pages}
    assert seen - {(True, True)} == {(True, False), (False, True)}


@pytest.mark.parametrize(("path", "result"), [("section/{}/", "Each square compares"), ("triage/", "nach Hamburg")])
def test_an_analysis_is_shown_or_waited_for(corpus, owner, client_of, path, result):
    section = add_section(corpus, "Dativ", DATIVE)[0].section
    pages = pages_while_it_ends(queue_run(corpus), client_of(owner), f"/corpora/{corpus.pk}/{path.format(section.pk)}")
    assert {result in page for page in pages} == {True, False}
    for page in pages:
        # The script refreshes at once when another result is published than the one that the page names.
        assert result in page or 'data-published="None None" data-pending' in page
