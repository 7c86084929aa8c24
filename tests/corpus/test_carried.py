from dataclasses import replace

from django.urls import reverse

from corpus import carried
from review.decisions.history import undo
from review.editing import edits
from tests.contents import content
from tests.factories import add_section

BUS = content("Wir fahren mit [dem] Bus.", extra={"stage": 2, "tags": ["Reisen", "A1"], "note": ""})


def test_columns_with_a_few_values_are_offered_and_follow_edits(corpus, editor):
    first, *_ = add_section(corpus, "Dativ", [replace(BUS, extra=BUS.extra | {"ref": n}) for n in range(101)])
    assert carried.columns(corpus) == ["ref", "stage", "tags"]
    assert carried.choices(corpus) == {"stage": ["2"], "tags": ["A1", "Reisen"]}
    edits.rewrite(corpus, editor, first, replace(BUS, extra={"stage": "3", "ref": 0}), first.revision_id)
    assert carried.choices(corpus)["stage"] == ["2", "3"]


def test_a_column_is_shown_protected_in_settings_and_unprotected_by_undo(corpus, owner, client_of):
    (one,), client = add_section(corpus, "Dativ", [BUS]), client_of(owner)
    assert "Reisen, A1" in client.get(one.get_absolute_url()).text
    assert client.patch(f"/api/corpora/{corpus.pk}/", {"protected_columns": ["stage"]}, "application/json").json()[
        "protected_columns"
    ] == ["stage"]
    page = client.get(reverse("settings", args=[corpus.pk]))
    assert [(box.data["value"], box.data["selected"]) for box in page.context["form"]["protected_columns"]] == [
        ("stage", True),
        ("tags", False),
    ]
    undo(corpus.actions.get(), owner.memberships.get())
    corpus.refresh_from_db()
    assert corpus.protected_columns == []


def test_a_column_may_be_called_items(corpus, viewer, client_of):
    add_section(corpus, "Dativ", [replace(BUS, extra={"items": "3"})])
    assert '<option value="items=3">' in client_of(viewer).get(reverse("exercises", args=[corpus.pk])).text
