import pytest

from tests.factories import analyse
from tests.similarity.helpers import change, pair, retire, rewrite, rule, stored_pairs, waiting


@pytest.mark.parametrize(
    ("label", "state"),
    [("duplicate", "confirmed"), ("repeat", "spared"), ("distinct", "spared"), ("unsure", "unsettled")],
)
def test_a_verdict_sets_the_state_on_either_side_of_the_threshold_and_outlives_runs(corpus, dative, label, state):
    pairs = [(one.a, one.b) for one in (waiting().first(), stored_pairs().filter(state="low").first())]
    for a, b in pairs:
        rule(a, b, label)
    assert [pair(a, b).state for a, b in pairs] == [state] * 2
    analyse(corpus, full=True)
    assert [pair(a, b).state for a, b in pairs] == [state] * 2


def test_retiring_and_restoring_take_effect_without_a_run(dative):
    entry = waiting().first()
    retire(entry.a)
    assert pair(entry.a, entry.b).state == "gone"
    assert entry.a_id not in (waiting().first().a_id, waiting().first().b_id)
    change(entry.a, state="active")
    assert waiting().first() == entry


def test_a_verdict_lapses_when_a_text_changes(corpus, dative):
    rule(*dative[:2], "distinct")
    rewrite(dative[1], "Wir fahren mit [dem] Schiff nach Hamburg.")
    assert pair(*dative[:2]).state == "gone"
    analyse(corpus)
    assert pair(*dative[:2]).state == "open"
