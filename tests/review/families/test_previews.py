import pytest
from django.urls import reverse

from corpus.errors import Refused
from review.decisions import keeps, locks
from review.decisions.holds import Hold
from review.families import members, previews, views
from review.families.serializers import FamilyQuery
from review.params import read
from similarity.engine.findings import Obstacle
from similarity.models import Family
from tests.contents import content
from tests.factories import add_section, analyse
from tests.review.triage.steps import TRAINS, active, going, holds, kinds, say, take_back


@pytest.fixture
def family_of(editor):
    def show(exercise, *named, **choices):
        given = read(FamilyQuery, choices | ({"members": [one.pk for one in (exercise, *named)]} if named else {}))
        return previews.as_asked(editor.memberships.get(), exercise, given)

    return show


def test_the_cluster_at_the_threshold_is_the_stored_family_and_at_zero_the_section(corpus, six, family_of):
    assert [one.pk for one in family_of(six[3]).members] == Family.objects.get().members
    assert len(family_of(six[3], cut=0).members) == 9
    assert members.of(corpus, six[3], 1) == ([six[3]], members.Left())


def test_a_large_cluster_is_shown_from_the_exercise_outwards(corpus, six, monkeypatch):
    monkeypatch.setattr(members, "MAX_TEXTS", 6)
    assert members.of(corpus, six[2], 0) == (six, members.Left(texts=3))


def test_a_page_with_too_many_copies_keeps_every_text_and_points_to_the_bulk_clearing(
    corpus, editor, analysed, client_of, monkeypatch
):
    found = analysed([*[TRAINS[0]] * 9, *TRAINS[1:]])
    monkeypatch.setattr(views, "_MOST_MEMBERS", 8)
    response = client_of(editor).get(reverse("family", args=[corpus.pk, found[0].pk]))
    assert response.context["family"].members == [*found[:3], *found[9:]]
    assert "6 more exact copies" in response.text
    assert reverse("duplicates", args=[corpus.pk]) in response.text


def test_by_default_only_its_duplicates_go_and_its_variants_still_wait(corpus, editor, analysed, family_of):
    *found, copy = analysed([*TRAINS, TRAINS[2]])
    shown = family_of(copy)
    assert going(shown.plan) == {copy: found[2]}
    assert going(family_of(copy, keep=[copy.pk]).plan) == {found[2]: copy}
    assert family_of(copy, out=[copy.pk]).plan.going == []
    previews.resolve(corpus, editor, shown, shown.token)
    assert (active([*found, copy]), set(kinds(corpus))) == (found, {"variant"})


def test_a_smaller_number_keeps_some_of_the_same_and_those_that_must_stay(corpus, editor, six, family_of):
    locks.lock(corpus, editor, [six[4]], True)
    staying = [set(family_of(six[0], count=count, keep=[six[5].pk]).staying) for count in (5, 3, 2, 1)]
    assert [len(each) for each in staying] == [5, 3, 2, 2]
    assert staying[0] > staying[1] > staying[2] == {six[4], six[5]}


def test_keeping_some_names_a_keeper_that_stays_for_each_and_is_undone(corpus, editor, analysed, family_of):
    found = analysed([*TRAINS, *TRAINS])
    shown = family_of(found[0], count=2)
    action = previews.resolve(corpus, editor, shown, shown.token)
    assert len(active(found)) == 2
    assert {one.kept_instead for one in corpus.exercises.filter(state="retired")} <= set(active(found))
    take_back(action)
    assert active(found) == found


@pytest.mark.parametrize(
    ("other", "hold"),
    [
        ("Wir fahren morgen früh mit [der] Bahn nach Hamburg.", Hold.PROTECTED),
        ("Wir fahren morgen nicht mit [dem] Zug nach Hamburg.", Hold.PROTECTED),
        ("Wir werden morgen früh mit [dem] Boot nach Hamburg fahren.", Hold.PROTECTED),
        ("Wir fahren morgen früh mit [dem|den] Boot nach Hamburg.", Obstacle.TASK),
        (content(TRAINS[4], hint="Plural"), Obstacle.HINT),
    ],
)
def test_a_protected_difference_stays_whatever_the_number(analysed, family_of, other, hold):
    *same, odd = analysed([*(content(line, hint="Singular") for line in TRAINS[:3]), other])
    shown = family_of(*same, odd, count=1, keep=[same[0].pk])
    assert (shown.staying, holds(shown.plan)) == ([same[0], odd], {odd: hold})


def test_a_third_member_does_not_sweep_up_both_halves_of_a_contrast(analysed, family_of):
    was, am, third = analysed(["Ich war stolz auf [dich].", "Ich bin so stolz auf [dich].", "Ich denke an [dich]."])
    assert family_of(third, was, am, count=1, keep=[third.pk]).plan.going == []


def test_verdicts_and_earlier_keeps_hold_until_they_are_reconsidered(corpus, editor, six, family_of):
    say(editor, six[0], six[1], "repeat")
    keeps.keep_all(corpus, editor, six)
    assert family_of(six[0], count=1).staying == six
    assert family_of(six[0], count=1, again=True).staying == six[:2]


def test_what_is_applied_is_what_was_previewed(corpus, editor, six, family_of):
    seen = family_of(six[0], count=1, keep=[six[0].pk]).token
    say(editor, six[0], six[1], "distinct")
    with pytest.raises(Refused, match="Something changed"):
        previews.resolve(corpus, editor, family_of(six[0], count=1, keep=[six[0].pk]), seen)
    assert active(six) == six


def test_one_action_covers_a_family_across_sections(corpus, editor, client_of):
    lessons = [TRAINS[:3], *([line] for line in TRAINS[3:])]
    found = [one for number, lines in enumerate(lessons) for one in add_section(corpus, f"Lektion {number}", lines)]
    analyse(corpus)
    client, url = client_of(editor), reverse("family", args=[corpus.pk, found[-1].pk])
    assert "all of them stay" in client.get(url, {"across": "true"}).text
    page = client.get(url, {"across": "true", "count": 2})
    assert "would no longer ask for" in page.text
    form = {"members": page.context["ids"], "count": 2, "token": page.context["family"].token}
    after = client.post(url, form | {"next": page.context["next_url"]}, follow=True)
    assert (len(active(found)), after.context["family"].members, after.context["plan"].going) == (2, active(found), [])


def test_the_api_previews_and_resolves(corpus, editor, client_of, six):
    client, url = client_of(editor), f"/api/corpora/{corpus.pk}/families/{six[0].pk}/"
    assert client.get(url).json()["going"] == []
    choice = {"count": 1, "keep": [six[1].pk]}
    shown = client.get(url, choice).json()
    assert [(each["exercise"]["id"], each["reason"]) for each in shown["keepers"]] == [(six[1].pk, "You chose it.")]
    assert client.post(url, {"token": shown["token"]}, content_type="application/json").status_code == 409
    client.post(url, choice | {"token": shown["token"]}, content_type="application/json")
    assert active(six) == [six[1]]
