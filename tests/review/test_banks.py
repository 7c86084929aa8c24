from review import banks
from tests.factories import add_section
from tests.review.triage.steps import OTHERS, TRAINS, rewrite


def test_a_rewritten_exercise_is_no_duplicate_of_its_old_twin_in_a_held_bank(corpus, editor, monkeypatch):
    monkeypatch.setattr(banks, "_MOST_CHANGED", 1)
    twin, copy, *_ = add_section(corpus, "Dativ", [TRAINS[0], TRAINS[0], *OTHERS])
    assert banks.held(corpus).duplicates_of(twin) == {twin.pk, copy.pk}
    rewrite(editor, copy, "Gestern [hat] es den ganzen Tag geregnet.")
    assert banks.held(corpus).duplicates_of(twin) == {twin.pk}
