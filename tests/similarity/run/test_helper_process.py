"""A large run's second process."""

import os
import signal
import time

import psutil
import pytest
from django.conf import settings

from similarity.models import Pair, Part, Result
from similarity.run import helper_process, parts
from similarity.run import score as score_step
from tests.factories import analyse

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(settings.TEAM_MODE, reason="Another process would not find the test database."),
]


@pytest.fixture(autouse=True)
def large(course, monkeypatch):
    monkeypatch.setattr(helper_process, "LEAST_LENGTH", 1)
    monkeypatch.setattr(helper_process, "cores", lambda: 2)
    # The tests' own settings would give the other process a new data folder.
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "dittograph.settings")
    monkeypatch.setattr(parts, "SMALLEST", 1)


def on_show():
    return sorted(Pair.objects.published().values_list("a", "b", "score", "priority"))


def helpers():
    alive = [child for child in psutil.Process().children() if child.status() != psutil.STATUS_ZOMBIE]
    return [child for child in alive if "take_parts(" in " ".join(child.cmdline())]


def before_scoring(monkeypatch, act):
    real = score_step.score_sections
    monkeypatch.setattr(score_step, "score_sections", lambda *arguments: act() or real(*arguments))


def test_a_second_process_scores_parts_to_the_same_result_and_ends_with_the_run(corpus, monkeypatch):
    def leave_the_rest():
        while Part.objects.filter(stage="score", state="complete").count() < 2:
            assert helpers()
            time.sleep(0.05)

    # A data folder may be named from the working folder.
    monkeypatch.chdir(settings.DATA_DIR.parent)
    monkeypatch.setenv("DITTOGRAPH_DATA_DIR", settings.DATA_DIR.name)
    before = on_show()
    before_scoring(monkeypatch, leave_the_rest)
    assert analyse(corpus, full=True).summary["profile"] == 2
    assert (on_show(), Result.objects.count(), helpers()) == (before, 4, [])


def test_the_run_does_it_all_when_its_second_process_dies(corpus, monkeypatch):
    def kill():
        killed.extend(os.kill(helper.pid, signal.SIGKILL) for helper in ([] if killed else helpers()))

    before, killed = on_show(), []
    before_scoring(monkeypatch, kill)
    assert analyse(corpus, full=True).summary["profile"] == 2
    assert (on_show(), len(killed)) == (before, 1)
