import numpy as np
import pytest

from corpus.errors import Refused
from similarity import live, results
from similarity.engine.language import exercise_tags
from similarity.engine.scores import sections
from similarity.live import index
from similarity.models import Pair
from tests.contents import content
from tests.factories import DATIVE, add_section, analyse
from tests.similarity.helpers import WEATHER, change, retire, rewrite

DRAFT = "Wir fahren mit [dem] Zug nach Berlin."


def ids(found, draft=0):
    return [match.exercise.pk for match in found.matches[draft]]


def test_nothing_is_scored_before_the_first_analysis(corpus):
    a, b, *_ = add_section(corpus, "Dativ", DATIVE)
    with pytest.raises(Refused, match="not analysed yet"):
        live.compare_exercises(corpus, [(a, b)])


def test_comparisons_equal_the_stored_pairs_and_need_no_tagging(corpus, course, monkeypatch):
    monkeypatch.delattr(exercise_tags, "_tag_texts")
    stored = list(Pair.objects.all())
    for one, found in zip(stored, live.compare_exercises(corpus, [(one.a, one.b) for one in stored]), strict=True):
        assert (found.score, found.kind, found.differences) == (one.score, one.kind, one.differences)
        assert (found.priority, found.signals) == (pytest.approx(one.priority), bytes(one.signals))
        assert sum(found.blocks.values()) == pytest.approx(found.score, abs=1e-12)
    assert live.compare_exercises(corpus, []) == []


def test_a_retired_exercise_scores_as_it_did_and_a_rewritten_one_as_it_reads_now(corpus, course):
    a, b = course[0][:2]
    (before,) = live.compare_exercises(corpus, [(a, b)])
    retire(a)
    analyse(corpus)
    assert live.compare_exercises(corpus, [(a, b)]) == [before]
    rewrite(b, DATIVE[0])
    assert live.compare_exercises(corpus, [(a, b)])[0].kind == "exact"


def test_a_draft_scores_as_it_would_once_imported(corpus, course):
    (matches,) = live.nearest(corpus, [content(DRAFT)], k=4).matches
    (imported,) = add_section(corpus, "Neu", [DRAFT])
    analyse(corpus)
    others = [exercise for section in course for exercise in section]
    scores = [found.score for found in live.compare_exercises(corpus, [(imported, other) for other in others])]
    assert [match.comparison.score for match in matches] == sorted(scores, reverse=True)[:4]


def test_the_search_keeps_to_a_section_and_leaves_out_what_it_is_told_to(corpus, course):
    twin = course[1][4]
    assert ids(live.nearest(corpus, [content(DRAFT)], section=twin.section, k=1)) == [twin.pk]
    assert twin.pk not in ids(live.nearest(corpus, [content(DRAFT)], exclude=[twin.pk]))
    assert ids(live.nearest(corpus, [content("We [go] by train.", "en")])) == []


@pytest.mark.parametrize("share", [0, 1])
@pytest.mark.parametrize("analysed", [False, True])
def test_the_search_follows_changes_before_and_after_their_analysis(corpus, course, monkeypatch, analysed, share):
    monkeypatch.setattr(index, "_REINDEX_SHARE", share)
    assert course[0][0].pk in ids(live.nearest(corpus, [content(DRAFT)]))
    retire(course[0][0])
    rewrite(course[2][0], DRAFT)
    change(course[1][4], section_id=course[2][0].section_id)
    if analysed:
        analyse(corpus)
    found = live.nearest(corpus, [content(DRAFT)], section=course[2][0].section, k=2)
    assert ids(found) == [course[2][0].pk, course[1][4].pk]
    everything = ids(live.nearest(corpus, [content(DRAFT)], k=50))
    assert course[0][0].pk not in everything
    assert len(everything) == len(set(everything))


def test_the_search_says_when_too_much_is_still_unanalysed(corpus, dative, monkeypatch):
    monkeypatch.setattr(index, "UNANALYSED_LIMIT", 4)
    add_section(corpus, "Wetter", WEATHER)
    assert live.nearest(corpus, [content(DRAFT)]).unseen == 5


def test_drafts_are_scored_among_themselves(corpus, dative):
    drafts = live.nearest(corpus, [content(line) for line in (DRAFT, WEATHER[0], DRAFT)]).drafts
    assert drafts.scores[0, 2] == pytest.approx(1, abs=2e-6)
    assert drafts.scores[0, 1] < 0.3
    assert drafts.compare([(0, 2)])[0].kind == "exact"
    assert live.nearest(corpus, []).matches == []


def test_cells_past_the_size_limit_come_from_the_features(corpus, dative, monkeypatch):
    stored = results.load(dative[0].section).cells([4, 0, 2], range(6))
    monkeypatch.setattr(sections, "FULL_MATRIX_LIMIT", 3)
    analyse(corpus, full=True)
    loaded = results.load(dative[0].section)
    assert loaded.scores.scores is None
    assert np.allclose(loaded.cells([4, 0, 2], range(6)), stored, atol=2e-6)


def test_a_loaded_result_stays_readable_after_it_is_replaced(corpus, dative):
    loaded = results.load(dative[0].section)
    retire(dative[5])
    analyse(corpus)
    assert (len(loaded.features), len(results.load(dative[0].section).features)) == (6, 5)


def test_a_pair_is_explained_with_its_comparison(corpus, dative):
    comparison, explanation = live.explain_pair(corpus, *dative[:2])
    assert [comparison] == live.compare_exercises(corpus, [dative[:2]])
    assert any("dem" in reason for reason in explanation.reasons)
