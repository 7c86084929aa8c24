import csv
import io

from django.urls import reverse

from corpus.models import Section
from review.planning import needs
from tests.factories import add_section, analyse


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
    assert [(need.diagnosis.target, need.diagnosis.label) for need in needs.of_corpus(corpus)] == [(25, "underfilled")]
    Section.objects.update(target_size=3)
    assert [(need.diagnosis.target, need.to_write) for need in needs.of_corpus(corpus)] == [(3, 0)]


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
