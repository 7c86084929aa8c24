from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.content import GAP, Content, Gap
from similarity.engine.pairs.alignment import Span, marked, shared_runs
from tests.contents import content


def shown(spans):
    """Shared wording in angle brackets, gaps in square ones."""
    texts = [(span.text if span.gap is None else f"[{span.text}]", span.shared) for span in spans]
    return "".join(f"<{text}>" if shared else text for text, shared in texts).replace("><", "")


def both(a, b):
    return tuple(map(shown, marked(content(a), content(b))))


def test_shared_wording_is_marked_and_the_rest_is_not():
    assert both("Wir fahren mit [dem] Zug.", "Wir reisen mit [dem] Bus.") == (
        "<Wir> fahren <mit [dem]> Zug<.>",
        "<Wir> reisen <mit [dem]> Bus<.>",
    )


def test_a_sign_by_itself_is_not_shared_wording():
    spans, _ = marked(content("Ja, wir fahren mit [dem] Zug."), content("Nein, ich reise mit [dem] Bus."))
    assert [span.text.strip() for span in spans if span.is_shared_wording] == ["mit", "dem"]


def test_a_moved_gap_leaves_the_whole_sentence_shared():
    assert both("mit dem alt[en] Mann", "mit [dem] alten Mann") == ("<mit dem alt[en] Mann>", "<mit [dem] alten Mann>")


def test_an_ending_is_shared_though_its_word_is_not():
    assert both("mit dem alt[en] Mann", "mit dem jung[en] Mann")[0] == "<mit dem> alt<[en]> <Mann>"


def test_a_capital_counts_only_inside_a_sentence():
    assert both("Ich sehe [sie] dort.", "Ich sehe [Sie] dort.")[0] == "<Ich sehe> [sie] <dort.>"
    assert both("Heute [regnet] es", "Es [regnet] heute")[0] == "<Heute [regnet] es>"


def test_invisible_differences_are_shared_and_kept_as_written():
    written = "It’s  [her] Ba\u00adde\u00adtu\u0308te."
    assert both(written, "It's [her] Badetüte.")[0] == f"<{written}>"


def test_an_empty_answer_has_its_span():
    left, _ = marked(content("Ich trinke [] Wasser."), content("Ich trinke [ein] Bier."))
    assert Span("", False, 0) in left


def test_reordered_sentences_of_a_passage_are_all_shared():
    first, second = "We [took] the early train to the coast.", "The sea [was] far too cold for a swim that day."
    assert both(f"{first} {second}", f"{second} {first}") == (f"<{first} {second}>", f"<{second} {first}>")


def test_stray_small_words_of_unrelated_passages_are_not_marked():
    left, right = both(
        "My aunt [keeps] bees in the garden and sells the honey to a shop in town. It is a lot of work.",
        "When the storm [ended], a tree lay in a ditch and the road to the farm was shut. Nobody was hurt.",
    )
    assert "<" not in left + right


def test_a_small_word_between_two_changes_stays_shared_in_a_passage():
    opening = "Last summer we [drove] all the way to the south of France with our"
    left, _ = both(f"{opening} cat and tent, which was fun.", f"{opening} dog and boat, which was fun.")
    assert "cat <and> tent" in left


texts = st.text("ab ü.'\u0301\n", max_size=30)


@settings(derandomize=True, deadline=None)
@given(texts, texts, texts, texts)
def test_spans_join_to_the_text_as_written(before, answer, after, other):
    spans, _ = marked(Content(before + GAP + after, (Gap(answer),)), Content(other + GAP, (Gap("a"),)))
    assert "".join(span.text for span in spans) == before + answer + after
    assert [span.text for span in spans if span.gap == 0] == [answer]


tokens = st.lists(st.sampled_from(["the", "a", "garden", "."]), max_size=40)


@settings(derandomize=True, deadline=None)
@given(tokens, tokens)
def test_runs_match_and_never_overlap(a, b):
    matches = [(i + step, j + step) for i, j, length in shared_runs(a, b) for step in range(length)]
    assert all(a[i] == b[j] for i, j in matches)
    assert len({i for i, _ in matches}) == len({j for _, j in matches}) == len(matches)
