from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.content import Content, Gap
from similarity.engine.pairs.comparison import compare
from similarity.engine.pairs.kinds import DEFAULT_PROTECTED, Difference, Kind
from similarity.engine.pairs.priority import shipped
from similarity.engine.pairs.signals import SIGNALS
from tests.contents import content
from tests.similarity.engine.builders import analyse

MIXED = [
    "Wir fahren mit [dem] Zug.",
    "Wir fahren mit [dem] Zug.",
    "Wir fahren nicht mit [dem] Bus.",
    "Wir [fahren] mit dem Zug.",
    "Wir fahren mit [dem] Zug. Dort [essen] wir dann zu Mittag.",
    "Ich trinke [] Wasser.",
    "[]",
    "[Ja]",
    "12 + 30 = [42]",
    "du [fährst] (fahren)",
    "er [fährt] (fahren)",
    "Sie [fahren] morgen ans Meer.",
    content("We go [by] train.", "en"),
    content("我[是]学生。", "zh"),
]


def compared(exercises, a, b, language="de", **options):
    run = analyse(exercises, language)
    return compare(run.contents, run.tags, run.features, a, b, **options)


def judged(a, b, language="de", **options):
    found = compared([a, b], [0], [1], language, **options)
    return found.kind[0], Difference(int(found.differences[0]))


@pytest.mark.parametrize(
    ("language", "a", "b"),
    [
        ("en", "She is good [at] chess.", "She is [at] work."),
        (
            "de",
            "Gestern war ich mit [dem] Hund im Park. Danach habe ich [die] Zeitung gelesen und [den] Rasen gemäht.",
            "Die Ärztin gibt [dem] Kind eine Spritze, während [die] Mutter draußen [den] Wagen parkt.",
        ),
    ],
)
def test_the_same_answers_among_other_words_are_not_the_same_frame(language, a, b):
    assert judged(a, b, language) == (Kind.TOPIC, Difference(0))


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Wir [müssen] los.", "Wir [mu\u0308ssen] los."),
        ("Wie geht's [dir] heute?", "Wie  geht’s\u00a0[dir] heu\u00adte\u200b?"),
        ("Ich trinke [] Wasser.", "Ich trinke [–] Wasser."),
        (
            content("Ich [bin] hier.", distractors=["ist", "bist"]),
            content("Ich [bin] hier.", distractors=["bist", "ist"]),
        ),
        (Content("Er ist ___.", (Gap("da", ("hier",)),), "de"), Content("Er ist ___.", (Gap("hier", ("da",)),), "de")),
    ],
)
def test_what_a_learner_cannot_tell_apart_is_an_exact_copy(a, b):
    assert judged(a, b) == (Kind.EXACT, 0)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Er [hatte] Zeit.", "Er [hätte] Zeit."),
        ("Ich sehe [sie].", "Ich sehe [Sie]."),
        ("Die [Maße] stimmen.", "Die [Masse] stimmen."),
        ("Sie kommt [nicht].", "Sie kommt [noch]."),
        ("Da [sind] zwei Betten.", "Da [ist] ein Bett."),
        ("12 + 30 = [42]", "12 - 30 = [-18]"),
        ("du [fährst] (fahren)", "er [fährt] (fahren)"),
        ("Ich gebe [dem] Kind [den] Ball.", "Ich gebe [den] Kind [dem] Ball."),
    ],
)
def test_one_decisive_token_makes_a_protected_contrast(a, b):
    kind, differences = judged(a, b)
    assert kind == Kind.CONTRAST
    assert Difference.ANSWER in differences


def test_copies_that_list_their_accepted_answers_in_another_order_score_1():
    orders = (("dem", "einem"), ("einem", "dem"))
    copies = analyse([Content("Wir fahren mit ___ Zug.", (Gap(one, (other,)),), "de") for one, other in orders])
    found = compare(copies.contents, copies.tags, copies.features, [0], [1])
    assert (found.kind, found.score[0]) == ([Kind.EXACT], pytest.approx(1))


def test_one_stem_with_other_answers_is_no_duplicate():
    mice, geese = (
        content("Pick the plural.", "en", [wrong], right) for right, wrong in (("mice", "mouses"), ("geese", "gooses"))
    )
    kind, differences = judged(mice, geese)
    assert kind == Kind.CONTRAST
    assert Difference.ANSWER in differences


def test_one_stem_with_two_pictures_is_neither_copy_nor_conflict():
    cat = content("This is a [cat].", "en", ["dog"], media=("1.png",))
    assert judged(cat, replace(cat, media=("2.png",)))[0] == Kind.FRAME
    assert judged(cat, content("This is a [dog].", "en", ["cat"], media=("2.png",)))[0] == Kind.CONTRAST


