from dataclasses import replace

import pytest
from django.urls import reverse
from lxml import html

from corpus.content import Content, Gap
from corpus.errors import Refused
from corpus.exercise_types import TYPES
from review import banks
from review.decisions import retirements
from review.editing import drafts, edits, search
from tests.contents import content
from tests.exercises_of_each_type import EACH_TYPE
from tests.factories import DATIVE, add_section

ODD = [
    Content("Europe is the smallest continent.", (Gap("False", distractors=("True",)),), "en"),
    Content("Which article? ", (Gap("", distractors=("a", "two\nlines")),), "en"),
    Content("Das / Haus / ist / groß", (Gap("Das Haus ist groß"),), "de", type="order"),
    Content("dog", (Gap("Hund", distractors=("Katze",)),), "de", type="translation"),
    Content("Mit ___ Bus.", (Gap("dem"),), "de", tokens=("dem", "den")),
]


def form_of(page):
    """What a browser would post."""
    form = html.fromstring(page.text).get_element_by_id("editor")
    for unsent in form.xpath(".//template | .//fieldset[@disabled]"):
        unsent.drop_tree()
    posted = {}
    for field in form.inputs:
        if field.tag == "textarea" or not getattr(field, "checkable", False) or field.checked:
            value = (field.value or "").removeprefix("\n").replace("\n", "\r\n")
            posted.setdefault(field.name, []).append(value)
    return posted


@pytest.mark.parametrize("written", [*EACH_TYPE.values(), *ODD], ids=lambda each: each.type)
def test_the_editor_and_the_api_change_only_what_was_typed(corpus, editor, client_of, written):
    (one,), client = add_section(corpus, "Alles", [written]), client_of(editor)
    url = reverse("edit-exercise", args=[corpus.pk, one.pk])
    client.post(url, form_of(client.get(url)) | {"instruction": "Neu"})
    one.refresh_from_db()
    assert one.content == replace(written, instruction="Neu")
    url = reverse("api:exercise", args=[corpus.pk, one.pk])
    read = client.get(url).json()["revision"]
    assert client.post(url, read | {"revision": read["id"], "instruction": ""}, "application/json").status_code == 200
    one.refresh_from_db()
    assert one.content == written


@pytest.mark.parametrize("name", TYPES)
def test_each_type_can_be_written_from_nothing(name):
    draft = vars(drafts.draft_of(EACH_TYPE[name]))
    given = draft | {"remarks": list(map(vars, draft["remarks"]))}
    assert drafts.revised(Content("", ()), given) == EACH_TYPE[name]


def test_true_and_false_change_places_in_the_author_s_capitals():
    assert drafts.revised(ODD[0], {"answers": ["true"]}).gaps == (Gap("True", distractors=("False",)),)


def test_a_change_of_type_drops_what_the_new_type_has_no_place_for():
    changed = drafts.revised(EACH_TYPE["order"], {"type": "translation", "text": "The house is big."})
    assert changed == Content("The house is big.", EACH_TYPE["order"].gaps, "de", type="translation")


def test_a_sentence_without_pieces_is_cut_at_its_spaces():
    changed = drafts.revised(EACH_TYPE["order"], {"answers": ["Wir sind da."], "tokens": [""]})
    assert changed.tokens == ("da.", "sind", "Wir")


@pytest.mark.parametrize(
    ("name", "changes", "fault"),
    [
        ("order", {"answers": ["Das Haus ist klein."]}, "pieces do not make"),
        ("matching", {"pairs": [["Hund", "dog"], ["Katze", ""]]}, "“Katze” has nothing to match"),
        ("matching", {"pairs": [["Hund", "dog"]]}, "two pairs"),
        ("truefalse", {"answers": ["ja"]}, "true or false"),
        ("correction", {"answers": [" "]}, "Fill in “Corrected”"),
    ],
)
def test_what_a_type_needs_is_asked_for(name, changes, fault):
    with pytest.raises(Refused, match=fault):
        drafts.revised(EACH_TYPE[name], changes)


