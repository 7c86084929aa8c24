"""The queue follows runs, edits and verdicts."""

from dataclasses import replace

import pytest

from corpus import jobs
from corpus.errors import Refused
from corpus.models import Section
from review.decisions import duplicates, keeps, queue, retirements
from review.editing import edits, moves
from review.models import Entry, Verdict
from similarity.engine.findings import Bank, FindingKind
from similarity.models import Finding
from similarity.run import tag
from similarity.runs import queue_run, status
from tests.contents import content
from tests.factories import add_section, analyse, find
from tests.review.triage.steps import (
    CAKES,
    CONFLICT,
    OTHERS,
    REUSE,
    TRAINS,
    active,
    decide,
    going,
    kinds,
    progress,
    rewrite,
    say,
    take_back,
    waiting,
)
from tests.similarity.helpers import rule


def test_the_run_stores_what_the_engine_finds_and_the_queue_has_it_in_tiers(corpus, analysed):
    exercises = [*analysed([*REUSE, *CAKES, TRAINS[0], TRAINS[0], *CONFLICT])]
    assert kinds(corpus) == Entry.Kind.values == list(FindingKind)
    expected = Bank([one.content for one in corpus.exercises.active().in_order()]).findings()
    assert waiting(corpus) == [(each.kind, [exercises[place] for place in each.members]) for each in expected]
    assert progress(corpus) == {"fix": (2, 0), "look": (1, 0), "reuse": (1, 0)}


def test_findings_are_published_although_no_pipeline_can_be_had(corpus, editor, monkeypatch):
    a, b = add_section(corpus, "Dativ", [TRAINS[0]] * 2)

    def fail(*_):
        raise Refused("The pipeline could not be downloaded.")

    monkeypatch.setattr(tag, "install_pipelines", fail)
    jobs.execute(run := queue_run(corpus))
    run.refresh_from_db()
    assert (run.state, waiting(corpus)) == ("failed", [("duplicate", [a, b])])
    decide(corpus, editor)
    assert active([a, b]) == [a]


def test_a_search_that_fails_leaves_the_scores_and_says_so(corpus, monkeypatch):
    add_section(corpus, "Dativ", [TRAINS[0]] * 2)
    with monkeypatch.context() as patch:
        patch.setattr(Bank, "findings", lambda *_: 1 / 0)
        jobs.execute(run := queue_run(corpus))
    run.refresh_from_db()
    assert (run.error.startswith("The findings could not"), status(corpus).outdated) == (True, 0)
    analyse(corpus)
    assert kinds(corpus) == ["duplicate"]


def test_a_run_writes_only_the_findings_that_changed(corpus, editor, analysed):
    *_, reused = analysed([*CAKES, TRAINS[0], TRAINS[0], *REUSE])
    before = set(Finding.objects.exclude(kind="reuse").values_list("pk", flat=True))
    rewrite(editor, reused, "Der Bäcker [öffnet] um sechs.")
    analyse(corpus)
    assert set(Finding.objects.values_list("pk", flat=True)) == before


@pytest.mark.parametrize("change", ["retire", "rewrite", "hint"])
def test_an_entry_is_done_at_once_stays_done_after_the_run_and_returns_on_undo(corpus, editor, analysed, change):
    a, b = analysed([content(TRAINS[0], hint="Dativ")] * 2)
    action = {
        "retire": lambda: retirements.retire_outright(corpus, editor, [b]),
        "rewrite": lambda: rewrite(editor, b, "Der Bäcker [öffnet] um sechs."),
        "hint": lambda: rewrite(editor, b, TRAINS[0], hint="Singular"),
    }[change]()
    assert (progress(corpus)["fix"], duplicates.sure(corpus).going) == ((0, 1), [])
    analyse(corpus)
    assert duplicates.sure(corpus).going == []
    take_back(action)
    assert waiting(corpus, tier="fix") == [("duplicate", [a, b])]
    analyse(corpus)
    assert (progress(corpus)["fix"], kinds(corpus)) == ((1, 0), ["duplicate"])


def test_an_entry_that_loses_a_member_keeps_its_address(corpus, editor, analysed):
    a, b, c = analysed([TRAINS[0]] * 3)
    entry = queue.waiting(corpus).get()
    retirements.retire_outright(corpus, editor, [a])
    assert waiting(corpus) == [("duplicate", [b, c])]
    analyse(corpus)
    assert (list(corpus.entries.all()), waiting(corpus)) == ([entry], [("duplicate", [b, c])])


def test_a_rewrite_that_makes_a_duplicate_is_found_by_the_next_run(corpus, editor, analysed):
    a, b = analysed([TRAINS[0], CAKES[0]])
    rewrite(editor, b, TRAINS[0])
    analyse(corpus)
    assert waiting(corpus) == [("duplicate", [a, b])]


def test_a_twin_that_moves_to_another_section_goes_by_default_no_more(corpus, editor, analysed):
    a, b = analysed([TRAINS[0]] * 2)
    moves.move(corpus, editor, [b], Section.objects.create(corpus=corpus, title="Wiederholung"), None)
    assert (kinds(corpus, scope="within"), kinds(corpus, scope="across")) == ([], ["duplicate"])
    assert duplicates.sure(corpus).going == []