def test_one_text_and_set_of_options_with_two_keys_is_a_conflict():
    kind, differences = judged(*(content(f"Mit [{key}] Zug.", distractors=["dem", "den"]) for key in ("dem", "den")))
    assert kind == Kind.CONFLICT
    assert Difference.ANSWER in differences


def test_an_option_that_only_one_side_accepts_is_a_protected_conflict():
    strict = Content("Er ist ___.", (Gap("da", distractors=("hier", "wo")),), "de")
    lenient = Content("Er ist ___.", (Gap("da", ("hier",), ("wo",)),), "de")
    assert judged(strict, lenient) == (Kind.CONFLICT, Difference.ANSWER)


def test_another_hint_or_instruction_explains_another_key():
    now = content("Er [ist] müde.", distractors=["war"], instruction="Präsens")
    then = content("Er [war] müde.", distractors=["ist"], instruction="Präteritum")
    assert judged(now, then)[0] == Kind.CONTRAST
    now, then = (
        content("Er [ist] (jetzt) da.", distractors=["war"]),
        content("Er [war] (damals) da.", distractors=["ist"]),
    )
    assert judged(now, then)[0] == Kind.CONTRAST


@pytest.mark.parametrize("distractors", [(), ("der",)])
def test_choice_and_typed_or_two_choices_are_one_sentence_with_other_options(distractors):
    a, b = (content("Wir fahren mit [dem] Zug.", distractors=some) for some in (("den",), distractors))
    assert judged(a, b) == (Kind.OPTIONS, 0)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("[Ich] bin hier.", "Ich [bin] hier."),
        ("Er spricht mit dem alt[en] Mann.", "Er spricht mit dem [alten] Mann."),
        ("Ich trinke [] Wasser.", "Ich [trinke] Wasser."),
    ],
)
def test_a_moved_gap_is_the_same_sentence_with_another_gap(a, b):
    assert judged(a, b) == (Kind.GAP, Difference.ANSWER)


@pytest.mark.parametrize("other", ["[Am] Montag habe ich frei.", "Ich habe [am] Montag frei."])
def test_a_capital_that_opens_a_sentence_is_no_contrast(other):
    assert judged("[am] Montag habe ich frei.", other) == (Kind.FRAME, 0)


def test_a_passage_contains_its_own_sentence():
    sentence = "Wir fahren mit [dem] Zug."
    assert judged(sentence, f"{sentence} Das Auto [steht] leider nicht bereit.")[0] == Kind.CONTAINED


def test_reordering_a_passage_changes_no_answer():
    first, second = "[Der] Zug hat Verspätung.", "Wir warten auf [dem] Bahnsteig."
    assert judged(f"{first} {second}", f"{second} {first}") == (Kind.FRAME, 0)


def test_a_sentence_that_changes_only_beside_its_gap_keeps_its_frame():
    assert judged("Ich gehe heute früh [zur] Arbeit.", "Ich gehe heute Nachmittag [zur] Post.") == (Kind.FRAME, 0)


def test_other_content_words_in_one_frame_are_not_protected():
    assert judged("Mia needs [a] bike.", "Mia needs [a] holiday.", "en") == (Kind.FRAME, 0)


def test_a_shared_subject_is_topic_only_and_its_other_answer_is_protected():
    assert judged("Der Zug [hält] in Ulm.", "Wir warten seit Stunden [auf] den Zug.") == (Kind.TOPIC, Difference.ANSWER)


