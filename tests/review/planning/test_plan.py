import csv
import io

from django.urls import reverse

from corpus.models import Section
from review.decisions import history, locks
from review.decisions.keeps import keep_all
from review.decisions.verdicts import Judgement, judge
from review.planning import briefs, lessons, needs
from tests.factories import DATIVE, add_section, analyse


def test_the_demo_is_listed_neediest_first_and_can_be_filtered_and_exported(demo, owner, client_of):
    client, url = client_of(owner), f"/api/corpora/{demo.pk}/planning/"
    rows = client.get(url).json()["results"]
    conditions = {row["title"]: (row["condition"], row["block"]) for row in rows}
    assert conditions["Präpositionen mit Dativ"] == ("over-clustered", None)
    assert conditions["Comparative adjectives"] == ("over-clustered", None)
    assert conditions["Present perfect with for, since, yet and already"] == ("unevenly covered", None)
    assert conditions["Konjunktiv II der Vergangenheit"] == ("underfilled", None)
    assert conditions["Im Restaurant"] == ("healthy", None)
    assert (rows[0]["condition"], rows[-1]["condition"]) == ("over-clustered", "healthy")

    filtered = client.get(url, {"level": "B2", "condition": "healthy"}).json()["results"]
    assert [row["title"] for row in filtered] == ["Phrasal verbs at work"]
    table = client.get(reverse("planning-file", args=[demo.pk, "csv"]), {"level": "B2"}).content.decode("utf-8-sig")
    assert [(row["to add"], row["diagnosis"]) for row in csv.DictReader(io.StringIO(table))] == [
        ("16", "underfilled"),
        ("0", "healthy"),
    ]


def test_a_section_with_its_own_target_ignores_the_default(corpus, dative):
    assert [(need.target, need.label) for need in needs.of_corpus(corpus)] == [(25, "underfilled")]
    Section.objects.update(target_size=3)
    assert [(need.target, need.to_write) for need in needs.of_corpus(corpus)] == [(3, 0)]


def test_every_page_renders_before_any_analysis_and_for_tiny_sections(corpus, owner, client_of):
    client = client_of(owner)

    def visit():
        urls = [reverse(name, args=[corpus.pk]) for name in ("planning", "trend", "screening", "reorder")]
        for name in ("brief", "coverage", "section-families", "keep-varied", "reorder-section"):
            urls += [reverse(name, args=[corpus.pk, section.pk]) for section in corpus.sections.all()]
        assert {url: code for url in urls if (code := client.get(url).status_code) != 200} == {}

    visit()
    for lines in ([], ["[Hallo]"], ["Das [ist] gut.", "Das [ist] gut."]):
        add_section(corpus, f"Mit {len(lines)}", lines)
    visit()
    analyse(corpus)
    visit()


def test_bad_queries_and_outsiders_are_refused(corpus, viewer, outsider, client_of):
    url = f"/api/corpora/{corpus.pk}/planning/"
    assert client_of(viewer).get(url, {"sort": "luck"}).status_code == 400
    assert client_of(viewer).get(f"{url}table/pdf/").status_code == 404
    assert client_of(outsider).get(url).status_code == 404


def test_a_section_counts_under_every_fault_that_its_row_names(corpus, dative, owner, client_of):
    lessons.set_syllabus(corpus, owner, corpus.sections.get(), ["dem", "der", "den"])
    analyse(corpus)
    url = reverse("planning", args=[corpus.pk])
    page = client_of(owner).get(url, {"fault": "forms"})
    (need,) = page.context["page"]
    assert need.condition == "underfilled"
    assert "The answer is never “den”." in need.reason_for["forms"]
    counts = {title: count for _, title, count in page.context["filters"]}
    assert counts["All"] == counts["Too short"] == counts["Lacks a form"] == 1
    assert "Healthy" not in counts
    assert not client_of(owner).get(url, {"fault": "none"}).context["page"]


def test_only_a_section_without_work_is_healthy(demo):
    plan = list(needs.of_corpus(demo))
    assert {bool(need.faults) for need in plan} == {True, False}
    assert [need for need in plan if not need.faults and need.to_write + need.to_replace] == []


def test_the_stored_plan_follows_each_decision_and_its_undoing_without_a_run(corpus, owner):
    twins = add_section(corpus, "Dativ", [DATIVE[3], DATIVE[3], DATIVE[4]])[:2]
    analyse(corpus)

    def to_replace():
        (need,) = needs.of_corpus(corpus)
        assert need.reason_for == briefs.required(corpus, corpus.sections.get()).need.reason_for
        return need.to_replace

    for decide in (
        lambda: locks.lock(corpus, owner, twins, True),
        lambda: keep_all(corpus, owner, twins),
        lambda: judge(corpus, owner, Judgement(*twins, "distinct")),
    ):
        assert to_replace() == 1
        action = decide()
        assert to_replace() == 0
        history.undo(action, corpus.members.get(user=owner))
    assert to_replace() == 1


def test_after_a_run_the_plan_is_only_read(demo, monkeypatch):
    monkeypatch.delattr(needs, "diagnose")
    assert needs.of_corpus(demo).count() == demo.sections.count()


def test_a_brief_is_worked_out_once_until_something_changes(corpus, dative, owner):
    section = corpus.sections.get()
    first = briefs.required(corpus, section).brief
    assert briefs.required(corpus, section).brief is first
    locks.lock(corpus, owner, list(section.exercises.all()[:1]), True)
    assert briefs.required(corpus, section).brief is not first
