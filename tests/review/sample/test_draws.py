from collections import Counter

from review.decisions.history import undo
from review.sample.draws import draw
from review.sample.estimates import Estimates
from similarity.engine.calibration import estimators
from similarity.engine.calibration.estimators import bands_of
from similarity.models import Pair
from tests.factories import add_section, analyse
from tests.review.calibration.bank import LINES, judge, label_sample
from tests.similarity.helpers import retire, rewrite


def listed():
    return {(pair.a_id, pair.b_id): pair for pair in Pair.objects.published()}


def drawn(corpus, user, **options):
    return {one[:2] for one in draw(corpus, user, 1000, **options)}


def test_a_corpus_without_scores_has_nothing_to_draw(corpus, owner):
    assert draw(corpus, owner, 5) == []


def test_every_listed_pair_is_drawn_once_with_its_chance_in_its_band(corpus, owner, bank):
    pairs, draws = listed(), draw(corpus, owner, 1000)
    assert sorted(one[:2] for one in draws) == sorted(pairs)
    left = Counter(bands_of([pair.score for pair in pairs.values()]).tolist())
    for one in draws:
        band = int(bands_of(pairs[one[:2]].score))
        assert one.chance == 1 / left[band]
        left[band] -= 1


def test_the_first_draws_lie_on_both_sides_of_the_line(corpus, owner, bank):
    pairs = listed()
    assert {pairs[one[:2]].score >= 0.5 for one in draw(corpus, owner, 15)} == {True, False}


def test_draws_survive_a_reload_and_differ_between_people(corpus, owner, editor, bank):
    assert draw(corpus, owner, 5) == draw(corpus, owner, 5) != draw(corpus, editor, 5)


def test_judged_unsettled_excluded_and_retired_pairs_and_exact_copies_are_not_drawn(corpus, owner, bank):
    [copy] = add_section(corpus, "Kopien", LINES[:1])
    analyse(corpus)
    before = drawn(corpus, owner)
    assert listed().keys() - before == {(bank[0].pk, copy.pk)}
    by_id = {one.pk: one for one in bank}
    first, second, third = sorted(before)[:3]
    judge(owner, *map(by_id.get, first), "distinct")
    judge(owner, *map(by_id.get, second), "unsure")
    retire(bank[-1])
    expected = {pair for pair in before - {first, second, third} if bank[-1].pk not in pair}
    assert drawn(corpus, owner, exclude=[third[::-1]]) == expected


def test_draws_follow_a_new_analysis(corpus, owner, bank):
    drawn(corpus, owner)
    add_section(corpus, "Wetter", ["Heute [regnet] es.", "Morgen [regnet] es auch."])
    analyse(corpus)
    rewrite(bank[0], "Ohne [meinen] Kaffee gehe ich nicht los.")
    analyse(corpus)
    assert drawn(corpus, owner) == listed().keys()


def test_each_label_of_the_sample_is_one_fewer_to_go(corpus, owner, editor, bank):
    before = Estimates.of(corpus).lacking
    label_sample(corpus, owner, 4)
    label_sample(corpus, editor, 3)
    assert Estimates.of(corpus).lacking == before - 7


def test_a_band_whose_draws_are_in_hand_gets_no_more_while_others_lack_theirs(corpus, owner, bank, monkeypatch):
    monkeypatch.setattr(estimators, "LEAST_DRAWS", 1)
    pairs, needed, hand = listed(), Estimates.of(corpus).lacking, []
    for _ in range(needed):
        hand += [one[:2] for one in draw(corpus, owner, 1, exclude=hand, held=hand)]
    assert len(set(bands_of([pairs[key].score for key in hand]).tolist())) == needed > 4


def test_stale_withdrawn_and_disputed_verdicts_are_left_out(corpus, owner, editor, member, bank):
    judge(owner, bank[0], bank[1], "repeat")
    judge(owner, bank[2], bank[3], "redundant")
    rewrite(bank[2], "Ohne [meinen] Kaffee gehe ich nicht los.")
    undo(judge(owner, bank[5], bank[6], "redundant"), member)
    judge(owner, bank[7], bank[8], "redundant")
    judge(editor, bank[7], bank[8], "related")
    judged = Estimates.of(corpus).judged
    [pair], [chance] = judged.pairs, judged.labels.chances
    assert (pair.a_id, pair.b_id, pair.redundant, chance) == (bank[0].pk, bank[1].pk, True, 0)
