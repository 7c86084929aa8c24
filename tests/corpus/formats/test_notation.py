import pytest

from corpus.content import Content, Gap
from corpus.formats.errors import FormatError
from corpus.formats.notation import format_inline, parse_inline


def test_a_gap_may_have_alternatives_and_distractors():
    expected = Content("Wir fahren mit ___ Zug.", (Gap("dem", ("einem",), ("den", "der")),), "de")
    assert parse_inline(" Wir fahren mit [dem | einem ~ den ~ der] Zug. ", "Deutsch") == expected


@pytest.mark.parametrize(
    "line", [r"Er [geht] \[gehen\] heim.", "Pick the plural. [=mice~mouses]", r"2 [\=] 2", "[a][b]___"]
)
def test_formatting_is_the_inverse_of_parsing(line):
    assert format_inline(parse_inline(line, "de")) == line


def test_an_edit_keeps_what_the_notation_does_not_show():
    before = Content("Ich ___ hier.", (Gap("bin", explanation="1. Person"),), "de", "Setze ein.", extra={"page": 4})
    after = parse_inline("[Heute] [bin] ich hier.", based_on=before)
    assert (after.language, after.instruction, after.extra) == ("de", "Setze ein.", {"page": 4})
    assert [gap.explanation for gap in after.gaps] == ["", "1. Person"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Ich bin hier.", "no gap"),
        ("Ich [bin hier.", "not closed"),
        ("Ich bin] hier.", "character 8 closes no gap"),
        ("Ich [[bin]] hier.", "inside another"),
        ("Ich [=bin] hier.", "at the end"),
        ("Ich [bin]\0 hier.", "NUL"),
        ("Ich [bin] \ud800.", "cannot be stored"),
        ("[la] " * 101, "more than 100 gaps"),
    ],
    ids=range(8),
)
def test_a_mistake_is_explained(line, cause):
    with pytest.raises(FormatError, match=cause):
        parse_inline(line, "de")
