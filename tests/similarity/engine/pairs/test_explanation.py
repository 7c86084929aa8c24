from itertools import combinations

from similarity.engine.pairs.comparison import compare
from similarity.engine.pairs.explanation import explain
from tests.contents import content
from tests.similarity.engine.builders import analyse
from tests.similarity.engine.pairs.test_comparison import MIXED


def explained(a, b, language="de"):
    run = analyse([a, b], language)
    return explain(run.contents, run.tags, 0, 1)


def contrasts(a, b, language="de"):
    return [(contrast.name, contrast.a, contrast.b) for contrast in explained(a, b, language).contrasts]


def test_a_shared_answer_is_told_with_its_form_frame_and_words():
    explanation = explained("Wir fahren mit [dem] Zug.", "Wir reisen mit [dem] Bus.")
    assert explanation.reasons == [
        "Both answers are “dem” (dative singular).",
        "Same pattern: mit ___ + noun.",
        "Shared words: “mit dem”, “Wir”.",
    ]
    assert explanation.contrasts == []


def test_other_answers_are_told_with_their_shared_ending_and_form():
    assert explained("She [played] outside.", "He [walked] home.", "en").reasons[:3] == [
        "The answers differ: “played” and “walked”.",
        "Both answers end in “-ed”.",
        "What their forms share: past.",
    ]


def test_one_answer_in_two_uses_is_pointed_out():
    reasons = explained("[Der] Hund schläft.", "Ich fahre mit [der] Bahn.").reasons
    assert reasons[0] == "Both answers are “Der”, but its use seems to differ: nominative and dative."


def test_each_contrast_shows_the_differing_words():
    assert contrasts("She [is] at home.", "She [was] not at home.", "en") == [
        ("answer", "is", "was"),
        ("negation", "", "not"),
        ("tense", "is", "was"),
    ]
    assert contrasts("12 + 30 = [42]", "12 - 30 = [-18]")[1] == ("number", "+, 42", "-, -18")
    assert contrasts("Ich trinke [] Wasser.", "Ich trinke [das] Wasser.") == [("answer", "(nothing)", "das")]


def test_one_verb_form_for_two_persons_shows_the_subjects():
    assert contrasts("Wir [wohnen] in Bonn.", "Meine Eltern [wohnen] auf dem Land.") == [("person", "Wir", "Eltern")]


def test_what_differs_besides_the_text_is_told():
    chosen = content("Ich [bin] hier.", distractors=["ist"], instruction="Wähle.")
    assert explained("Ich [bin] hier.", chosen).reasons[-2:] == [
        "One is typed and the other is chosen from options.",
        "The instructions differ.",
    ]


def test_a_moved_gap_is_told():
    assert (
        "The words are the same, but the gaps are in other places."
        in explained("[Ich] bin da.", "Ich [bin] da.").reasons
    )


def test_copies_and_other_languages_need_one_sentence():
    assert explained("Ich [bin] hier.", "Ich  [bin] hier.").reasons[0].startswith("They are exact copies")
    assert "different languages" in explained("Ich [bin] hier.", content("I [am] here.", "en")).reasons[0]


def test_a_long_passage_gets_a_few_short_reasons():
    verbs = [
        "painted",
        "cleaned",
        "opened",
        "repaired",
        "measured",
        "locked",
        "sold",
        "moved",
        "checked",
        "hid",
        "lost",
    ]
    sentences = [
        f"On the next morning my neighbour and her two sons [{verb}] the old shed behind the orchard." for verb in verbs
    ]
    explanation = explained(" ".join(sentences), " ".join([*sentences[:2:-1], "Then it [burned] down."]), "en")
    assert explanation.reasons[0].startswith("With 11 and 9 gaps, they share 8 answers: “repaired”, ")
    assert explanation.reasons[0].endswith(" and 4 more.")
    assert "% of their wording" in explanation.reasons[2]
    assert len(explanation.reasons) == 3
    assert max(map(len, explanation.reasons)) < 130
    assert (explanation.contrasts[0].a, explanation.contrasts[0].b) == ("painted, cleaned, opened", "burned")


def test_the_contrasts_are_the_differences_that_protect_the_pair():
    run = analyse(MIXED)
    a, b = zip(*combinations(range(len(MIXED)), 2), strict=True)
    differences = compare(run.contents, run.tags, run.features, a, b).differences
    for left, right, expected in zip(a, b, differences, strict=True):
        explanation = explain(run.contents, run.tags, left, right)
        assert sum(contrast.difference for contrast in explanation.contrasts) == expected
        assert explanation.reasons


def test_conflicting_keys_are_named():
    explanation = explained(*(content(f"Mit [{key}] Zug.", distractors=["dem", "den"]) for key in ("dem", "den")))
    assert explanation.reasons == ["The text and the options are the same, but one accepts “dem” and the other “den”."]
    assert [(contrast.a, contrast.b) for contrast in explanation.contrasts] == [("dem", "den")]


def test_no_form_is_named_for_a_bare_prompt():
    assert explained("[der] Tisch", "[der] Stuhl").reasons[0] == "Both answers are “der”."


def test_only_exact_copies_are_called_so():
    line = "They [read] the book."
    present, past = (content(line, "en", hint=hint) for hint in ("present", "past"))
    reasons = explained(present, past).reasons
    assert "The hints differ." in reasons and "exact" not in " ".join(reasons)
    assert "exact copies" in explained(line, line.replace("book", "<b>book</b>"), "en").reasons[0]
