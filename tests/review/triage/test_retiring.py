import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.urls import reverse

from corpus.errors import Refused
from corpus.models import Corpus, Exercise
from review.decisions import locks, orphans, retirements
from review.decisions.holds import Hold
from review.editing import writing
from review.triage import copies, lone_pairs
from tests.contents import content
from tests.factories import add_section, analyse
from tests.review.triage.steps import TRAINS, active, holds, say, take_back, waiting


def test_retiring_records_the_keeper_takes_effect_at_once_and_is_undone(corpus, editor, analysed):
    a, b = analysed(TRAINS[:2])
    action = retirements.retire(corpus, editor, retirements.plan(corpus, [(b, a)]))
    assert Exercise.objects.get(pk=b.pk).kept_instead == a
    assert (active([a, b]), waiting(corpus)) == ([a], [])
    take_back(action)
    assert (active([a, b]), len(waiting(corpus))) == ([a, b], 1)


@pytest.mark.parametrize(
    "lines",
    [
        ["12 + 30 = [42]", "12 - 30 = [-18]"],
        ["Sie kommt [nicht].", "Sie kommt [noch]."],
        ["Wir fahren heute mit [dem] Zug nach Bonn.", "Wir fahren heute nicht mit [dem] Zug nach Bonn."],
    ],
)
def test_one_decisive_token_is_never_retired_in_bulk(corpus, analysed, lines):
    a, b = analysed(lines)
    assert holds(retirements.plan(corpus, [(b, a)])) == {b: Hold.PROTECTED}
    assert lone_pairs.options(corpus, a, b).suggested == "both"


def test_a_difference_that_the_corpus_does_not_protect_holds_nothing_back(corpus, analysed):
    a, b = analysed([TRAINS[0], TRAINS[0].replace("früh", "nicht")])
    assert holds(retirements.plan(corpus, [(b, a)])) == {b: Hold.PROTECTED}
    Corpus.objects.update(protected=0)
    assert holds(retirements.plan(corpus, [(b, a)])) == {}


def test_one_answer_in_another_frame_is_held_back_until_a_verdict_says_otherwise(corpus, reviewer, analysed):
    lines = ["She is good [at] chess.", "She is [at] work.", "She is good [at] tennis."]
    chess, work, tennis = analysed(lines, language="en")
    assert holds(retirements.plan(corpus, [(work, chess), (tennis, chess)])) == {work: Hold.FRAME}
    options = lone_pairs.options(corpus, chess, work)
    assert (options.suggested, "another reason" in options.reason) == ("both", True)
    say(reviewer, chess, work, "redundant")
    assert holds(retirements.plan(corpus, [(work, chess)])) == {}


@pytest.mark.parametrize(
    ("label", "hold"),
    [("distinct", Hold.SPARED), ("related", Hold.SPARED), ("repeat", Hold.SPARED), ("unsure", Hold.UNSETTLED)],
)
def test_a_verdict_spares_its_pair_even_when_a_third_is_the_keeper(corpus, reviewer, six, label, hold):
    a, b, c, d, *_ = six
    say(reviewer, a, b, label)
    assert holds(retirements.plan(corpus, [(b, a)])) == {b: hold}
    assert holds(retirements.plan(corpus, [(a, c), (b, c), (d, c)])) == {a: hold, b: hold}


def test_a_verdict_of_redundant_allows_what_the_score_would_not_in_its_direction(corpus, reviewer, analysed):
    a, b = analysed([TRAINS[0], "Sie spricht oft von [dem] alten Lehrer."])
    Corpus.objects.update(threshold=0.9)
    assert holds(retirements.plan(corpus, [(b, a)])) == {b: Hold.LOW}
    say(reviewer, a, b, "redundant", direction="a")
    assert holds(retirements.plan(corpus, [(a, b)])) == {}
    assert holds(retirements.plan(corpus, [(b, a)])) == {b: Hold.ADDS}
    assert lone_pairs.options(corpus, a, b).suggested == "b"


def test_one_plan_never_retires_a_keeper(corpus, six):
    a, b, *_ = six
    assert retirements.plan(corpus, [(a, b), (b, a)]).going == []


def test_the_plan_names_the_answers_that_the_section_would_lose(corpus, analysed):
    a, b, c, _ = analysed([TRAINS[0], "Er hilft [ihr] gern.", "[Der] Frau danke ich.", "Ich folge [der] Spur."])
    plan = retirements.plan(corpus, [(b, a), (c, a)], retirements.Care.SINGLE)
    assert plan.lost == {a.section: ["ihr"]}


