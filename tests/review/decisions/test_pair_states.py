import pytest

from review.decisions import keeps
from review.decisions.history import acting
from review.decisions.holds import Decided
from tests.factories import add_section, analyse
from tests.review.triage.steps import CONFLICT, OTHERS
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


@pytest.mark.parametrize(
    ("finding", "size", "is_kept"), [("", 2, True), ("", 3, False), ("conflict", 3, True), ("variant", 3, False)]
)
def test_the_pair_and_the_finding_agree_on_whether_a_conflict_was_kept(corpus, editor, finding, size, is_kept):
    a, b, *others = add_section(corpus, "Dativ", [*CONFLICT, *OTHERS])
    analyse(corpus)
    with acting(corpus, editor, "keep") as edit:
        keeps.remember(edit, [a, b, *others][:size], finding)
    assert (pair(a, b).state == "kept") is Decided(corpus, [a.pk, b.pk]).were_kept(a.pk, b.pk, "conflict") is is_kept