@pytest.mark.parametrize(
    ("language", "a", "b", "difference"),
    [
        ("de", "Das Buch gehört [mir].", "Das Buch gehört [mir] nicht.", Difference.NEGATION),
        ("en", "She is [at] home.", "She isn't [at] home.", Difference.NEGATION),
        ("en", "We sold the [red] car.", "We sold the [red] cars.", Difference.NUMBER),
        ("de", "Er wartet [auf] den Bus.", "Sie warten [auf] den Bus.", Difference.NUMBER),
        ("en", "She [has] two brothers.", "She [has] three brothers.", Difference.NUMBER),
        ("en", "2 + 2 = [4]", "2 * 2 = [4]", Difference.NUMBER),
        ("en", "1990 - 1980 = [10]", "2010 - 2000 = [10]", Difference.NUMBER),
        ("hi", "मेरे पास 2 किताबें [हैं]", "मेरे पास 3 किताबें [हैं]", Difference.NUMBER),
        ("de", "Ich warte [auf] den Bus.", "Du wartest [auf] den Bus.", Difference.PERSON),
        ("de", "Wo [wohnen] sie jetzt?", "Wo [wohnen] Sie jetzt?", Difference.PERSON),
        ("en", "She is [at] home.", "She was [at] home.", Difference.TENSE),
        ("en", "We go [by] train.", "We will go [by] train.", Difference.TENSE),
        ("de", "Er sieht [den] Film.", "Er hat [den] Film gesehen.", Difference.TENSE),
        ("de", "Wir reisen mit [dem] Bus nach Ulm.", "Wir werden mit [dem] Bus nach Ulm reisen.", Difference.TENSE),
        ("de", "Wir fahren mit [dem] Auto nach Ulm.", "Wir fuhren mit [dem] Bus nach Ulm.", Difference.TENSE),
        ("de", "Ich arbeite lange [im] Garten.", "Ich arbeitete lange [im] Garten.", Difference.TENSE),
        ("en", "He looks [for] his keys.", "He is looking [for] his keys.", Difference.TENSE),
        ("en", "We put the cups [on] the tray.", "We had put the cups [on] the tray.", Difference.TENSE),
        ("en", "We have lived here [since] May.", "We have been living here [since] May.", Difference.TENSE),
        ("en", "We swim [in] the lake.", "We used to swim [in] the lake.", Difference.TENSE),
        ("en", "You can sit [by] the window.", "You could sit [by] the window.", Difference.TENSE),
        ("tr", "Her sabah [çay] içiyorum.", "Her sabah [çay] içmiyorum.", Difference.TENSE),
        ("uk", "Я живу [у] Львові.", "Я не живу [у] Львові.", Difference.NEGATION),
    ],
)
def test_a_contrast_outside_the_gap_is_named(language, a, b, difference):
    assert judged(a, b, language) == judged(b, a, language) == (Kind.CONTRAST, difference)


@pytest.mark.parametrize(
    "other",
    [
        "Ich fahre mit [dem] Auto nach Italien.",
        "Wir fahren mit [dem] Zug nach Berlin.",
        "Ich fahre mit [dem] Zug nach Berlin.",
    ],
)
def test_another_person_is_part_of_a_rewording_where_a_noun_is_swapped_too(other):
    kind, differences = judged("Wir fahren mit [dem] Auto nach Hamburg.", other)
    assert (kind, differences & DEFAULT_PROTECTED) == (Kind.FRAME, 0)


@pytest.mark.parametrize(
    ("language", "a", "b", "difference"),
    [
        ("de", "Wir fahren mit [dem] Auto nach Ulm.", "Ich fahre mit [dem] Auto nach Ulm.", Difference.NUMBER),
        ("de", "Ich warte [auf] dich.", "Du wartest [auf] mich.", Difference.PERSON),
        ("en", "The man is [at] home.", "The men are [at] home.", Difference.NUMBER),
        ("de", "Wir fahren mit [dem] Auto nach Ulm.", "Wir fahren nie mit [dem] Bus nach Ulm.", Difference.NEGATION),
        ("de", "Wir [wohnen] in Bonn.", "Meine Eltern [wohnen] seit Jahren auf dem Land.", Difference.PERSON),
        ("de", "Er [spielt] gern Tennis.", "[Spielt] ihr heute im Garten?", Difference.PERSON),
    ],
)
def test_a_difference_that_may_be_the_point_is_protected_however_many_words_change(language, a, b, difference):
    assert difference in judged(a, b, language)[1]
    assert judged(a, b, language) == judged(b, a, language)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Er [wohnt] in Bonn.", "Meine Tante [wohnt] auf dem Land."),
        ("Ich [habe] einen Hund.", "Ich esse, weil ich Hunger [habe]."),
        ("Wir [lernen] Deutsch.", "Am Abend [lernen] wir Vokabeln."),
    ],
)
def test_one_verb_form_in_one_person_is_not_protected(a, b):
    assert not judged(a, b)[1] & DEFAULT_PROTECTED


@pytest.mark.parametrize(
    ("a", "b", "difference"),
    [
        ("Yesterday Anna went [to] the market.", "Yesterday Peter went [to] the market.", Difference.NAME),
        ("The shop opens [on] Monday.", "The shop opens [on] Friday.", Difference.DATE),
        ("She was born [in] 1984.", "She was born [in] 1991.", Difference.DATE),
        ("We leave [on] 3 June.", "We leave [on] 12 June.", Difference.DATE),
    ],
)
def test_names_and_dates_make_a_contrast_only_where_they_are_protected(a, b, difference):
    assert judged(a, b, "en") == (Kind.FRAME, difference)
    assert judged(a, b, "en", protected=DEFAULT_PROTECTED | difference) == (Kind.CONTRAST, difference)


