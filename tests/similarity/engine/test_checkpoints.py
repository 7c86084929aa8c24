from similarity.engine import checkpoints
from similarity.engine.checkpoints import as_long_as, checkpoint
from similarity.engine.threads import in_threads


def test_work_in_threads_is_left_once_it_is_no_longer_wanted(monkeypatch):
    monkeypatch.setattr(checkpoints, "ASK_SECONDS", 0)
    seen = []
    with as_long_as(lambda: len(seen) < 3):
        seen.extend(in_threads(abs, range(100)))
    assert seen == [0, 1, 2]
    checkpoint(surely=True)


def test_a_loop_does_not_ask_every_time(monkeypatch):
    monkeypatch.setattr(checkpoints, "ASK_SECONDS", 3600)
    asked = []
    with as_long_as(lambda: not asked.append(1)):
        for surely in (False, False, False, True):
            checkpoint(surely)
    assert len(asked) == 2
