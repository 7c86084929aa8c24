"""A large run's second process, and the thread that clears away beside it."""

import os
import signal
import time

import psutil
import pytest
from django.conf import settings

from corpus.models import Exercise
from similarity.models import Pair, Part, Result
from similarity.run import across, analysis, helper_process, parts
from similarity.run import score as score_step
from tests.factories import analyse
from tests.similarity.helpers import rewrite

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(settings.TEAM_MODE, reason="Another process would not find the test database."),
]


@pytest.fixture(autouse=True)
def large(course, monkeypatch):
    monkeypatch.setattr(helper_process, "LEAST_EXERCISES", 1)
    monkeypatch.setattr(helper_process, "cores", lambda: 2)
    # The tests' own settings would give the other process a new data folder.
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "dittograph.settings")
    monkeypatch.setattr(parts, "SMALLEST", 1)
    monkeypatch.setattr(analysis, "LARGE_CHANGE", 1)


def on_show():
    return sorted(Pair.objects.published().values_list("a", "b", "score", "priority"))


def assistants():
    alive = [child for child in psutil.Process().children() if child.status() != psutil.STATUS_ZOMBIE]
    return [child for child in alive if "assist(" in " ".join(child.cmdline())]


def before_scoring(monkeypatch, act):
    real = score_step.score_sections
    monkeypatch.setattr(score_step, "score_sections", lambda *arguments: act() or real(*arguments))


def test_a_second_process_scores_parts_to_the_same_result_and_ends_with_the_run(corpus, monkeypatch):
    def leave_the_rest():
        while Part.objects.filter(stage="score", state="complete").count() < 2:
            assert assistants()
            time.sleep(0.05)

    before = on_show()
    before_scoring(monkeypatch, leave_the_rest)
    assert analyse(corpus, full=True).summary["profile"] == 2
    assert (on_show(), Result.objects.count(), assistants()) == (before, 4, [])


def test_the_run_does_it_all_when_its_second_process_dies(corpus, monkeypatch):
    def kill():
        killed.extend(os.kill(assistant.pid, signal.SIGKILL) for assistant in ([] if killed else assistants()))

    before, killed = on_show(), []
    before_scoring(monkeypatch, kill)
    assert analyse(corpus, full=True).summary["profile"] == 2
    assert (on_show(), len(killed)) == (before, 1)


def test_the_pass_across_sections_is_worked_out_while_they_are_scored(corpus, monkeypatch):
    before = on_show()
    monkeypatch.setattr(across, "read_features", lambda _: pytest.fail("It searched a second time."))
    assert analyse(corpus, full=True).summary["across"] == "complete"
    assert on_show() == before
    assert Pair.objects.published().filter(section=None).exists()


def test_a_head_start_that_fails_costs_nothing(corpus, monkeypatch):
    before = on_show()
    monkeypatch.setattr(across, "look_ahead", lambda *_: 1 / 0)
    assert analyse(corpus, full=True).summary["across"] == "complete"
    assert on_show() == before


def test_a_head_start_is_dropped_when_a_section_changes_meanwhile(corpus, monkeypatch):
    def then_edit(*arguments):
        ahead = look_ahead(*arguments)
        rewrite(edited, "Im Nebel [sieht] man nichts.")
        return ahead

    edited, look_ahead = Exercise.objects.earliest("pk"), across.look_ahead
    monkeypatch.setattr(across, "look_ahead", then_edit)
    analyse(corpus, full=True)
    assert analyse(corpus).summary["across"] == "complete"
    edited.refresh_from_db()
    assert set(Pair.objects.published().filter(a=edited).values_list("revision_a", flat=True)) == {edited.revision_id}