def test_different_languages_are_not_compared():
    found = compared([content("Tom [in] Berlin", "de"), content("Tom [in] Berlin", "en")], [0], [1])
    assert (found.kind, found.score[0], found.differences[0], found.signals.max()) == ([Kind.TOPIC], 0, 0, 0)


def test_no_pairs_give_empty_results():
    found = compared(MIXED, [], [])
    assert (len(found), found.blocks.shape, found.signals.shape) == (0, (0, 4), (0, len(SIGNALS)))


def test_rows_that_do_not_pair_up_are_refused():
    with pytest.raises(ValueError, match="two rows"):
        compared(MIXED, [0, 1], [2])


def test_a_pair_gets_the_same_result_in_any_company_and_either_order():
    run = analyse(MIXED)
    a, b = np.array(list(product(range(len(MIXED)), repeat=2))).T
    together = compare(run.contents, run.tags, run.features, a, b)
    assert np.allclose(together.score, run.scores[a, b], atol=1e-5)
    assert np.allclose(together.blocks.sum(axis=1), together.score, atol=1e-5)
    for pair in range(len(a)):
        alone = compare(run.contents, run.tags, run.features, [b[pair]], [a[pair]], run.keys)
        assert (alone.kind[0], alone.differences[0]) == (together.kind[pair], together.differences[pair])
        assert np.allclose(alone.signals[0], together.signals[pair], atol=1e-6)


def test_the_weights_of_the_blocks_leave_the_signals_alone():
    runs = analyse(MIXED), analyse(MIXED, weights=(1, 2, 3, 4))
    first, second = (compare(run.contents, run.tags, run.features, [0, 9], [2, 10]).signals for run in runs)
    assert np.allclose(first, second, atol=1e-5)


def test_priority_puts_a_copy_before_a_rewording_and_that_before_a_contrast():
    lines = ["Wir fahren mit [dem] Zug.", "Lea reist mit [dem] Bus.", "Wir fahren mit [der] Bahn."]
    copy, reworded, contrast = shipped().priority(compared(lines, [0, 0, 0], [0, 1, 2]).signals)
    assert copy > reworded > 0.5 > contrast


def test_the_same_step_from_a_hint_outranks_an_irregular_verb():
    lines = ["She [played] (play) outside.", "She [walked] (walk) outside.", "She [slept] (sleep) outside."]
    regular, irregular = shipped().priority(compared(lines, [0, 0], [1, 2], "en").signals)
    assert regular > 0.5 > irregular


def test_the_same_helper_words_outrank_another_tense():
    lines = [f"With a map we [{verb}] the hut." for verb in ("would have found", "would have reached", "will find")]
    alike, other = shipped().priority(compared(lines, [0, 0], [1, 2], "en").signals)
    assert alike > 0.5 > other


def test_the_verb_that_governs_a_gap_is_found_on_either_side_but_only_in_its_clause():
    lines = ["Wir warten [auf] den Bus.", "Er hat [auf] Lea gewartet.", "Wir warten, er sitzt [auf] dem Koffer."]
    assert compared(lines, [0, 0], [1, 2]).signals[:, SIGNALS.index("governor")].tolist() == [1, 0]


def test_a_gap_that_only_widens_ranks_high_and_one_that_moves_ranks_low():
    lines = ["Er hat lange [geschlafen].", "Er hat [lange geschlafen].", "Er [hat] lange geschlafen."]
    widened, moved = shipped().priority(compared(lines, [0, 0], [1, 2]).signals)
    assert widened > 0.5 > moved


pieces = st.sampled_from(["[der]", "[]", "[Der]", "[,]", "Hund", "nicht", "3", "(laufen)", ".", "Sie", "alt[en]", "+"])
lines = st.lists(pieces, max_size=5).map(lambda some: " ".join([*some, "[]"] if "[" not in "".join(some) else some))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(lines, lines, st.sampled_from(["de", "xx"]))
def test_any_pair_has_signals_in_range_and_is_exact_only_for_equal_digests(a, b, language):
    found = compared([a, b], [0], [1], language)
    assert ((found.signals >= 0) & (found.signals <= 1)).all()
    assert (found.kind[0] == Kind.EXACT) == (content(a).digest == content(b).digest)