@pytest.mark.parametrize(
    ("text", "explanations"),
    [
        ("Zu [der] Oma mit [dem] Zug.", ["feminin", "maskulin"]),
        ("Mit [einem] Zug zu [der] Oma.", ["maskulin", "feminin"]),
        ("Zu [der] Oma mit [einem] Zug.", ["feminin", "maskulin"]),
        ("[Heute] zu [der] Oma mit [dem] Zug.", ["", "feminin", "maskulin"]),
    ],
)
def test_explanations_follow_their_answers(text, explanations):
    gaps = (Gap("dem", explanation="maskulin"), Gap("der", explanation="feminin"))
    changed = drafts.revised(Content("Mit ___ Zug zu ___ Oma.", gaps, "de"), {"text": text})
    assert [gap.explanation for gap in changed.gaps] == explanations


def test_a_new_exercise_takes_the_language_of_the_section_that_is_chosen(corpus, editor, client_of):
    add_section(corpus, "Dativ", DATIVE)
    (english,), client = add_section(corpus, "Since", ["Here [since] May."], "en"), client_of(editor)
    url = reverse("add-exercise", args=[corpus.pk])
    client.post(url, form_of(client.get(url)) | {"section": english.section_id, "text": "Here [for] a year."})
    assert [one.content.language for one in english.section.exercises.all()] == ["en", "en"]


@pytest.mark.parametrize(
    ("filters", "places"),
    [
        ({"q": "katze"}, [6]),
        ({"q": "einkaufen"}, [1]),
        ({"q": '"it\'s her bag"'}, [8]),
        ({"q": "ذهب"}, [9]),
        ({"type": "truefalse"}, [2]),
        ({"type": "gap"}, [0, 8, 9]),
        ({"carried": "tags=a=b"}, [8]),
        ({"carried": "stage=2"}, [8, 9]),
        ({"carried": "stage=2", "q": "bag"}, [8]),
    ],
)
def test_search_and_filters_reach_every_type_and_column(corpus, filters, places):
    marked_up = content("<b>It&#39;s</b> [her] bag.", extra={"stage": 2, "tags": ["x", "a=b"]})
    exercises = add_section(
        corpus, "Alles", [*EACH_TYPE.values(), marked_up, content("ذَهَبَ [إلى]", extra={"stage": "2"})]
    )
    assert search.Ids(corpus, **filters)[:20] == [exercises[place].pk for place in places]


def test_the_editor_names_what_saving_would_give(corpus, editor, client_of, dative):
    def trial(text):
        body = {"exercise": dative[0].pk, "twin": dative[3].pk, "text": text}
        found = client_of(editor).post(reverse("api:try-exercise", args=[corpus.pk]), body, "application/json").json()
        return found["twin"]["finding"], [(each["finding"], each["exercise"]["id"]) for each in found["findings"]]

    assert trial(DATIVE[3]) == ("duplicate", [("duplicate", dative[3].pk)])
    assert trial(DATIVE[4].replace("[einem]", "[einen]")) == (None, [("conflict", dative[4].pk)])
    assert trial("Er hilft [ihr] gern.") == (None, [])


def test_the_held_bank_follows_edits_and_retirements(corpus, editor):
    others = [f"{number} mal {number} ist [{number * number}]." for number in range(100)]
    first, copy, *_ = add_section(corpus, "Dativ", [DATIVE[3], DATIVE[3], *others])
    variant, new = content(DATIVE[3].replace("Suppe", "warme Suppe")), content(DATIVE[4])

    def found(draft):
        return [each.exercise_id for each in banks.held(corpus).matches(draft)]

    assert (found(variant), found(new)) == ([first.pk], [])
    edits.rewrite(corpus, editor, first, new, first.revision_id)
    assert (found(variant), found(new)) == ([copy.pk], [first.pk])
    retirements.retire_outright(corpus, editor, [copy])
    assert found(variant) == []
