import pytest
from django.urls import reverse

from corpus.models import Role
from review.decisions.history import undo
from review.decisions.verdicts import Judgement, judge
from review.labelling.verdict_list import narrowed
from review.models import Consensus, Verdict
from similarity.models import Pair
from tests.factories import DATIVE, add_section, analyse
from tests.similarity.helpers import stored_pairs


def state(a, b):
    return stored_pairs().get(a=a, b=b).state


def post(client, a, b, **fields):
    given = {"seen": [a.current.digest, b.current.digest]} | fields
    return client.post(reverse("judge", args=[a.corpus_id, a.pk, b.pk]), given, headers={"X-Requested-With": "fetch"})


def test_a_verdict_keeps_the_revisions_rule_and_score_of_its_time(corpus, dative, reviewer, client_of):
    a, b = dative[:2]
    assert "Saved" in post(client_of(reviewer), a, b, label="redundant", reason="Only the vehicle").json()["html"]
    verdict = Verdict.objects.get()
    assert (verdict.revision_a, verdict.revision_b, verdict.rule) == (a.revision, b.revision, corpus.rule)
    assert (verdict.reason, verdict.reviewer) == ("Only the vehicle", reviewer)
    assert verdict.score == pytest.approx(Pair.objects.get(a=a, b=b).score, abs=1e-3)


@pytest.mark.parametrize(
    ("label", "expected"),
    [("duplicate", "confirmed"), ("repeat", "spared"), ("distinct", "spared"), ("unsure", "unsettled")],
)
def test_a_verdict_moves_its_pair_at_once_and_outlives_a_run(corpus, dative, reviewer, label, expected):
    a, b = dative[:2]
    judge(corpus, reviewer, Judgement(b, a, label))
    assert state(a, b) == expected
    analyse(corpus, full=True)
    assert state(a, b) == expected


def test_undoing_a_verdict_reopens_the_pair_and_keeps_the_row(corpus, dative, reviewer):
    a, b = dative[:2]
    undo(judge(corpus, reviewer, Judgement(a, b, "distinct")), reviewer.memberships.get())
    assert (state(a, b), Verdict.objects.get().withdrawn, Consensus.objects.count()) == ("open", True, 0)


def test_reviewers_who_disagree_leave_the_pair_to_be_settled(corpus, dative, reviewer, editor):
    a, b = dative[:2]
    judge(corpus, reviewer, Judgement(a, b, "redundant"))
    judge(corpus, editor, Judgement(a, b, "related"))
    assert state(a, b) == "unsettled"
    judge(corpus, editor, Judgement(a, b, "related", origin=Verdict.Origin.SETTLING))
    assert state(a, b) == "spared"


def test_the_same_verdict_twice_counts_once(corpus, dative, reviewer):
    for _ in range(2):
        judge(corpus, reviewer, Judgement(*dative[:2], "related"))
    assert Verdict.objects.count() == 1


def test_the_direction_follows_the_exercises_whichever_comes_first(corpus, dative, reviewer):
    judge(corpus, reviewer, Judgement(dative[1], dative[0], "redundant", direction="a"))
    assert Verdict.objects.values_list("b", "direction").get() == (dative[1].pk, "b")


def test_a_verdict_on_a_text_that_has_changed_is_refused(dative, reviewer, client_of):
    response = post(client_of(reviewer), *dative[:2], label="distinct", seen=["older", "texts"])
    assert (response.status_code, Verdict.objects.count()) == (409, 0)


def test_a_pair_can_be_judged_before_any_analysis(corpus, reviewer, client_of):
    a, b, *_ = add_section(corpus, "Dativ", DATIVE)
    assert post(client_of(reviewer), a, b, label="redundant").status_code == 200
    assert Verdict.objects.get().score is None


def test_a_reviewer_sees_other_verdicts_only_after_their_own(corpus, dative, reviewer, join, client_of):
    a, b = dative[:2]
    judge(corpus, join("second", Role.REVIEWER), Judgement(a, b, "related", "Another vehicle"))
    client = client_of(reviewer)
    urls = [reverse(name, args=[corpus.pk, a.pk, b.pk]) for name in ("pair", "api:pair")]
    assert not any("Another vehicle" in client.get(url).text for url in urls)
    client.post(reverse("api:judge", args=[corpus.pk, a.pk, b.pk]), {"label": "related"}, "application/json")
    assert all("Another vehicle" in client.get(url).text for url in urls)


def test_the_parts_of_a_pair_sum_to_its_score(corpus, dative, viewer, client_of):
    detail = client_of(viewer).get(reverse("api:pair", args=[corpus.pk, dative[0].pk, dative[4].pk])).json()
    assert sum(detail["comparison"]["blocks"].values()) == pytest.approx(detail["comparison"]["score"], abs=1e-3)


def test_a_verdict_is_found_by_its_reason_in_any_capitals(corpus, dative, reviewer):
    judge(corpus, reviewer, Judgement(*dative[:2], "related", "Ähnlich (fast)"))
    assert [narrowed(corpus.verdicts.all(), q=q).count() for q in ("ähnlich (", "ä.nlich")] == [1, 0]
