"""What goes by default, and what only when a person names it."""

import json
from pathlib import Path

import pytest
from django.db import transaction
from django.urls import reverse
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from corpus.content import Content, Gap
from corpus.errors import Refused
from corpus.importing.choices import Choices
from corpus.models import Corpus, Exercise
from review.decisions import duplicates, keeps, locks, retirements
from review.decisions.holds import Hold
from review.decisions.imports import import_files, read_files
from review.editing import moves
from review.triage import pairs
from similarity.engine.findings import Obstacle
from tests.contents import content
from tests.factories import add_section, find
from tests.review.triage.steps import (
    CAKES,
    CONFLICT,
    REUSE,
    TRAINS,
    active,
    decide,
    going,
    holds,
    kinds,
    preview,
    rewrite,
    say,
    take_back,
    waiting,
)


def enter_through(corpus, user):
    """Press Enter on every finding that takes it."""
    for kind in ("duplicate", "variant", "reuse"):
        while kinds(corpus, finding=kind):
            decide(corpus, user, finding=kind)


def test_enter_keeps_the_sounder_duplicate_records_it_and_is_undone(corpus, editor, analysed):
    explained = Content(content(TRAINS[0]).text, (Gap("dem", explanation="mit + Dativ"),), "de")
    bare, sound = analysed([TRAINS[0].rstrip("."), explained])
    action = decide(corpus, editor)
    assert (Exercise.objects.get(pk=bare.pk).kept_instead, active([bare, sound]), kinds(corpus)) == (sound, [sound], [])
    take_back(action)
    assert waiting(corpus) == [("duplicate", [sound, bare])]


@pytest.mark.parametrize(
    ("language", "lines"),
    [
        ("de", TRAINS),
        ("de", REUSE),
        ("de", ["Wir reisen mit [dem] Bus nach Ulm.", "Wir werden mit [dem] Bus nach Ulm reisen."]),
        ("de", ["Er sagt, er hatte [keine] Zeit.", "Er sagt, er hätte [keine] Zeit."]),
        ("en", ["He looks [for] his keys.", "He is looking [for] his keys.", "He had looked [for] his keys."]),
        ("en", ["I [read] (read, present) the news.", "I [read] (read, past) the news."]),
        ("en", [content("We [cut] the bread.", "en", hint=tense) for tense in ("present simple", "past simple")]),
        ("tr", ["Her sabah evde [çay] içiyorum.", "Her sabah evde [çay] içmiyorum."]),
        ("uk", ["Я давно живу [у] Львові.", "Я давно не живу [у] Львові."]),
    ],
)
def test_no_default_retires_what_is_not_the_same_exercise_whatever_the_settings(corpus, editor, language, lines):
    Corpus.objects.update(threshold=0.05, protected=0)
    corpus.refresh_from_db()
    exercises = add_section(corpus, "Übungen", lines, language)
    find(corpus)
    assert duplicates.sure(corpus).going == []
    assert pairs.suggestion(corpus, *exercises[:2])[0] == "both"
    enter_through(corpus, editor)
    assert active(exercises) == exercises


@pytest.mark.parametrize("name", ["tenses.jsonl", "cues.jsonl"])
def test_enter_retires_nothing_from_the_shared_samples_of_tenses_and_cues(corpus, editor, name):
    if not (path := Path(__file__).parents[4] / "shared" / "faults" / "findings" / name).exists():
        pytest.skip("The shared samples are not beside the project.")
    import_files(corpus, editor, read_files([(name, path.read_bytes())], Choices()), Choices())
    find(corpus)
    enter_through(corpus, editor)
    assert corpus.exercises.active().count() == corpus.exercises.count() > 0


def test_a_shared_answer_or_one_question_on_two_passages_is_no_finding(corpus):
    facts = ["Mozart was a painter.", "Spiders have six legs.", "The Nile flows through Spain.", "Glass is a metal."]
    asked = [
        content("Where are they?", "en", [wrong], right, context=dialogue)
        for right, wrong, dialogue in (
            ("at a bank", "at a station", "I would like to open an account."),
            ("at a station", "at a bank", "Which platform is it for Leeds?"),
        )
    ]
    add_section(corpus, "Quiz", [*(content(fact, "en", answer="false", type="truefalse") for fact in facts), *asked])
    find(corpus)
    assert kinds(corpus) == []


def test_a_conflict_takes_no_default_and_ends_when_one_is_retired(corpus, editor, analysed):
    right, wrong = analysed(CONFLICT)
    with pytest.raises(Refused, match="someone has to choose"):
        decide(corpus, editor)
    assert pairs.suggestion(corpus, right, wrong)[0] == ""
    decide(corpus, editor, retire=wrong)
    assert (active([right, wrong]), kinds(corpus)) == ([right], [])


