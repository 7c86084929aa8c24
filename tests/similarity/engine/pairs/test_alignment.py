from hypothesis import given, settings
from hypothesis import strategies as st

from similarity.engine.pairs.alignment import align, shared_runs


def shown(text, other):
    """Shared wording in angle brackets."""
    for stretch in reversed(align(text, other).shared):
        text = f"{text[: stretch.start]}<{text[stretch.start : stretch.stop]}>{text[stretch.stop :]}"
    return text


def both(a, b):
    return shown(a, b), shown(b, a)


def test_shared_wording_is_marked_and_a_sign_by_itself_is_not():
    assert both("Wir fahren mit dem Zug.", "Wir reisen mit dem Bus.") == (
        "<Wir> fahren <mit dem> Zug.",
        "<Wir> reisen <mit dem> Bus.",
    )


def test_reordered_sentences_of_a_passage_are_all_shared():
    first, second = "We took the early train to the coast.", "The sea was far too cold for a swim that day."
    assert both(f"{first} {second}", f"{second} {first}") == (f"<{first} {second}>", f"<{second} {first}>")


def test_stray_small_words_of_unrelated_passages_are_not_marked():
    left, right = both(
        "My aunt keeps bees in the garden and sells the honey to a shop in town. It is a lot of work.",
        "When the storm ended, a tree lay in a ditch and the road to the farm was shut. Nobody was hurt.",
    )
    assert "<" not in left + right


def test_a_small_word_between_two_changes_stays_shared_in_a_passage():
    opening = "Last summer we drove all the way to the south of France with our"
    left, _ = both(f"{opening} cat and tent, which was fun.", f"{opening} dog and boat, which was fun.")
    assert "cat <and> tent" in left


texts = st.text("ab ü.'\u0301\n", max_size=30)


@settings(derandomize=True, deadline=None)
@given(texts, texts)
def test_no_character_is_both_shared_and_different(text, other):
    found = align(text, other)
    places = [place for stretch in found.shared + found.different for place in stretch]
    assert len(set(places)) == len(places)
    assert not align(f"a {text}", f"a {text}").different


tokens = st.lists(st.sampled_from(["the", "a", "garden", "."]), max_size=40)


@settings(derandomize=True, deadline=None)
@given(tokens, tokens)
def test_runs_match_and_never_overlap(a, b):
    matches = [(i + step, j + step) for i, j, length in shared_runs(a, b) for step in range(length)]
    assert all(a[i] == b[j] for i, j in matches)
    assert len({i for i, _ in matches}) == len({j for _, j in matches}) == len(matches)
