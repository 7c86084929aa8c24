from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree, html

from corpus.content import GAP, Content, Gap
from corpus.exercise_types import TYPES
from review import drawing
from tests.contents import content
from tests.exercises_of_each_type import EACH_TYPE


def marked(drawn, kind):
    return [each.text_content() for each in html.fromstring(drawn).find_class(kind)]


@pytest.mark.parametrize("name", TYPES)
def test_each_type_shows_all_that_a_learner_sees_and_its_key(name):
    one = EACH_TYPE[name]
    seen = html.fromstring(drawing.whole(one)).text_content()
    options = [each for gap in one.gaps for each in (gap.answer, *gap.alternatives, *gap.distractors, gap.hint)]
    for words in [TYPES[name].label, *one.text.split(GAP), one.context, one.hint, *one.tokens, *options]:
        assert words in seen
    for left, right in one.pairs:
        assert left + right in seen
    assert "∅" not in seen + drawing.one_line(one)


@pytest.mark.parametrize(
    ("a", "b", "words"),
    [
        ("Wir fahren mit [dem] Zug.", "Wir fahren mit [dem] Bus.", ["Zug"]),
        ("Ich sehe [sie] dort.", "Ich sehe [Sie] dort.", ["sie"]),
        ("Heute [regnet] es", "Es [regnet] heute", []),
        ("mit dem alt[en] Mann", "mit [dem] alten Mann", []),
        ("<b>It’s</b>  [her] Ba\u00addetu\u0308te.", "It's [her] Badetüte.", []),
        ("わたしは毎朝コーヒー[を]飲みます。", "わたしは毎晩ビール[を]飲みます。", ["朝コーヒー"]),
        ("我每天[都]喝茶。", "我每天[都]喝水。", ["茶"]),
        ("ذَهَبَ الوَلَدُ [إلى] المَدْرَسَةِ", "ذَهَبَ الوَلَدُ [إلى] السُّوقِ", ["المَدْرَسَةِ"]),
    ],
)
def test_the_words_that_differ_are_marked(a, b, words):
    assert marked(drawing.whole(content(a), content(b)), "differs") == words


def test_hints_and_wrong_options_that_differ_are_marked():
    a, b = content("I [read|reed|red] it.", hint="past"), content("I [read|red|rid] it.", hint="present")
    assert marked(drawing.whole(a, b), "differs") == ["reed", "past"]


def test_where_little_is_alike_the_shared_words_are_marked():
    a = content("Gestern [war] es kalt. Wir fahren mit dem Bus. Danach essen alle bei meiner Tante zu Abend.")
    drawn = drawing.whole(a, content("Wir fahren mit [dem] Bus."))
    assert (marked(drawn, "shared"), marked(drawn, "differs")) == (["Wir fahren mit dem Bus."], [])


def test_one_choice_for_several_blanks_is_drawn_as_one():
    drawn = drawing.whole(content("If I [had] time, I [would] come.", distractors=("have / will",)))
    assert (marked(drawn, "gap"), marked(drawn, "distractor")) == (["had", "would", "had / would"], ["have / will"])


def test_a_sentence_runs_in_the_direction_of_most_of_its_letters():
    assert 'dir="rtl"' in drawing.one_line(content("Ali ذهب [إلى] المدرسة"))
    assert 'dir="ltr"' in drawing.one_line(content("كتاب means [book] in English."))


_TAGS = ["<u>", "</u>", "<b onclick=x>", "</b>", "<script>", "<ruby>", "</ruby>", "<rt>", "</rt>", "<img src=x>"]
texts = st.lists(st.sampled_from([*_TAGS, "&lt;i&gt;", '"', "a", " ", "語"]), max_size=8).map("".join)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(texts, texts, texts, st.booleans())
def test_no_text_can_break_the_page(before, answer, after, has_gap):
    gap = Gap(answer, (after,), (before,), after, before)
    one = Content(before + GAP * has_gap + after, (gap,), before, after, before, (after,), context=answer)
    for drawn in (drawing.one_line(one), drawing.whole(one, replace(one, text=after + GAP), explained=True)):
        for element in etree.fromstring(drawn).iter():
            assert element.tag not in ("script", "img", "i")
            assert set(element.attrib) <= {"class", "dir", "lang", "title"}