def test_twins_in_another_task_section_or_protected_column_stay_and_are_then_done(corpus, editor):
    Corpus.objects.update(protected_columns=["stage"])
    corpus.refresh_from_db()
    lines = [TRAINS[0], TRAINS[0], TRAINS[0].replace("[dem]", "[dem|den]"), content(TRAINS[0], extra={"stage": "test"})]
    typed, copy, chosen, staged = add_section(corpus, "Dativ", lines)
    (elsewhere,) = add_section(corpus, "Wiederholung", TRAINS[:1])
    find(corpus)
    plan = preview(corpus, editor).plan
    assert going(plan) == going(duplicates.sure(corpus)) == {copy: typed}
    assert holds(plan) == {typed: Obstacle.TASK, staged: Obstacle.TASK, elsewhere: Obstacle.SECTION}
    decide(corpus, editor)
    find(corpus)
    assert (kinds(corpus), corpus.exercises.active().count()) == ([], 4)


def test_a_person_may_keep_only_one_but_a_locked_one_stays_even_by_name(corpus, editor):
    a, b, c = (add_section(corpus, title, TRAINS[:1])[0] for title in ("Dativ", "Reisen", "Wiederholung"))
    find(corpus)
    locks.lock(corpus, editor, [c], True)
    with pytest.raises(Refused, match="is locked"):
        decide(corpus, editor, retire=c)
    assert preview(corpus, editor, only=b).plan.lost == {a.section: ["dem"]}
    decide(corpus, editor, only=b)
    assert active([a, b, c]) == [b, c]


def test_clearing_keeps_locked_ones_intentional_repeats_and_what_was_kept(corpus, editor, analysed):
    a, b, c, d, e, f, g = analysed([TRAINS[0]] * 3 + [CAKES[0]] * 2 + [REUSE[0]] * 2)
    locks.lock(corpus, editor, [b, c], True)
    say(editor, d, e, "repeat")
    keeps.keep_all(corpus, editor, [f, g])
    plan = duplicates.sure(corpus)
    assert (going(plan), holds(plan)) == ({a: b}, {c: Hold.LOCKED})


def test_a_third_copy_does_not_sweep_up_two_that_people_wanted_both_of(corpus, editor, analysed):
    a, b, c, d = analysed([TRAINS[0]] * 4)
    say(editor, b, c, "distinct")
    plan = duplicates.sure(corpus)
    assert (going(plan), holds(plan)) == ({d: a}, {b: Hold.SPARED, c: Hold.SPARED})


def test_duplicates_are_cleared_within_each_section_unless_more_is_asked_for(corpus, editor):
    first = add_section(corpus, "Dativ", [TRAINS[0], TRAINS[0], CAKES[0]])
    second = add_section(corpus, "Wiederholung", [TRAINS[0], TRAINS[0]])
    find(corpus)
    assert going(duplicates.sure(corpus, section=second[0].section_id)) == {second[1]: second[0]}
    within = duplicates.sure(corpus)
    duplicates.clear(corpus, editor, within, within.token)
    assert active(first + second) == [first[0], first[2], second[0]]
    everywhere = duplicates.sure(corpus, across=True)
    assert everywhere.lost == {second[0].section: ["dem"]}
    with pytest.raises(Refused):
        duplicates.clear(corpus, editor, everywhere, within.token)
    duplicates.clear(corpus, editor, everywhere, everywhere.token)
    assert active(first + second) == [first[0], first[2]]


def test_the_plan_names_the_answers_that_the_section_would_lose(corpus):
    lines = [TRAINS[0], "Er hilft [ihr] gern.", "[Der] Frau danke ich.", "Ich folge [der] Spur."]
    a, b, c, _ = add_section(corpus, "Dativ", lines)
    assert retirements.plan(corpus, [(b, a), (c, a)], retirements.Care.NAMED).lost == {a.section: ["ihr"]}


@pytest.mark.parametrize("meanwhile", ["lock", "rewrite", "hint", "judge", "move"])
def test_a_plan_is_checked_again_when_it_is_applied(corpus, editor, analysed, meanwhile):
    a, b, c = analysed([TRAINS[0]] * 3)
    other = add_section(corpus, "Wiederholung", CAKES[:1])[0].section
    plan = duplicates.sure(corpus)
    {
        "lock": lambda: locks.lock(corpus, editor, [b], True),
        "rewrite": lambda: rewrite(editor, a, "Er hilft [ihr] gern."),
        "hint": lambda: rewrite(editor, a, TRAINS[0], hint="Singular"),
        "judge": lambda: say(editor, a, b, "distinct"),
        "move": lambda: moves.move(corpus, editor, [a], other, None),
    }[meanwhile]()
    with pytest.raises(Refused, match="Something changed"):
        duplicates.clear(corpus, editor, plan, plan.token)
    assert active([a, b, c]) == [a, b, c]


def test_two_people_cannot_retire_both_copies(at_once, corpus, owner, editor, client_of, analysed):
    a, b = analysed([TRAINS[0]] * 2)
    url = reverse("decide-pair", args=[corpus.pk, a.pk, b.pk])

    def keeping(client, side):
        return lambda: client.post(url, {"keep": side}, headers={"X-Requested-With": "fetch"}).status_code

    calls = keeping(client_of(owner), "a"), keeping(client_of(editor), "b")
    for _ in range(5):
        assert (sorted(at_once(*calls)), len(active([a, b]))) == ([200, 409], 1)
        retirements.restore(corpus, owner, [a, b])


