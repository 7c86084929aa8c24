"""Reviewers at work in the same moment, each request on a connection of its own."""

from corpus.models import Corpus
from review.models import Verdict
from tests.review.labelling.banks import keys


def test_reviewers_who_ask_at_once_are_dealt_different_pairs(at_once, families, reviewer, second, desk_of):
    Corpus.objects.update(overlap=0)
    desks = [desk_of(reviewer), desk_of(second)]
    first, other = (set(keys(turns)) for turns in at_once(*[lambda desk=desk: desk.deal(count=15) for desk in desks]))
    assert (len(first), len(other), first & other) == (15, 15, set())


def test_a_verdict_sent_four_times_at_once_counts_once_and_can_be_undone(at_once, families, reviewer, desk_of):
    desks = [desk_of(reviewer) for _ in range(4)]
    (turn,) = desks[0].deal(count=1)
    assert all(status < 300 for status in at_once(*[lambda desk=desk: desk.answer(turn).status_code for desk in desks]))
    assert Verdict.objects.count() == 1
    desks[0].undo(turn)
    assert Verdict.objects.get().withdrawn
