import csv
import io

import pytest
from django.urls import reverse

from corpus.errors import Refused
from corpus.exporting.changes import changes
from corpus.models import Exercise
from review.decisions import retirements
from review.decisions.history import undo
from review.models import Screened
from review.screening import accept_drafts, batches
from review.screening.accept_drafts import accept
from tests.factories import DATIVE, add_section, analyse

NEW = "Gestern [hat] uns die Nachbarin frischen Kuchen gebracht."
CLOSE = "Nach [der] Arbeit kocht sie gern eine warme Suppe."
ALIKE = "Meine Tante spielt abends oft mit [dem] Hund."
ENGLISH = "My sister has lived in this house [since] last summer."


def screen(corpus, user, *lines, **options):
    batch = batches.screen(corpus, user, batches.read([("drafts.txt", "\n".join(lines).encode())]), **options)
    return batch, list(batch.drafts.order_by("number"))


@pytest.mark.parametrize(
    ("line", "finding", "passed", "ticked", "twin"),
    [
        (DATIVE[3], "duplicate", False, False, "Dativ-4"),
        ("Nach [der] Arbeit kocht sie gern eine Suppe", "duplicate", False, False, "Dativ-4"),
        ("Wir fahren mit [den] Zug nach Hamburg.", "conflict", False, False, "Dativ-1"),
        (CLOSE, "variant", True, False, "Dativ-4"),
        ("Nach der Arbeit [kocht] sie gern eine Suppe.", "reuse", True, True, "Dativ-4"),
        ("Nach [der] Schule liest er oft ein Buch.", "", True, True, "Dativ-4"),
    ],
)
def test_a_draft_is_judged_by_its_finding_and_stands_beside_its_twin(
    corpus, editor, dative, line, finding, passed, ticked, twin
):
    _, (draft,) = screen(corpus, editor, line)
    assert (draft.finding, draft.passed, draft.ticked, draft.nearest["exercise"]["id"]) == (
        finding,
        passed,
        ticked,
        twin,
    )
    assert draft.score == draft.nearest["exercise"]["score"] > 0
    assert (Screened.objects.count(), Exercise.objects.count()) == (1, 6)


def test_a_draft_that_passes_shows_no_score_to_cause_alarm(corpus, editor, client_of, dative):
    batch, (draft,) = screen(corpus, editor, "Nach [der] Schule liest er oft ein Buch.")
    page = client_of(editor).get(batch.get_absolute_url()).text
    assert "Fresh practice." in page and f"{draft.score:.2f}" not in page


def test_another_tense_or_a_negation_never_fails(corpus, editor):
    stem = "Mein Bruder {} am Wochenende {}mit [seiner] ganzen Familie zu uns."
    add_section(corpus, "Besuch", [stem.format("kommt", ""), *DATIVE])
    analyse(corpus)
    _, drafts = screen(corpus, editor, stem.format("kommt", "nicht "), stem.format("kam", ""))
    assert [draft.passed for draft in drafts] == [True, True]


def test_fresh_practice_is_noted_where_it_feeds_an_oversized_family(corpus, editor):
    drill = ["Wir fahren|Zug", "Sie spielt|Ball", "Er schreibt|Stift", "Ich esse|Löffel", "Du malst|Pinsel"]
    drill += ["Er spricht|Chef", "Sie tanzt|Nachbarn"]
    add_section(corpus, "mit", [line.replace("|", " mit [dem] ") + "." for line in drill])
    analyse(corpus)
    _, (more, new) = screen(corpus, editor, "Ihr arbeitet mit [dem] Computer.", NEW)
    assert (more.ticked, more.nearest["family"]["oversized"], new.reason) == (True, True, "Fresh practice.")
    assert "adds to a family that has 7 already" in more.reason


def test_a_copy_of_a_retired_exercise_is_named(corpus, editor, dative):
    screen(corpus, editor, NEW)
    retirements.retire_outright(corpus, editor, [dative[3]])
    _, (copy, close) = screen(corpus, editor, DATIVE[3], CLOSE)
    assert (copy.passed, copy.nearest["exercise"]["retired"], close.finding) == (False, True, "")
    assert copy.reason.startswith("A copy of a retired exercise")


