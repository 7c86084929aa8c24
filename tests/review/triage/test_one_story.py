"""The overview, the list, the report and the commands count the same findings in the same words."""

import io

import lxml.html
import pytest
from django.core.management import call_command
from django.urls import reverse

from dittograph.scanner.output.text import Printer
from review.decisions import queue
from review.models import Action
from review.reports import results
from tests.factories import add_section, analyse, find
from tests.review.transfer.banks import Bank
from tests.review.triage.steps import CONFLICT, OTHERS, TRAINS, active, rewrite, take_back

CHOSEN = OTHERS[0].replace("[einem]", "[einem|einen]")
CAVEAT = "2 of the duplicates may be on purpose."


@pytest.fixture
def course(corpus):
    """A conflict, a sure duplicate, one exercise both typed and chosen, and a copy in another section."""
    first = add_section(corpus, "Dativ", [OTHERS[0], CHOSEN, OTHERS[1], *CONFLICT, TRAINS[0], TRAINS[0]])
    second = add_section(corpus, "Wiederholung", [OTHERS[1]])
    analyse(corpus)
    return first + second


@pytest.fixture
def get(corpus, editor, client_of):
    return lambda name, *ids: client_of(editor).get(reverse(name, args=[corpus.pk, *ids]))


def words(response):
    return " ".join(lxml.html.fromstring(response.content).find("body").text_content().split())


def keep_listed(client, corpus, listed):
    form = lxml.html.fromstring(listed.content).xpath("//tr[@class='group']//form")[0]
    return client.post(reverse("keep-duplicates", args=[corpus.pk]), dict(form.fields), follow=True)


def printed(command, corpus):
    call_command(command, "--corpus", corpus.name, stdout=(out := io.StringIO()), stderr=io.StringIO())
    return out.getvalue()


def test_all_say_how_many_duplicates_may_be_on_purpose(corpus, course, get):
    for name in ("overview", "triage", "report"):
        assert f"4 To fix 1 conflict and 3 duplicates. {CAVEAT}" in words(get(name))
    assert "4 findings in 8 exercises." in words(get("report"))
    assert f"To fix: 4. 1 conflict and 3 duplicates. {CAVEAT}" in printed("analyze", corpus)
    heading, dative, _ = printed("report", corpus).splitlines()
    assert heading.startswith("Exercises  To fix  Worth a look") and dative.split()[:3] == ["7", "4", "0"]
    exercises = [results.Exercise(str(one.pk), one.section.title, one.content) for one in course]
    scanned = results.Result(exercises, results.find(exercises))
    assert Printer().summary(scanned).startswith(f"Found 1 conflict and 3 duplicates in 8 exercises. {CAVEAT}")
    assert [each.may_be_meant for each in scanned.findings] == [False, False, True, True]


def test_those_that_need_a_change_come_first(course, get):
    listed = get("triage")
    assert [entry.may_be_meant for entry, *_ in listed.context["rows"]] == [False, False, True, True]
    assert 0 < listed.text.index("2 need a change") < listed.text.index("2 may be on purpose")


def test_the_rest_are_kept_in_one_step_that_the_report_counts_and_undo_takes_back(
    corpus, editor, client_of, course, get
):
    keep_listed(client_of(editor), corpus, get("triage"))
    assert active(course) == course
    assert "2 findings left in 8 exercises. 2 To fix 1 conflict and 1 duplicate. 2 of 4 done, 2 kept." in words(
        get("report")
    )
    assert "2 of 4 done, 2 kept" in words(get("overview"))
    take_back(Action.objects.get(kind="keep"))
    assert queue.waiting(corpus).count() == 4


def test_nothing_is_kept_if_a_listed_one_has_changed(corpus, editor, client_of, course, get):
    listed = get("triage")
    rewrite(editor, course[-1], OTHERS[2])
    assert "Something changed" in keep_listed(client_of(editor), corpus, listed).text
    assert not corpus.entries.filter(state="kept").exists()


@pytest.mark.parametrize("others", [0, 30])
def test_a_finding_and_the_report_name_the_rows_in_the_file(corpus, owner, get, others):
    lines = [TRAINS[0], *(f"Satz [{number}]" for number in range(others)), OTHERS[0], TRAINS[0]]
    Bank(corpus, owner).load("\n".join(["text", *lines]).encode(), "course.csv")
    find(corpus)
    for page in (get("finding", queue.waiting(corpus, finding="duplicate").get().pk), get("report"), get("duplicates")):
        assert "· row 2" in words(page) and f"row {others + 4}" in words(page)
    assert "From course.csv (row 2)," in words(get("exercise", corpus.exercises.order_by("position")[0].pk))


def test_sections_have_their_sizes_before_they_are_analysed(corpus, get):
    add_section(corpus, "Dativ", TRAINS)
    assert "Dativ 6 Being compared" in words(get("overview"))
    assert "Dativ 6 Waiting for its analysis" in words(get("statistics"))


def test_a_family_stands_under_families_in_the_menu(course, get):
    page = lxml.html.fromstring(get("family", course[0].pk).content)
    assert page.xpath("//nav[@aria-label='Corpus']/a[@aria-current]/text()") == ["Plan and write"]
