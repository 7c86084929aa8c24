import pytest
from django.urls import reverse

from tests.review.triage.steps import CAKES, say


@pytest.fixture
def cakes(analysed):
    return analysed(CAKES)


@pytest.fixture
def seen_by(corpus, client_of, cakes):
    """All that the triage and exercise pages and endpoints say about the two."""
    a, b = cakes

    def read(user):
        client, api = client_of(user), f"/api/corpora/{corpus.pk}/"
        paths = ["findings/", "findings/?state=done", "findings/counts/", "triage/", "triage/?state=judged"]
        paths += [f"families/{a.pk}/?count=1", f"triage/pairs/{a.pk}/{b.pk}/", "results/"]
        paths += [f"exercises/{a.pk}/neighbours/", f"exercises/{a.pk}/verdicts/"]
        pages = [client.get(reverse(name, args=[corpus.pk])).context["tallies"] for name in ("triage", "overview")]
        return pages + [client.get(api + path).json() for path in paths]

    return read


def test_a_blind_reviewer_cannot_tell_one_verdict_from_another(editor, reviewer, cakes, seen_by):
    blind, sighted = [], []
    for label in ("duplicate", "distinct", "redundant", "unsure"):
        say(editor, *cakes, label)
        blind.append(seen_by(reviewer))
        sighted.append(seen_by(editor))
    assert all(each == blind[0] for each in blind)
    assert all(one != other for one, other in zip(sighted[0], sighted[1], strict=True))


def test_a_blind_reviewer_can_neither_list_pairs_by_verdict_nor_open_a_verdict_s_entry(
    corpus, editor, reviewer, client_of, cakes
):
    say(editor, *cakes, "duplicate")
    client, api = client_of(reviewer), f"/api/corpora/{corpus.pk}/"
    assert client.get(f"{api}triage/?state=spared").status_code == 409
    assert client.get(f"{api}findings/{corpus.entries.get(by_verdict=True).pk}/").status_code == 404
