import pytest

from similarity import ranking
from similarity.engine.pairs.priority import PairModel, shipped
from similarity.models import Pair, Ranking, Run
from similarity.runs import queue_run, status
from tests.factories import analyse
from tests.similarity.helpers import change, pair, queue, retire, rewrite, rule


@pytest.mark.parametrize(
    ("label", "state"),
    [("duplicate", "confirmed"), ("repeat", "spared"), ("distinct", "spared"), ("unsure", "unsettled")],
)
def test_a_ruling_sets_the_state_on_either_side_of_the_threshold_and_outlives_runs(corpus, dative, label, state):
    pairs = [(one.a, one.b) for one in (queue().get(), Pair.objects.filter(state="low").first())]
    for a, b in pairs:
        rule(a, b, label)
    assert [pair(a, b).state for a, b in pairs] == [state] * 2
    analyse(corpus, full=True)
    assert [pair(a, b).state for a, b in pairs] == [state] * 2


def test_the_next_pair_of_a_family_steps_up_until_none_is_left(dative):
    ranks = []
    while queue().exists():
        entry = queue().get()
        ranks.append(entry.rank)
        rule(entry.a, entry.b, "related")
    assert len(ranks) == 3
    assert ranks == sorted(ranks, reverse=True)


def test_retiring_and_restoring_take_effect_without_a_run(dative):
    entry = queue().get()
    retire(entry.a)
    assert pair(entry.a, entry.b).state == "gone"
    assert entry.a_id not in (queue().get().a_id, queue().get().b_id)
    change(entry.a, state="active")
    assert queue().get() == entry


def test_a_ruling_lapses_when_a_text_changes(corpus, dative):
    rule(*dative[:2], "distinct")
    rewrite(dative[1], "Wir fahren mit [dem] Schiff nach Hamburg.")
    assert pair(*dative[:2]).state == "gone"
    analyse(corpus)
    assert pair(*dative[:2]).state == "open"


def test_a_corpus_own_model_reorders_stored_pairs_and_later_ones(corpus, dative):
    before, usual = dict(Pair.objects.values_list("pk", "priority")), shipped()
    last = Pair.objects.filter(state="open").order_by("rank").first()
    opposite = PairModel(usual.names, tuple(-one for one in usual.coefficients), -usual.intercept)
    Ranking.objects.create(corpus=corpus, model=opposite.to_json())
    ranking.rerank(corpus)
    assert dict(Pair.objects.values_list("pk", "priority")) == pytest.approx({pk: 1 - p for pk, p in before.items()})
    assert queue().get().priority == pytest.approx(1 - last.priority)
    analyse(corpus, full=True)
    assert queue().get().priority == pytest.approx(1 - last.priority)


def test_a_model_for_other_signals_is_not_used(corpus):
    Ranking.objects.create(corpus=corpus, model=PairModel(("length",), (1.0,), 0).to_json())
    assert ranking.model_of(corpus) == shipped()


def test_queued_changes_share_a_run_until_it_starts(corpus):
    first = queue_run(corpus)
    assert queue_run(corpus, full=True) == first
    assert queue_run(corpus).full
    Run.objects.update(state="running")
    assert queue_run(corpus) != first
    assert status(corpus).pending == first
    assert list(Run.offered()) == [first]
