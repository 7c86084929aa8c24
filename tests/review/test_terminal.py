import sys

import pytest

from review.terminal import shows_colours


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
