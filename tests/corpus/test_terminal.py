import sys

import pytest
from django.core.management import CommandError, call_command

from corpus.terminal import shows_colours


@pytest.mark.parametrize(
    ("platform", "variable", "expected"),
    [("linux", "", True), ("darwin", "NO_COLOR", False), ("win32", "", False), ("win32", "WT_SESSION", True)],
)
def test_a_terminal_gets_colours_only_if_it_shows_them(monkeypatch, platform, variable, expected):
    with monkeypatch.context() as patch:
        patch.setattr("os.environ", {variable: "1"})
        patch.setattr(sys, "platform", platform)
        patch.setattr(sys.stdout, "isatty", lambda: True)
        assert shows_colours() is expected


def test_a_refusal_sends_no_control_code_to_the_terminal(corpus):
    corpus.name = "Course\x1b[2J"
    corpus.save()
    with pytest.raises(CommandError, match=r"“Course \[2J”"):
        call_command("report", corpus="Another")
