from django.utils import timezone

from corpus import jobs
from review.decisions import priority
from review.decisions.history import undo
from review.models import Learning, Ranking
from similarity.engine.pairs.priority import PairModel, shipped
from similarity.models import Pair
from tests.factories import DATIVE, add_section, analyse
from tests.review.calibration.bank import judge


def learn():
    job = Learning.objects.get(state="queued")
    jobs.execute(job)
    assert job.state == "complete", job.error


def priorities():
    pairs = Pair.objects.published()
    adapted = priority.adapted(pairs[0].corpus, [(pair.priority, pair.signals) for pair in pairs])
    return dict(zip([pair.pk for pair in pairs], adapted, strict=True))


def test_verdicts_share_one_job_that_waits_for_a_pause(corpus, owner, bank):
    for a, b in [(0, 1), (1, 2), (2, 3)]:
        judge(owner, bank[a], bank[b], "distinct")
    job = Learning.objects.get()
    assert priority.model_of(corpus) == shipped()
    assert job not in jobs.unclaimed()
    Learning.objects.update(due=timezone.now())
    assert job in jobs.unclaimed()


def test_verdicts_move_the_priority_of_like_pairs_and_undoing_moves_it_back(corpus, owner, member, bank):
    before, other = priorities(), Pair.objects.filter(a=bank[5]).latest("score").pk
    actions = [judge(owner, bank[a], bank[b], "distinct") for a, b in [(0, 1), (1, 2), (2, 3)]]
    learn()
    assert priorities()[other] < before[other]
    assert Ranking.objects.get().verdicts == 3
    for action in actions:
        undo(action, member)
    learn()
    assert priorities() == before
    assert Learning.objects.count() == 1


def test_a_verdict_from_before_the_first_analysis_is_scored_when_the_page_asks(corpus, owner, client_of):
    exercises = add_section(corpus, "Dativ", DATIVE)
    judge(owner, *exercises[:2], "redundant")
    learn()
    analyse(corpus)
    url = f"{corpus.get_absolute_url()}threshold/"
    assert "1 judged pair is being scored" in client_of(owner).get(url).text
    assert Learning.objects.get(state="queued") in jobs.unclaimed()
    learn()
    assert "being scored" not in client_of(owner).get(url).text
    assert Ranking.objects.get().verdicts == 1


def test_what_was_stored_before_a_signal_was_added_is_not_mistaken_for_todays(corpus, owner, bank):
    judge(owner, bank[0], bank[1], "distinct")
    fewer = PairModel(shipped().names[:-1], shipped().coefficients[:-1], 0)
    Ranking.objects.create(corpus=corpus, model=fewer.to_json())
    Pair.objects.update(signals=bytes(4 * len(fewer.names)))
    assert priority.model_of(corpus) == shipped()
    assert priorities() == dict(Pair.objects.values_list("pk", "priority"))
    learn()
    assert priority.model_of(corpus) != shipped()
