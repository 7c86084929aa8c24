import pytest
from django.urls import reverse

from review.decisions.keeps import keep_all
from review.reports.corpus_report import report_of
from tests.review.triage.steps import CAKES, OTHERS, say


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


def test_nor_once_an_editor_has_kept_the_two(corpus, editor, reviewer, cakes, seen_by):
    seen = []
    for label in ("duplicate", "distinct", "unsure"):
        say(editor, *cakes, label)
        keep_all(corpus, editor, cakes)
        seen.append(seen_by(reviewer))
    assert all(each == seen[0] for each in seen)


def test_nor_from_what_a_report_marks_for_removal(corpus, editor, analysed):
    _, *copies = analysed([CAKES[0]] * 3)

    def marked(blind):
        return [len(each.retire) for each in report_of(corpus, blind=blind).findings]

    say(editor, *copies, "repeat")
    assert (marked(blind=False), marked(blind=True)) == ([0], [2])


def test_nor_from_a_brief(corpus, editor, reviewer, client_of, analysed):
    a, b = analysed(OTHERS[:2])
    names = ("brief-markdown", "brief-json", "api:brief", "api:brief-markdown")

    def briefs(user):
        return [client_of(user).get(reverse(name, args=[corpus.pk, a.section_id])).text for name in names]

    before = briefs(reviewer)
    say(editor, a, b, "redundant")
    assert "a variant of" in briefs(editor)[0]
    assert briefs(reviewer) == before
    assert "a variant of" not in client_of(reviewer).get(reverse("brief", args=[corpus.pk, a.section_id])).text
