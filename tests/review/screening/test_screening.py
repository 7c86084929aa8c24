import pytest

from corpus import exporting
from corpus.errors import Refused
from corpus.importing.stock import load
from corpus.models import Exercise
from review.decisions.history import undo
from review.models import Screened
from review.screening import batches, judging, taking
from review.screening.judging import Limit
from tests.contents import content
from tests.factories import DATIVE, add_section, analyse

NEW = "Gestern [hat] uns die Nachbarin frischen Kuchen gebracht."
CLOSE = "Wir fahren mit [dem] Zug nach Hamburg zurück."
ALIKE = "Meine Tante spielt abends oft mit [dem] Hund."


def screen(corpus, user, *lines, **options):
    batch = batches.screen(corpus, user, batches.read(corpus, [("drafts.txt", "\n".join(lines).encode())]), **options)
    return batch, list(batch.drafts.order_by("number"))


def test_only_copies_and_the_top_bucket_fail_and_every_draft_keeps_its_score(corpus, editor, dative):
    _, (copy, close, alike, new) = screen(corpus, editor, DATIVE[3], CLOSE, ALIKE, NEW)
    assert [draft.passed for draft in (copy, close, alike, new)] == [False, False, True, True]
    assert (copy.score, copy.reason) == (1, f"An exact copy of “{DATIVE[3]}”.")
    assert close.score > 0.75 > alike.score > 0.5 > new.score > 0
    for draft in (copy, close, alike, new):
        assert draft.nearest["exercise"]["id"].startswith("Dativ-")
        assert "mit dem" in draft.nearest["family"]["summary"]
    assert (Screened.objects.count(), Exercise.objects.count()) == (4, 6)


def test_a_measured_threshold_takes_the_place_of_the_top_bucket(corpus, dative, monkeypatch):
    monkeypatch.setattr(judging, "is_measured", lambda _: True)
    judgements, _ = judging.judge(corpus, [content(ALIKE), content(NEW)], Limit.of(corpus))
    assert [each.passed for each in judgements] == [False, True]


def test_a_contrast_never_fails_but_does_not_hide_a_repeat(corpus, editor):
    stem = "Mein Bruder [kommt] am Wochenende mit seiner ganzen Familie{} zu uns nach {}."
    add_section(corpus, "Besuch", [stem.format("", "Berlin"), *DATIVE])
    analyse(corpus)
    _, (contrast,) = screen(corpus, editor, stem.format(" nicht", "Berlin"))
    assert (contrast.passed, contrast.kind, contrast.score > 0.75) == (True, "contrast", True)
    _, drafts = screen(corpus, editor, stem.format(" nicht", "Berlin"), stem.format(" nicht", "Hause"))
    assert [draft.passed for draft in drafts] == [True, False]


def test_of_equal_drafts_the_first_passes_even_in_an_empty_corpus(corpus, editor):
    _, drafts = screen(corpus, editor, NEW, DATIVE[0], *[NEW] * 140)
    assert [draft.passed for draft in drafts] == [True, True, *[False] * 140]
    assert {draft.reason for draft in drafts[2:]} == {"An exact copy of draft 1."}


def test_too_many_drafts_are_refused(corpus, editor, dative):
    with pytest.raises(Refused, match="3 drafts, and the limit is 2"):
        screen(corpus, editor, *DATIVE[:3], most=2)


def test_chosen_drafts_are_imported_once_and_again_after_an_undo(corpus, editor, dative):
    batch, _ = screen(corpus, editor, NEW, CLOSE, ALIKE)
    with pytest.raises(Refused, match="name no section"):
        taking.take(batch, editor)
    action = taking.take(batch, editor, [1, 2], "Dativ")
    section = Exercise.objects.filter(section=dative[0].section).in_order()
    assert [one.content.inline for one in section.all()] == [*DATIVE, NEW, CLOSE]
    with pytest.raises(Refused, match="in the corpus already"):
        taking.take(batch, editor, [1, 2], "Dativ")
    undo(action, editor.memberships.get())
    taking.take(batch, editor, section="Dativ")
    assert [one.content.inline for one in section.all()] == [*DATIVE, NEW, ALIKE]


def test_imported_drafts_are_added_in_the_change_list(corpus, editor, dative):
    taking.take(screen(corpus, editor, NEW, section="Perfekt")[0], editor)
    listed = exporting.changes(load(corpus), corpus.sections.get(title="Perfekt"))
    assert [(each.change, each.exercise) for each in listed] == [("added", NEW)]


def test_a_batch_that_was_screened_twice_is_imported_once(corpus, editor, dative):
    first, second = (screen(corpus, editor, NEW, section="Perfekt")[0] for _ in range(2))
    taking.take(first, editor)
    with pytest.raises(Refused, match="A copy of draft 1"):
        taking.take(second, editor)


def test_a_draft_with_a_known_id_overwrites_nothing(corpus, editor, viewer, dative, client_of):
    url, client = f"/api/corpora/{corpus.pk}/screening/", client_of(editor)
    body = {"drafts": [{"id": "Dativ-1", "section": "Dativ", "text": CLOSE}, {"text": "Ohne ___ Antwort."}]}
    assert client_of(viewer).post(url, body, "application/json").status_code == 403
    batch = client.post(url, body, "application/json").json()
    assert (batch["failed"], len(batch["problems"]), batch["drafts"][0]["id"]) == (1, 1, "Dativ-1")
    assert client.get(f"{url}{batch['id']}/drafts/", {"passed": "true"}).json()["results"] == []
    client.post(f"{url}{batch['id']}/import/", {"numbers": [1]}, "application/json")
    assert [one.content.inline for one in Exercise.objects.active().in_order()] == [*DATIVE, CLOSE]


@pytest.mark.parametrize("body", [{}, {"text": "?"}, {"drafts": [{}]}, {"text": NEW, "language": "!"}, []])
def test_bad_input_is_answered_with_a_reason(corpus, editor, client_of, body):
    response = client_of(editor).post(f"/api/corpora/{corpus.pk}/screening/", body, "application/json")
    assert response.status_code in (400, 409)


def test_a_batch_knows_where_its_drafts_went_until_that_is_undone(corpus, editor, dative):
    batch, _ = screen(corpus, editor, NEW, DATIVE[0])
    assert not taking.sections_of(batch)
    action = taking.take(batch, editor, [1, 2], "Perfekt")
    assert [section.title for section in taking.sections_of(batch)] == ["Perfekt"]
    undo(action, corpus.members.get(user=editor))
    assert not taking.sections_of(batch)
