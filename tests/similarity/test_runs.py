from similarity.models import Run
from similarity.runs import queue_run, status


def test_queued_changes_share_a_run_until_it_starts(corpus):
    first = queue_run(corpus)
    assert queue_run(corpus, full=True) == first
    assert queue_run(corpus).full
    Run.objects.update(state="running")
    assert queue_run(corpus) != first
    assert status(corpus).pending == first
    assert list(Run.offered()) == [first]