def test_each_draft_has_its_own_language(corpus, editor, dative):
    add_section(corpus, "Since", [ENGLISH, "Hand [in] Hand"], "en")
    analyse(corpus)
    _, drafts = screen(corpus, editor, NEW, ENGLISH, "We are waiting [for] the bus.", "Hand [in] Hand", ALIKE)
    assert [draft.record["language"] for draft in drafts] == ["de", "en", "en", "en", "de"]
    assert [draft.passed for draft in drafts] == [True, False, True, False, True]


def test_a_short_draft_takes_the_corpus_s_language_and_a_clearly_foreign_one_does_not(corpus, editor, dative):
    batch, drafts = screen(corpus, editor, "Hotel → [das]", "3 + 4 = [7]", ENGLISH)
    assert [draft.record["language"] for draft in drafts] == ["de", "de", "en"]
    assert "no exercise in en" in batch.remarks[-1]


def test_a_section_s_title_in_other_capitals_is_that_section(corpus, editor, dative):
    accept(screen(corpus, editor, NEW, section="dativ")[0], editor)
    accept(screen(corpus, editor, ALIKE)[0], editor, section="DATIV")
    assert [(each.title, each.exercises.count()) for each in corpus.sections.all()] == [("Dativ", 8)]


def test_pasted_drafts_are_read_as_the_editor_reads_them(corpus, editor, dative):
    _, (draft,) = screen(corpus, editor, r"Ich helfe [meiner~meine] Mutter \[gern\].")
    content = batches.record_of(draft.record).content
    assert (content.inline, content.gaps[0].distractors) == ("Ich helfe [meiner] Mutter [gern].", ("meine",))


def test_ticks_last_and_every_ticked_draft_goes_in_from_any_page(corpus, editor, dative, client_of):
    sums = [f"{number} + {number * number} = [{number + number * number}]" for number in range(1, 71)]
    batch, _ = screen(corpus, editor, *sums, section="Summen")
    batch.drafts.update(ticked=True)
    client, names = client_of(editor), [corpus.pk, batch.pk]
    assert client.post(reverse("tick-drafts", args=names), {"shown": [69, 70], "numbers": [69]}).json()["ticked"] == 69
    client.post(reverse("import-drafts", args=names), {"shown": [1, 2, 3], "numbers": [1]})
    assert corpus.sections.get(title="Summen").exercises.count() == 67
    assert list(accept_drafts.waiting(batch).order_by("number").values_list("number", "ticked")) == [
        (number, False) for number in (2, 3, 70)
    ]


def test_a_delivery_comes_back_with_a_verdict_and_a_reason_beside_each_row(corpus, editor, dative, client_of):
    batch, _ = screen(corpus, editor, NEW, DATIVE[3], CLOSE, "=1+1 ist [zwei].", "Ohne Antwort.")
    table = client_of(editor).get(reverse("download-batch", args=[corpus.pk, batch.pk]), {"table": "csv"}).content
    rows = list(csv.DictReader(io.StringIO(table.decode("utf-8-sig"))))
    assert [row["screening_verdict"] for row in rows] == ["pass", "fail", "look", "pass", "unreadable"]
    assert rows[1]["screening_reason"].startswith(f"A duplicate of “{DATIVE[3]}” in “Dativ”.")
    assert not rows[3]["text"].startswith("=")
    again = batches.screen(corpus, editor, batches.read([("screened.csv", table)]))
    contents = [
        [batches.record_of(one.record).content for one in each.drafts.order_by("number")] for each in (batch, again)
    ]
    assert contents[0] == contents[1]


def test_of_equal_drafts_the_first_passes_even_in_an_empty_corpus(corpus, editor):
    _, drafts = screen(corpus, editor, NEW, DATIVE[0], *[NEW] * 140)
    assert [draft.passed for draft in drafts] == [True, True, *[False] * 140]
    assert all(draft.reason.startswith("A duplicate of draft 1.") for draft in drafts[2:])