def test_what_was_kept_stays_decided_until_its_text_changes_and_is_no_verdict(corpus, editor, analysed):
    a, b = analysed(CAKES)
    kept = decide(corpus, editor)
    analyse(corpus, full=True)
    assert (active([a, b]), progress(corpus), Verdict.objects.exists()) == ([a, b], {"look": (0, 1)}, False)
    edit = rewrite(editor, b, CAKES[0].replace("großen", "süßen"))
    analyse(corpus)
    assert kinds(corpus) == ["variant"]
    take_back(edit)
    analyse(corpus)
    assert kinds(corpus) == []
    take_back(kept)
    assert kinds(corpus) == ["variant"]


def test_keeping_a_reused_sentence_does_not_end_the_duplicate_in_it(corpus, editor, analysed):
    a, _, copy = analysed([*REUSE, REUSE[0]])
    decide(corpus, editor, tier="reuse")
    assert (kinds(corpus), going(duplicates.sure(corpus))) == (["duplicate"], {copy: a})


def test_a_family_kept_as_a_whole_ends_its_findings_but_for_a_conflict(corpus, editor, analysed):
    found = analysed([*CAKES, *CONFLICT])
    keeps.keep_all(corpus, editor, found)
    assert kinds(corpus) == ["conflict"]
    keeps.keep_all(corpus, editor, found[2:])
    assert kinds(corpus) == []


@pytest.mark.parametrize("label", ["related", "distinct", "repeat", "unsure"])
def test_a_verdict_ends_its_finding_until_it_is_undone(corpus, reviewer, analysed, label):
    a, b = analysed([TRAINS[0]] * 2)
    verdict = say(reviewer, a, b, label)
    analyse(corpus, full=True)
    assert (progress(corpus), duplicates.sure(corpus).going) == ({"fix": (0, 1)}, [])
    take_back(verdict)
    assert going(duplicates.sure(corpus)) == {b: a}


@pytest.mark.parametrize("lines", [CAKES, [CAKES[0], TRAINS[0]]])
def test_a_verdict_of_duplicate_makes_one_in_its_direction_and_one_of_redundant_a_variant(
    corpus, reviewer, analysed, lines
):
    a, b = analysed(lines)
    before = progress(corpus)
    first = say(reviewer, a, b, "duplicate", direction="a")
    analyse(corpus, full=True)
    assert (progress(corpus), going(duplicates.sure(corpus))) == ({"fix": (1, 0)}, {a: b})
    second = say(reviewer, a, b, "redundant")
    assert (progress(corpus), duplicates.sure(corpus).going) == ({"look": (1, 0)}, [])
    take_back(second)
    take_back(first)
    assert progress(corpus) == before


def test_a_verdict_of_duplicate_does_not_pick_the_key_of_a_conflict(corpus, reviewer, analysed):
    say(reviewer, *analysed(CONFLICT), "duplicate")
    assert (kinds(corpus), duplicates.sure(corpus).going) == (["conflict"], [])


@pytest.mark.parametrize("how", ["keep", "verdict"])
def test_deciding_on_twins_across_sections_leaves_the_duplicate_within_one(corpus, editor, how):
    (first,), (a, b) = add_section(corpus, "Dativ", TRAINS[:1]), add_section(corpus, "Reisen", TRAINS[:1] * 2)
    find(corpus)
    for one in (a, b):
        keeps.keep_all(corpus, editor, [first, one]) if how == "keep" else say(editor, first, one, "related")
    assert going(duplicates.sure(corpus)) == {b: a}


def test_verdicts_from_before_there_were_findings_get_their_entries(corpus):
    a, b = add_section(corpus, "Dativ", [CAKES[0], TRAINS[0]])
    rule(a, b, "duplicate")
    find(corpus)
    assert waiting(corpus) == [("duplicate", [a, b])]


def test_an_addition_that_is_undone_takes_its_findings_along_and_counts_as_nothing_done(corpus, editor, analysed):
    (a,) = analysed(CAKES[:1])
    added, b = edits.add(corpus, editor, a.section, content(CAKES[1]))
    find(corpus)
    say(editor, a, b, "related")
    take_back(added)
    assert progress(corpus) == {}


def test_a_later_verdict_reopens_what_was_kept(corpus, editor, analysed):
    a, b = analysed(CAKES)
    decide(corpus, editor)
    say(editor, a, b, "duplicate")
    assert going(duplicates.sure(corpus)) == {b: a}
    decide(corpus, editor, keep_all=True)
    assert (kinds(corpus), active([a, b])) == ([], [a, b])


def test_the_filters_narrow_the_queue(corpus):
    draft = replace(content(CAKES[0]), extra={"stage": "draft"})
    first = add_section(corpus, "Dativ", [draft, CAKES[1], OTHERS[0], CONFLICT[0]], level="A2")
    second = add_section(corpus, "Verben", [*REUSE, OTHERS[0], CONFLICT[1]])
    analyse(corpus)
    assert kinds(corpus, scope="within") == ["conflict", "variant", "reuse"]
    assert kinds(corpus, scope="across") == ["conflict", "duplicate"]
    assert kinds(corpus, section=second[0].section_id) == ["conflict", "duplicate", "reuse"]
    assert kinds(corpus, level="A2", tier="look") == kinds(corpus, carried="stage=draft") == ["variant"]
    counts = queue.counts_by_section(queue.waiting(corpus))
    assert counts == {first[0].section_id: {"fix": 2, "look": 1}, second[0].section_id: {"fix": 2, "reuse": 1}}
