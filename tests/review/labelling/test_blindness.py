import pytest

from corpus.models import Corpus
from tests.review.labelling.banks import say

SECRET = "Nur das Fahrzeug"


@pytest.fixture
def judged(corpus, dative, second):
    Corpus.objects.update(overlap=100)
    say(second, *dative[:2], "unsure", SECRET, origin="queue")
    return dative[:2]


@pytest.mark.parametrize("role", ["reviewer", "editor"])
def test_nothing_but_the_exercises_is_dealt_until_ones_own_verdict_is_saved(judged, desk_of, role, request):
    desk = desk_of(request.getfixturevalue(role))
    assert {(turn["comparison"], len(turn["verdicts"])) for turn in desk.deal()} == {(None, 0)}
    dealt = desk.client.post(desk.url("deal"))
    assert not any(word in dealt.text for word in (SECRET, "score", "kind-", "second"))
    (card,) = (card for card in dealt.json()["cards"] if card["pair"] == f"{judged[0].pk}-{judged[1].pk}")
    revealed = desk.client.post(desk.url("answer-turn", card["turn"]), {"label": "related"}).text
    assert all(word in revealed for word in (SECRET, "score", "kind-frame"))


def test_an_open_corpus_shows_the_score_and_the_verdicts_at_once(judged, reviewer, desk_of):
    Corpus.objects.update(blind=False)
    desk = desk_of(reviewer)
    dealt = desk.client.post(desk.url("deal")).text
    assert SECRET in dealt
    assert "kind-frame" in dealt


def test_lists_exports_and_settling_are_blind_too(judged, reviewer, desk_of):
    desk = desk_of(reviewer)

    def shows():
        pages = [
            desk.get(name) for name in ("labels", "export-labels", "api:labels", "api:export-labels", "api:settle")
        ]
        return {SECRET in page.text for page in [*pages, desk.post("deal", mode="settling")]}

    assert shows() == {False}
    assert desk.listed("labels", q=SECRET) == desk.listed("labels", label="unsure") == []
    assert desk.post("settle-pair", judged[0].pk, judged[1].pk, label="related").status_code == 409
    say(reviewer, *judged, "related")
    assert shows() == {True}


def test_agreement_and_contradictions_give_no_verdict_away(dative, reviewer, second, editor, desk_of):
    a, b, c = dative[:3]
    for user in (second, editor):
        for one, other, label in ((a, b, "redundant"), (b, c, "redundant"), (a, c, "related")):
            say(user, one, other, label)
    for name in ("agreement", "contradictions"):
        assert (len(desk_of(editor).listed(name)), desk_of(reviewer).listed(name)) == (1, [])