def test_when_the_keeper_goes_too_the_person_is_told_and_offered_the_first_back(corpus, editor, client_of, analysed):
    a, b, c = analysed([*TRAINS[:2], CAKES[0]])
    pairs.decide(corpus, editor, a, b, "b")
    client = client_of(editor)
    told = client.post(reverse("decide-pair", args=[corpus.pk, b.pk, c.pk]), {"keep": "b"}, follow=True)
    assert "Nothing stands in for these" in told.text
    client.post(reverse("restore-exercises", args=[corpus.pk]), {"exercises": told.context["ids"]})
    assert active([a, b, c]) == [a, c]


def test_a_flood_of_copies_is_one_entry_two_lines_and_one_action(corpus, editor, client_of):
    rows = (json.dumps({"id": n, "language": "de", "text": "Das ___ gut.", "answers": ["ist"]}) for n in range(5000))
    import_files(corpus, editor, read_files([("flood.jsonl", "\n".join(rows).encode())], Choices()), Choices())
    find(corpus)
    client = client_of(editor)
    page = client.get(reverse("triage-next", args=[corpus.pk]), follow=True)
    assert ([line.count for line in page.context["lines"]], "Retire 4,999 exercises" in page.text) == (
        [1, 4999],
        True,
    )
    client.post(page.context["back_url"], {"token": page.context["shown"].token})
    assert (corpus.exercises.active().count(), kinds(corpus)) == (1, [])


# For each sentence, ways to write it that ask for the same thing.
_SENTENCES = [*TRAINS[:2], *REUSE, TRAINS[0].replace("fahren", "fuhren"), TRAINS[0].replace("früh", "nicht")]
_exercises = st.tuples(
    st.sampled_from(_SENTENCES), st.booleans(), st.booleans(), st.sampled_from(["", "Singular", "Plural"])
)


@settings(derandomize=True, deadline=None, max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.lists(_exercises, min_size=2, max_size=9), min_size=1, max_size=2), st.booleans(), st.data())
def test_what_goes_by_default_always_has_a_kept_duplicate_in_its_own_section(corpus, editor, sections, in_bulk, data):
    with transaction.atomic():
        made = {}
        for number, rows in enumerate(sections):
            lines = [
                content(line if has_stop else line.rstrip("."), distractors=["xy"] * is_chosen, hint=hint)
                for line, has_stop, is_chosen, hint in rows
            ]
            made |= dict(zip(add_section(corpus, f"Lektion {number}", lines), rows, strict=True))
        locked = data.draw(st.lists(st.sampled_from(list(made)), max_size=2))
        find(corpus)
        if locked:
            locks.lock(corpus, editor, locked, True)
        if in_bulk:
            plan = duplicates.sure(corpus)
            duplicates.clear(corpus, editor, plan, plan.token)
        else:
            enter_through(corpus, editor)
        for one in corpus.exercises.filter(state="retired"):
            keeper = one.kept_instead
            (line, _, is_chosen, hint), (kept_line, _, kept_is_chosen, kept_hint) = made[one], made[keeper]
            assert (keeper.is_active, keeper.section_id, one in locked) == (True, one.section_id, False)
            assert (line, is_chosen) == (kept_line, kept_is_chosen)
            assert hint == kept_hint or "" in (hint, kept_hint)
        left = [(one.section_id, made[one]) for one in corpus.exercises.active() if one not in locked]
        assert len(set(left)) == len(left)
        transaction.set_rollback(True)


def test_keeping_only_one_does_not_end_its_conflict_with_a_locked_one(corpus, editor):
    third = "Der Schlüssel liegt unter [das|der|die] Matte."
    right, locked, wrong = add_section(corpus, "Dativ", [*(line.replace("]", "|das]") for line in CONFLICT), third])
    find(corpus)
    locks.lock(corpus, editor, [locked], True)
    decide(corpus, editor, only=right)
    find(corpus)
    assert (active([right, locked, wrong]), kinds(corpus)) == ([right, locked], ["conflict"])


@pytest.mark.parametrize(
    ("kept", "retired"),
    [
        (TRAINS[0], TRAINS[0].replace("[dem]", "[<b>dem</b>]")),
        (content("I go home.", answer="Ich gehe heim."), content("I go home.", answer="Ich gehe heim")),
        (TRAINS[0], content("Beschreibe deinen Schulweg.", answer="", type="open")),
    ],
    ids=["markup", "full stop", "no answer"],
)
def test_no_answer_is_called_lost_that_is_still_asked_for_or_never_was(corpus, kept, retired):
    a, b = add_section(corpus, "Dativ", [kept, retired])
    assert retirements.plan(corpus, [(b, a)], retirements.Care.NAMED).lost == {}
