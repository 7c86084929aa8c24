from dataclasses import replace

import pytest
from django.urls import reverse

from corpus.content import Content, Gap
from corpus.errors import Refused
from review.editing import drafts, edits
from review.triage import pairs
from similarity.runs import outdated_sections
from tests.contents import content
from tests.factories import add_section
from tests.review.triage.steps import take_back

RICH = Content(
    "Wir fahren mit ___ Zug zu ___ Oma.",
    (Gap("dem", ("einem",), ("den",), "mit + Dativ", "der"), Gap("der", explanation="zu + Dativ\nfeminin")),
    "de",
    "Ergänze.",
    "Wem?",
    ("zug.png",),
    {"tags": ["reisen"]},
)


def post(client, corpus, path, body):
    return client.post(f"/api/corpora/{corpus.pk}/{path}", body, content_type="application/json")


def test_an_edit_changes_what_was_typed_and_loses_nothing_else():
    text = drafts.draft_of(RICH).text
    assert drafts.revised(RICH, {"text": text.replace("Zug", "Bus")}) == replace(
        RICH, text=RICH.text.replace("Zug", "Bus")
    )
    assert drafts.revised(RICH, {"language": "French", "hint": ""}) == replace(RICH, language="fr", hint="")
    assert drafts.revised(RICH, {"text": "Wir gehen zu [der] Oma."}).gaps == RICH.gaps[1:]


def test_saving_the_form_untouched_makes_no_revision(corpus, editor, client_of):
    (one,) = add_section(corpus, "Dativ", [replace(RICH, text=RICH.text + " ")])
    draft = drafts.draft_of(one.content)
    form = {name: getattr(draft, name) for name in ("text", "language", "instruction", "hint")}
    for name in ("answer", "explanation", "hint"):
        form[f"gap_{name}"] = [getattr(remark, name).replace("\n", "\r\n") for remark in draft.remarks]
    url = reverse("edit-exercise", args=[corpus.pk, one.pk])
    page = client_of(editor).post(url, form | {"revision": one.revision_id}, follow=True)
    assert "Nothing changed." in page.text
    assert one.revisions.count() == 1


@pytest.mark.parametrize(
    ("changes", "fault"),
    [({"text": "Ohne Lücke."}, "no gap"), ({"text": "Mit [dem Zug."}, "not closed"), ({"language": "??"}, "language")],
)
def test_a_text_that_cannot_be_read_is_refused_with_its_cause(changes, fault):
    with pytest.raises(Refused, match=fault):
        drafts.revised(RICH, changes)


def test_saving_makes_a_revision_refreshes_the_section_and_is_undone(corpus, editor, dative):
    one = dative[0]
    action = edits.rewrite(corpus, editor, one, content("Er hilft [ihr] gern."), one.revision_id)
    one.refresh_from_db()
    assert (one.content.inline, one.current.author, one.revisions.count()) == ("Er hilft [ihr] gern.", editor, 2)
    assert list(outdated_sections(corpus)) == [one.section]
    take_back(action)
    one.refresh_from_db()
    assert one.content.inline == "Wir fahren mit [dem] Zug nach Hamburg."


def test_a_save_over_a_newer_edit_is_refused(corpus, owner, editor, client_of, dative):
    path, started = f"exercises/{dative[0].pk}/", {"revision": dative[0].revision_id}
    assert post(client_of(owner), corpus, path, started | {"text": "Er hilft [ihr] gern."}).status_code == 200
    refused = post(client_of(editor), corpus, path, started | {"text": "Sie dankt [ihm] sehr."})
    assert refused.status_code == 409
    assert (
        "owner changed this exercise in the meantime. It now reads “Er hilft [ihr] gern.”" in refused.json()["detail"]
    )


def test_a_new_exercise_goes_last_in_its_section_s_language_and_is_undone(corpus, editor, client_of, dative):
    body = {"section": dative[0].section_id, "text": "Er hilft [ihr~sie] gern.", "remarks": [{"explanation": "Dativ"}]}
    added = post(client_of(editor), corpus, "exercises/", body).json()["exercise"]
    assert (added["position"], added["revision"]["language"]) == (6, "de")
    assert corpus.exercises.get(pk=added["id"]).content.gaps == (Gap("ihr", (), ("sie",), "Dativ"),)
    take_back(corpus.actions.get())
    assert corpus.exercises.count() == 6


def test_adding_cannot_be_undone_once_another_was_retired_for_the_new_one(corpus, editor, dative):
    action, new = edits.add(corpus, editor, dative[0].section, dative[0].content)
    pairs.decide(corpus, editor, new, dative[0], "a")
    with pytest.raises(Refused, match="Undo that first: Retired"):
        take_back(action)


def test_a_draft_is_scored_against_its_twin_and_is_not_its_own_neighbour(corpus, editor, client_of, dative):
    def trial(text):
        body = {"exercise": dative[0].pk, "twin": dative[1].pk, "text": text}
        return post(client_of(editor), corpus, "exercises/try/", body).json()

    same, apart = trial(dative[1].content.inline), trial("Nach [der] Arbeit kocht er gern eine Suppe.")
    assert (same["twin"]["comparison"]["score"], same["twin"]["comparison"]["kind"]) == (1, "exact")
    assert apart["twin"]["comparison"]["score"] < 0.5
    assert apart["neighbours"][0]["exercise"]["id"] == dative[3].pk
    assert dative[0].pk not in [each["exercise"]["id"] for each in same["neighbours"]]
    assert not corpus.actions.exists()
