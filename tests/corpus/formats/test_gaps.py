import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.content import Content, Gap, with_gaps
from corpus.formats.errors import FormatError
from tests.corpus.formats.files import record_of


def content_of(text, *answers):
    return record_of({"text": text} | ({"answers": list(answers)} if answers else {})).content


@pytest.mark.parametrize(
    "blank", ["___", "________", "__", "_ _ _", "...", "……", "[1]", "{1}", "___1___", "[...]", "[___]", "[bin]"]
)
def test_every_blank_gives_the_same_exercise(blank):
    assert content_of(f"Ich {blank} hier.", "bin") == Content("Ich ___ hier.", (Gap("bin"),))


@pytest.mark.parametrize("gap", ["[bin]", "{bin}", "*bin*", "[[bin]]", "{{bin}}", "{{c1::bin}}", "{{c2::bin::sein}}"])
def test_every_inline_notation_gives_an_exact_copy(gap):
    assert content_of(f"Ich {gap} hier.").digest == content_of("Ich ___ hier.", "bin").digest


@pytest.mark.parametrize(
    ("text", "answers", "stored"),
    [
        ("Er ___ [gehen] heim.", ["geht"], "Er ___ [gehen] heim."),
        ("Er *geht* [gehen] heim.", [], "Er ___ [gehen] heim."),
        ("Er {geht} heim. [gehen]", [], "Er ___ heim. [gehen]"),
        ("The set {1, 2} has [two] members.", [], "The set {1, 2} has ___ members."),
        ("Nun ... er ___ heim.", ["geht"], "Nun ... er ___ heim."),
        ('"Oh... fine." How does she feel?', ["unsure"], '"Oh... fine." How does she feel?'),
        ("Is 3 < 5 and 7 > 2 [true]?", [], "Is 3 < 5 and 7 > 2 ___?"),
        ("mit dem alt[en] Mann", [], "mit dem alt___ Mann"),
        ("Ich trinke [] Wasser.", [], "Ich trinke ___ Wasser."),
        ("What is the plural of [mouse]?", ["mice"], "What is the plural of [mouse]?"),
    ],
)
def test_what_is_not_a_gap_stays_text(text, answers, stored):
    assert content_of(text, *answers).text == stored


def test_numbered_gaps_take_their_answers_by_number():
    assert content_of("Heute [2] wir, denn [1] regnet.", "es", "lesen").inline == "Heute [lesen] wir, denn [es] regnet."


def test_a_cloze_inside_another_is_part_of_its_answer():
    assert (
        content_of("{{c1::Wir haben {{c2::gekocht::kochen}}}} und gegessen.").inline
        == "[Wir haben gekocht] und gegessen."
    )


def test_the_authors_underscores_are_no_gap_beside_inline_gaps():
    assert content_of("Name: _____ Ich [bin] hier.").pieces == ["Name: _____ Ich ", " hier."]


@pytest.mark.parametrize(
    "text", ["Er ___ [gehen] heim.", "Er ___ heim. [gehen]", "Ich [1] und [2].", "Ich {{c1::bin hier."]
)
def test_a_gap_without_its_answer_is_refused(text):
    with pytest.raises(FormatError):
        content_of(text)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("_a []", max_size=6), min_size=2, max_size=5))
def test_pieces_survive_any_underscores_around_gaps(pieces):
    assert Content(with_gaps(pieces), ()).pieces == pieces