@pytest.mark.parametrize("meanwhile", ["lock", "rewrite", "judge", "threshold"])
def test_a_plan_is_checked_again_when_it_is_applied(corpus, editor, six, meanwhile):
    a, b, c, *_ = six
    plan = retirements.plan(corpus, [(b, a), (c, a)])
    {
        "lock": lambda: locks.lock(corpus, editor, [b], True),
        "rewrite": lambda: writing.rewrite(corpus, editor, a, content("Er hilft [ihr] gern."), a.revision_id),
        "judge": lambda: say(editor, a, b, "distinct"),
        "threshold": lambda: Corpus.objects.update(threshold=0.99),
    }[meanwhile]()
    with pytest.raises(Refused, match="Something changed"):
        retirements.retire(corpus, editor, plan)
    assert active(six) == six


@pytest.mark.django_db(transaction=True)
def test_two_people_cannot_retire_both_copies(corpus, owner, editor, client_of, analysed):
    a, b = analysed([TRAINS[0]] * 2)
    together = threading.Barrier(2)

    def keep(client, side):
        together.wait()
        try:
            url = reverse("decide-pair", args=[corpus.pk, a.pk, b.pk])
            return client.post(url, {"keep": side}, headers={"X-Requested-With": "fetch"}).status_code
        finally:
            connection.close()

    clients = client_of(owner), client_of(editor)
    for _ in range(5):
        with ThreadPoolExecutor(2) as pool:
            assert sorted(pool.map(keep, clients, "ab")) == [200, 409]
        assert len(active([a, b])) == 1
        retirements.restore(corpus, owner, [a, b])


def test_when_the_keeper_goes_too_the_person_is_told_and_offered_the_first_back(corpus, editor, client_of, analysed):
    a, b, c = analysed([*TRAINS[:2], "Am Sonntag [backt] Oma einen Kuchen."])
    lone_pairs.decide(corpus, editor, a, b, "b")
    client = client_of(editor)
    assert "Nothing would stand in for" in client.get(reverse("triage-pair", args=[corpus.pk, b.pk, c.pk])).text

    told = client.post(reverse("decide-pair", args=[corpus.pk, b.pk, c.pk]), {"keep": "b"}, follow=True)
    assert "Left without a keeper" in told.text
    assert told.context["ids"] == str(a.pk)
    client.post(reverse("restore-exercises", args=[corpus.pk]), {"exercises": told.context["ids"]})
    assert active([a, b, c]) == [a, c]


def test_nothing_is_stranded_while_the_last_keeper_is_like_the_first(corpus, editor, six):
    a, b, c, *_ = six
    lone_pairs.decide(corpus, editor, a, b, "b")
    assert orphans.by_action(lone_pairs.decide(corpus, editor, b, c, "b")[0]) == []
    assert {each.exercise for each in orphans.by_action(retirements.retire_outright(corpus, editor, [c]))} == {a, b}


def test_the_suggestion_for_a_pair_loses_no_answer_and_prefers_an_earlier_keeper(corpus, editor, six, analysed):
    (elsewhere,) = analysed([TRAINS[0].replace("Zug", "Boot")], "Reisen")
    assert lone_pairs.options(corpus, six[0], elsewhere).suggested == "b"
    assert lone_pairs.options(corpus, six[0], six[1]).suggested == "a"
    lone_pairs.decide(corpus, editor, six[1], six[2], "a")
    assert lone_pairs.options(corpus, six[0], six[1]).suggested == "b"


def test_a_locked_exercise_is_not_retired_even_by_name(corpus, editor, six):
    a, b, *_ = six
    locks.lock(corpus, editor, [b], True)
    b.refresh_from_db()
    with pytest.raises(Refused, match="is locked"):
        lone_pairs.decide(corpus, editor, a, b, "a")
    with pytest.raises(Refused, match="is locked"):
        retirements.retire_outright(corpus, editor, [a, b])


@pytest.mark.parametrize("is_analysed", [True, False])
def test_copies_are_cleared_within_each_section_unless_more_is_asked_for(corpus, editor, is_analysed):
    first = add_section(corpus, "Dativ", [TRAINS[0], TRAINS[0], TRAINS[1]])
    second = add_section(corpus, "Wiederholung", [TRAINS[0], TRAINS[0]])
    if is_analysed:
        analyse(corpus)
    within = copies.preview(corpus)
    copies.clear(corpus, editor, within, within.token)
    assert active(first + second) == [first[0], first[2], second[0]]

    everywhere = copies.preview(corpus, across=True)
    assert everywhere.lost == {second[0].section: ["dem"]}
    with pytest.raises(Refused):
        copies.clear(corpus, editor, everywhere, within.token)
    copies.clear(corpus, editor, everywhere, everywhere.token)
    assert active(first + second) == [first[0], first[2]]


def test_clearing_copies_keeps_locked_ones_and_intentional_repeats(corpus, editor, analysed):
    a, b, c, d, e = analysed([TRAINS[0]] * 3 + [TRAINS[1]] * 2)
    locks.lock(corpus, editor, [b, c], True)
    say(editor, d, e, "repeat")
    plan = copies.preview(corpus)
    assert [(each.loser, each.keeper) for each in plan.going] == [(a, b)]
    assert holds(plan) == {c: Hold.LOCKED, e: Hold.SPARED}
