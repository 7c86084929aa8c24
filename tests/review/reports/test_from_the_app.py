import lxml.html
import pytest
from django.urls import reverse

from corpus.errors import Refused
from review.decisions import duplicates, locks
from review.reports import corpus_report, delivery_report
from review.rewrites import requests
from review.screening import batches
from similarity import results
from tests.factories import analyse
from tests.review.transfer.banks import DATIVE, MODALS, NEW, Bank, rows

TRAIN, SOUP, *_ = DATIVE


@pytest.fixture
def bank(corpus, owner):
    """Two duplicates within Dativ, and one of Modalverben's in Dativ too."""
    made = Bank(corpus, owner)
    made.load(rows([*DATIVE, TRAIN, SOUP, MODALS[0]], section="Dativ"), "dativ.jsonl")
    made.load(rows(MODALS, section="Modalverben"), "modal.jsonl")
    analyse(corpus)
    return made


def part(response, name):
    return " ".join(lxml.html.fromstring(response.content).get_element_by_id(name).text_content().split())


def test_it_has_what_waits_with_the_analysis_own_scores(bank, corpus):
    report = corpus_report.report_of(corpus)
    assert report.headline == "3 findings in 11 exercises."
    assert sorted(each.text for finding in report.findings for each in finding.retire) == [SOUP, TRAIN]
    stored = results.load(corpus.sections.get(title="Dativ")).cells(range(7), range(7))
    assert (report.scores(report.exercises_in("Dativ")) == stored).all()


def test_a_sections_report_counts_only_its_own_but_shows_twins_elsewhere(bank, corpus):
    report = corpus_report.report_of(corpus, corpus.sections.get(title="Modalverben"))
    (finding,) = report.findings
    assert report.headline == "1 finding in 4 exercises."
    assert [(each.section, each.in_bank) for each in finding.exercises] == [("Dativ", True), ("Modalverben", False)]


def test_it_says_what_was_fixed_and_what_is_to_rewrite(bank, corpus, owner, viewer, client_of):
    plan = duplicates.sure(corpus)
    duplicates.clear(corpus, owner, plan, plan.token)
    bank.edit(MODALS[1], NEW)
    requests.mark(corpus, owner, bank.find(MODALS[2]).pk, "Chess comes too often", "viewer")
    response = client_of(viewer).get(reverse("report", args=[corpus.pk]))
    assert "2retired" in part(response, "fixed") and "1rewritten" in part(response, "fixed")
    assert "Paket" in part(response, "fixed") and "aufstehen" in part(response, "fixed")
    assert "Chess comes too often for viewer" in part(response, "rewrite")
    assert "1 finding left in 9 exercises" in part(response, "summary")
    assert "may be missing" in part(response, "summary")


def test_a_blind_reviewer_learns_no_verdict_from_it(bank, corpus, editor, reviewer, client_of):
    url = reverse("api:judge", args=[corpus.pk, bank.find(MODALS[2]).pk, bank.find(MODALS[3]).pk])
    client_of(editor).post(url, {"label": "redundant"}, content_type="application/json")
    shown = [client_of(user).get(reverse("report", args=[corpus.pk])).text for user in (editor, reviewer)]
    assert ["judged one of them redundant" in each for each in shown] == [True, False]


def test_a_corpus_that_was_never_searched_is_not_called_clean(corpus, owner):
    Bank(corpus, owner).load(rows([TRAIN, TRAIN]))
    with pytest.raises(Refused, match="not finished"):
        corpus_report.report_of(corpus)


def test_the_download_has_no_link_into_the_app_and_the_api_gives_the_same(bank, corpus, viewer, client_of):
    client, url = client_of(viewer), reverse("report", args=[corpus.pk])
    download = client.get(url + "?download")
    assert download["Content-Disposition"] == 'attachment; filename="course-report.html"'
    assert "/corpora/" in client.get(url).text and "/corpora/" not in download.text
    assert client.get(reverse("api:report", args=[corpus.pk])).content == download.content


def test_a_delivery_is_shown_as_it_was_judged(bank, corpus, owner):
    lines = [MODALS[1], NEW, NEW, DATIVE[2].replace("[einem]", "[einen]")]
    batch = batches.screen(corpus, owner, batches.read([("delivery.txt", "\n".join(lines).encode())], "de"))
    bank.edit(MODALS[1], "Ihr [dürft] heute länger aufbleiben.")
    report = delivery_report.report_of(batch)
    assert report.headline == "3 findings in 4 exercises."
    assert [(each.kind, each.exercises[0].text, each.exercises[1].place) for each in report.findings] == [
        ("conflict", DATIVE[2], "draft 4 (line 4)"),
        ("duplicate", MODALS[1], "draft 1 (line 1)"),
        ("duplicate", NEW, "draft 3 (line 3)"),
    ]
    batch.drafts.update(finding="")
    with pytest.raises(Refused, match="Check it again"):
        delivery_report.report_of(batch)


def test_the_one_to_keep_comes_first_also_where_a_lock_chose_it(bank, corpus, owner):
    later = corpus.exercises.filter(revision__search_text__contains="zug").order_by("position").last()
    locks.lock(corpus, owner, [later], True)
    finding = next(each for each in corpus_report.report_of(corpus).findings if each.exercises[0].text == TRAIN)
    assert finding.advice == "Keep the first, and remove the other."
    assert (finding.exercises[0].id, finding.retire) == (later.public_id, finding.exercises[1:])
