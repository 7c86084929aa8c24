import pytest
from django.urls import reverse

from tests.review.triage.steps import say


@pytest.fixture
def seen_by(corpus, client_of, six):
    """All that the triage and exercise pages and endpoints say about the first two of the family."""
    a, b = six[:2]

    def read(user):
        client, api = client_of(user), f"/api/corpora/{corpus.pk}/"
        paths = ["triage/?state=judged", f"families/{a.pk}/?keep={a.pk}", f"triage/pairs/{a.pk}/{b.pk}/"]
        paths += [f"exercises/{a.pk}/neighbours/", f"exercises/{a.pk}/verdicts/"]
        family = client.get(reverse("family", args=[corpus.pk, a.pk]), {"keep": a.pk}).context
        pair = client.get(reverse("triage-pair", args=[corpus.pk, a.pk, b.pk])).context
        listed = client.get(reverse("triage", args=[corpus.pk]), {"state": "judged"}).text
        shown = [family["plan"].holds, pair["options"].reason, "judged redundant" in listed]
        return shown + [client.get(api + path).json() for path in paths]

    return read


def test_a_blind_reviewer_cannot_tell_one_verdict_from_another(editor, reviewer, six, seen_by):
    blind, sighted = [], []
    for label in ("duplicate", "distinct", "unsure"):
        say(editor, *six[:2], label)
        blind.append(seen_by(reviewer))
        sighted.append(seen_by(editor))
    assert blind[0] == blind[1] == blind[2]
    assert all(one != other for one, other in zip(sighted[0], sighted[1], strict=True))


def test_a_blind_reviewer_cannot_list_pairs_by_verdict(corpus, reviewer, client_of, six):
    client = client_of(reviewer)
    assert "Kept by a verdict" not in client.get(reverse("triage", args=[corpus.pk])).text
    assert client.get(f"/api/corpora/{corpus.pk}/triage/?state=spared").status_code == 409