def test_a_file_that_is_not_understood_stops_the_whole_batch():
    with pytest.raises(Refused, match="Nothing was checked.\nodd.csv"):
        batches.read([("drafts.txt", NEW.encode()), ("odd.csv", b"x,y\n1,2\n3,4\n")])


def test_too_many_drafts_are_refused(corpus, editor, dative):
    with pytest.raises(Refused, match="3 drafts, and the limit is 2"):
        screen(corpus, editor, *DATIVE[:3], most=2)


def test_chosen_drafts_are_imported_once_and_again_after_an_undo(corpus, editor, dative):
    batch, _ = screen(corpus, editor, NEW, CLOSE, ALIKE)
    with pytest.raises(Refused, match="name no section"):
        accept(batch, editor)
    action = accept(batch, editor, [1, 2], "Dativ")
    section = Exercise.objects.filter(section=dative[0].section).in_order()
    assert [one.content.inline for one in section.all()] == [*DATIVE, NEW, CLOSE]
    with pytest.raises(Refused, match="in the corpus already"):
        accept(batch, editor, [1, 2], "Dativ")
    undo(action, editor.memberships.get())
    accept(batch, editor, section="Dativ")
    assert [one.content.inline for one in section.all()] == [*DATIVE, NEW, ALIKE]


def test_imported_drafts_are_added_in_the_change_list(corpus, editor, dative):
    accept(screen(corpus, editor, NEW, section="Perfekt")[0], editor)
    listed = changes(corpus, corpus.sections.get(title="Perfekt"))
    assert [(each.change, each.exercise) for each in listed] == [("added", NEW)]


@pytest.mark.parametrize(("line", "finding"), [(NEW, "duplicate"), (NEW.replace("frischen", "warmen"), "variant")])
def test_a_second_batch_is_checked_again_when_it_is_imported(corpus, editor, dative, line, finding):
    first, second = (screen(corpus, editor, *lines, section="Perfekt")[0] for lines in ([NEW], [ALIKE, line]))
    accept(first, editor)
    with pytest.raises(Refused, match=r"exercise like 1 draft \(2\)"):
        accept(second, editor)
    assert second.drafts.get(number=2).finding == finding
    accept(second, editor)
    assert [one.content.inline for one in corpus.exercises.active().in_order()] == [*DATIVE, NEW, ALIKE]


def test_a_draft_with_a_known_id_overwrites_nothing(corpus, editor, viewer, dative, client_of):
    url, client = f"/api/corpora/{corpus.pk}/screening/", client_of(editor)
    body = {"drafts": [{"id": "Dativ-1", "section": "Dativ", "text": CLOSE}, {"text": "Ohne ___ Antwort."}]}
    assert client_of(viewer).post(url, body, "application/json").status_code == 403
    batch = client.post(url, body, "application/json").json()
    assert (batch["failed"], len(batch["problems"]), batch["drafts"][0]["id"]) == (0, 1, "Dativ-1")
    assert client.get(f"{url}{batch['id']}/drafts/", {"ticked": "true"}).json()["results"] == []
    client.post(f"{url}{batch['id']}/import/", {"numbers": [1]}, "application/json")
    assert [one.content.inline for one in Exercise.objects.active().in_order()] == [*DATIVE, CLOSE]


@pytest.mark.parametrize("body", [{}, {"text": "?"}, {"drafts": [{}]}, {"text": NEW, "language": "!"}, []])
def test_bad_input_is_answered_with_a_reason(corpus, editor, client_of, body):
    response = client_of(editor).post(f"/api/corpora/{corpus.pk}/screening/", body, "application/json")
    assert response.status_code in (400, 409)


def test_a_batch_knows_where_its_drafts_went_until_that_is_undone(corpus, editor, dative):
    batch, _ = screen(corpus, editor, NEW, DATIVE[0])
    assert not accept_drafts.sections_of(batch)
    action = accept(batch, editor, [1, 2], "Perfekt")
    assert [section.title for section in accept_drafts.sections_of(batch)] == ["Perfekt"]
    undo(action, corpus.members.get(user=editor))
    assert not accept_drafts.sections_of(batch)
