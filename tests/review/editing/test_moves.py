import pytest
from django.urls import reverse

from corpus.errors import Refused
from corpus.models import Exercise, Section
from review.decisions import locks, retirements
from review.editing import moves, search, sections
from tests.factories import DATIVE, add_section
from tests.review.triage.steps import say, take_back


@pytest.fixture
def six(corpus):
    return add_section(corpus, "Dativ", DATIVE)


def order(six, section=None):
    ids = search.Ids(six[0].corpus, section=(section or six[0].section).pk)[:]
    found = [Exercise.objects.get(pk=pk) for pk in ids]
    return "".join(str(six.index(one) + 1) for one in found)


@pytest.mark.parametrize(
    ("moving", "place", "locked", "expected"),
    [
        ([1], 3, [], "231456"),
        ([5, 6], 1, [], "561234"),
        ([2], None, [], "134562"),
        ([2], 99, [], "134562"),
        ([6], 1, [3], "613245"),
        ([4], 3, [3], "143256"),
        ([2], 3, [3], "143256"),
    ],
)
def test_moving_orders_a_section_around_its_locked_exercises(corpus, editor, six, moving, place, locked, expected):
    locks.lock(corpus, editor, [six[n - 1] for n in locked], True)
    action = moves.move(corpus, editor, [six[n - 1] for n in moving], six[0].section, place)
    assert (order(six), corpus.sections.get().ordered_here) == (expected, True)
    take_back(action)
    assert (order(six), corpus.sections.get().ordered_here) == ("123456", False)


def test_exercises_move_to_another_section_unless_one_is_locked(corpus, editor, six):
    _, other = sections.create(corpus, editor, "Präpositionen")
    moves.move(corpus, editor, six[:2], other, None)
    moves.move(corpus, editor, [six[5]], other, 2)
    assert (order(six), order(six, other)) == ("345", "162")
    locks.lock(corpus, editor, [six[3]], True)
    with pytest.raises(Refused, match="locked in its place"):
        moves.move(corpus, editor, six[2:4], other, None)


def test_a_restored_exercise_comes_back_where_it_was(corpus, editor, six):
    retirements.retire_outright(corpus, editor, [six[2]])
    assert search.Ids(corpus, state="retired")[:] == [six[2].pk]
    moves.move(corpus, editor, [six[5]], six[0].section, 4)
    retirements.restore(corpus, editor, [six[2]])
    assert order(six) == "123465"


def test_sections_are_created_renamed_described_and_reordered(corpus, editor, client_of, six):
    client = client_of(editor)
    client.post(reverse("sections", args=[corpus.pk]), {"title": "Genitiv"})
    change = reverse("change-section", args=[corpus.pk, corpus.sections.last().pk])
    client.post(change, {"title": "Wessen?", "level": "B1", "target_size": "30", "keep_order": "true"})
    client.post(change, {"place": 1})
    columns = corpus.sections.values_list("title", "level", "target_size", "keep_order")
    assert list(columns.all()) == [("Wessen?", "B1", 30, True), ("Dativ", "", None, False)]
    client.post(change, {"target_size": "", "level": "", "keep_order": "false"})
    assert columns.first() == ("Wessen?", "", None, False)
    assert "already a section" in client.post(change, {"title": "Dativ"}, follow=True).text
    for action in list(corpus.actions.all()):
        take_back(action)
    assert list(columns.all()) == [("Dativ", "", None, False)]


def test_the_api_arranges_too(corpus, editor, client_of, six):
    client, base = client_of(editor), f"/api/corpora/{corpus.pk}/"
    json = {"content_type": "application/json"}
    pk = client.post(f"{base}sections/", {"title": "Genitiv"}, **json).json()["section"]["id"]
    client.patch(f"{base}sections/{pk}/", {"place": 1, "level": "B1"}, **json)
    client.post(f"{base}exercises/move/", {"exercises": [six[4].pk], "section": pk}, **json)
    client.post(f"{base}exercises/lock/", {"exercises": [six[4].pk], "locked": True}, **json)
    client.post(f"{base}exercises/retire/", {"exercises": [six[0].pk, six[1].pk]}, **json)
    client.post(f"{base}exercises/restore/", {"exercises": [six[1].pk]}, **json)
    listed = client.get(f"{base}sections/").json()["results"]
    assert [(each["title"], each["level"], each["size"]) for each in listed] == [("Genitiv", "B1", 1), ("Dativ", "", 4)]
    first = client.get(f"{base}exercises/").json()["results"][0]
    assert (first["id"], first["locked"]) == (six[4].pk, True)


@pytest.mark.parametrize(
    ("q", "expected"),
    [
        ("hamburg ZUG", [0]),
        ('"dem bus"', [1]),
        ('"bus dem"', []),
        ("GEHÖRT", [5]),
        ("[der] Arbeit", [3]),
        ("%", []),
        ("Dativ-5", [4]),
    ],
)
def test_exercises_are_found_by_their_words_or_their_id(corpus, six, q, expected):
    assert search.Ids(corpus, q=q)[:] == [six[n].pk for n in expected]


def test_any_page_of_a_search_is_a_stretch_of_the_learner_order(corpus):
    lines = {"Eins": DATIVE[:3], "Leer": [], "Zwei": DATIVE[3:4], "Drei": DATIVE[:2]}
    first, _, second, third = (add_section(corpus, title, some) for title, some in lines.items())
    Section.objects.filter(title="Eins").update(position=99)
    ids, expected = search.Ids(corpus), [one.pk for one in (*second, *third, *first)]
    assert len(ids) == 6
    for start in range(7):
        for stop in range(start, 9):
            assert ids[start:stop] == expected[start:stop]


def test_an_exercise_s_page_keeps_a_reviewer_blind_until_their_own_verdict(corpus, editor, reviewer, client_of, dative):
    say(editor, dative[0], dative[1], "redundant", reason="Nur das Nomen ist neu")
    client = client_of(reviewer)
    page = client.get(dative[0].get_absolute_url()).text
    assert "Bus nach Hamburg" in page
    assert "Nur das Nomen" not in page
    say(reviewer, dative[0], dative[1], "related")
    assert "Nur das Nomen" in client.get(dative[0].get_absolute_url()).text
    listed = {
        what: client.get(f"/api/corpora/{corpus.pk}/exercises/{dative[0].pk}/{what}/").json()["count"]
        for what in ("verdicts", "revisions", "neighbours")
    }
    assert listed["neighbours"] >= listed["verdicts"] > listed["revisions"] == 1


@pytest.mark.parametrize(("locked", "place", "reached"), [(1, 2, 3), (5, None, 5), (1, 99, 6)])
def test_a_move_names_the_place_that_it_reached(corpus, editor, six, locked, place, reached):
    locks.lock(corpus, editor, [six[locked]], True)
    action = moves.move(corpus, editor, six[:1], six[0].section, place)
    assert list(Exercise.objects.active().in_order()).index(six[0]) + 1 == reached
    assert f"to place {reached} of" in action.summary


def test_a_section_is_found_by_its_title_in_any_capitals(corpus, viewer, client_of):
    for title in ("Übungen (A1)", "Dativ"):
        add_section(corpus, title, [])
    found = client_of(viewer).get(reverse("api:sections", args=[corpus.pk]), {"q": "übungen (a"}).json()["results"]
    assert [each["title"] for each in found] == ["Übungen (A1)"]
