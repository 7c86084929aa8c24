import pytest
from django.urls import reverse

from corpus.content import Content, Gap
from corpus.models import Section
from review.decisions.history import undo
from review.planning import needs
from tests.factories import add_section, analyse
from tests.similarity.engine.planning.lessons import GENDER


@pytest.fixture
def gender(corpus):
    section = add_section(corpus, "Genus", GENDER, target_size=14)[0].section
    analyse(corpus)
    return section


def test_crowded_and_empty_cells_stand_out_and_a_cell_opens_its_exercises(demo, owner, client_of):
    url = reverse("coverage", args=[demo.pk, demo.sections.get(title="Präpositionen mit Dativ").pk])
    table = client_of(owner).get(url).context["table"]
    cells = [cell for line in table.lines for cell in line.by_trigger]
    crowded = [cell for cell in cells if cell.is_crowded]
    assert [cell.title for cell in crowded] == ["“dem” with “mit”", "“einem” with “seit”"]
    assert next(cell for cell in cells if cell.title == "“dem” with “bei”").rows == []
    shown = client_of(owner).get(url, {"cell": crowded[0].key}).context["shown"]
    assert len(shown) == 11
    assert all("mit [dem]" in item.content.inline for item in shown)
    typed = client_of(owner).get(url, {"task": "word order"}).context["table"]
    assert not any(cell.rows for line in typed.lines for cell in line.by_trigger)


def test_a_corrected_syllabus_shows_at_once_reaches_the_plan_and_can_be_undone(corpus, editor, gender, client_of):
    client, api = client_of(editor), f"/api/corpora/{corpus.pk}/planning/{gender.pk}/coverage/"
    client.post(reverse("syllabus", args=[corpus.pk, gender.pk]), {"forms": "der, die,das\nden, -,", "classes": "noun"})
    written = {"forms": ["der", "die", "das", "den", ""], "classes": ["noun"], "is_suggested": False}
    assert client.get(api).json()["syllabus"] == written
    analyse(corpus)
    assert needs.of_corpus(corpus)[0].evidence[1] == "The answer is never “den” or an empty gap."

    undo(corpus.actions.get(), editor.memberships.get())
    analyse(corpus)
    assert client.get(api).json()["syllabus"] == {"forms": ["der", "die", "das"], "classes": [], "is_suggested": True}
    assert needs.of_corpus(corpus)[0].label == "healthy"


def test_an_older_page_does_not_overwrite_a_syllabus_and_the_suggestion_can_be_had_again(
    corpus, editor, gender, client_of
):
    client, url = client_of(editor), f"/api/corpora/{corpus.pk}/planning/{gender.pk}/"
    seen = client.get(f"{url}coverage/").json()["token"]
    statuses = [
        client.put(f"{url}syllabus/", {"forms": [form], "seen": seen}, "application/json").status_code for form in "ab"
    ]
    assert (statuses, client.get(f"{url}coverage/").json()["syllabus"]["forms"]) == ([200, 409], ["a"])
    client.put(f"{url}syllabus/", {"suggested": True}, "application/json")
    assert Section.objects.get().syllabus == ""


def test_a_viewer_cannot_set_it_and_an_unknown_class_is_refused(corpus, editor, viewer, gender, client_of):
    url = f"/api/corpora/{corpus.pk}/planning/{gender.pk}/syllabus/"
    assert client_of(viewer).put(url, {"forms": ["der"]}, "application/json").status_code == 403
    assert client_of(editor).put(url, {"classes": ["colour"]}, "application/json").status_code == 400


def test_a_form_that_only_stands_in_a_sentence_to_order_is_missing_here_as_in_the_plan(corpus, editor, client_of):
    ordered = Content("Ordne.", (Gap("Ich sehe den Hund"),), "de", tokens=("den Hund", "sehe", "Ich"))
    section = add_section(corpus, "Genus", [*GENDER, ordered], syllabus='{"forms": ["der", "den"], "classes": []}')[
        0
    ].section
    analyse(corpus)
    table = client_of(editor).get(reverse("coverage", args=[corpus.pk, section.pk])).context["table"]
    assert [(line.form.text, len(line.total.rows)) for line in table.lines if line.total.is_missing] == [("den", 1)]
    assert needs.of_corpus(corpus).get().reason_for["forms"] == "The answer is never “den”."
