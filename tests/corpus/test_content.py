from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.content import GAP, Content, Gap
from corpus.copies import is_exact_copy
from corpus.models import Revision
from corpus.models.exercises import content_of
from corpus.plain_text import without_markup
from tests.contents import content
from tests.exercises_of_each_type import EACH_TYPE

NOUN = {"language": "en", "answer": "noun"}


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("<b>It&#39;s</b>&nbsp;her bag.", "It's\xa0her bag."),
        ("Is 3 < 5 and 7 > 2?", "Is 3 < 5 and 7 > 2?"),
        ("What does <b> do?", "What does <b> do?"),
        ("<br>", "<br>"),
        ("der<br>Hund", "der\nHund"),
        ("<p>Guten Tag.</p><p>Wie geht's?</p>", "Guten Tag.\nWie geht's?"),
        ("<ruby>学校<rp>(</rp><rt>がっこう</rt><rp>)</rp></ruby>へ", "学校へ"),
        ('<span style="color: red"><U>so</U></span> **gut**', "so gut"),
        ("2<sup>3</sup> and 2**3**2", "2^3 and 2**3**2"),
        ("Fish &chips; R&D", "Fish &chips; R&D"),
    ],
)
def test_only_what_can_be_nothing_but_markup_is_taken_off(written, read):
    assert without_markup(written) == read


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (content("It's [her] bag."), content("<b>It&#39;s</b>&nbsp;[<i>her</i>] bag.")),
        (content("Ich [bin] hier."), Content("Ich ___ hier.", (Gap("bin", hint="sein"),), "de")),
        (content("Ich [bin] hier.", hint="(sein)"), Content("Ich ___ hier.", (Gap("bin", hint="sein"),), "de")),
        (content("Wir [müssen|muss|musst] los."), content("Wir  [mu\u0308ssen|musst|muss] los.")),
    ],
)
def test_markup_and_a_hint_that_only_one_has_hide_no_copy(a, b):
    assert is_exact_copy(a, b)
    assert is_exact_copy(b, a)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (content("I [read] it.", hint="present simple"), content("I [read] it.", hint="past simple")),
        (content("I [read] it.", hint="present"), Content("I ___ it.", (Gap("read", hint="past"),), "de")),
        (content("Er [kommt].", context="Tom ruft an."), content("Er [kommt].", context="Der Bus hält.")),
        (content("The <u>dog</u> bit the man.", **NOUN), content("The dog bit the <u>man</u>.", **NOUN)),
        (content('<img src="a.png"> Das ist [rot].'), content('<img src="b.png"> Das ist [rot].')),
        (content("Stress: [<b>re</b>cord|re<b>cord</b>]"), content("Stress: [re<b>cord</b>|<b>re</b>cord]")),
        (EACH_TYPE["correction"], replace(EACH_TYPE["correction"], type="translation")),
        (EACH_TYPE["matching"], replace(EACH_TYPE["matching"], pairs=(("Hund", "cat"), ("Katze", "dog")))),
    ],
)
def test_what_asks_for_something_else_is_no_copy(a, b):
    assert not is_exact_copy(a, b)
    assert not is_exact_copy(b, a)


@pytest.mark.parametrize("name", EACH_TYPE)
def test_each_type_is_stored_whole(name):
    fields = Revision.fields_of(EACH_TYPE[name])
    stored = content_of(fields["text"], fields["language"], fields["details"])
    assert (stored, stored.type) == (EACH_TYPE[name], name)


def test_wrong_options_with_a_part_for_each_blank_are_one_choice():
    line = "If I [had] time, I [would] come."
    assert content(line, distractors=("have / will", "had / will")).combined_separator == " / "
    assert content(line, distractors=("have", "will")).combined_separator == ""


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["<b>", "</b>", "_", GAP, "&#95;", "<rt>", "</rt>", "<br>", "**", "a"])))
def test_markup_never_adds_or_takes_a_gap(parts):
    text = "".join(parts)
    written = Content(text, (Gap("a"),) * max(text.count(GAP), 1))
    assert len(written.plain.pieces) == len(written.pieces)
