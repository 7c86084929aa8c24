import pytest

from tests.factories import DATIVE, add_section, analyse
from tests.review.labelling.banks import rewrite, say

PAGES = ("label", "settle", "contradictions", "labels", "agreement", "rule", "import-labels")
MARKUP = "<img src=x onerror=alert(1)>"


def test_every_page_and_mode_works_before_any_analysis(corpus, owner, desk_of):
    add_section(corpus, "Dativ", DATIVE)
    desk = desk_of(owner)
    assert {desk.get(name).status_code for name in PAGES} == {200}
    assert all(desk.deal(mode=mode) == [] for mode in ("queue", "sample", "stale", "settling"))


def test_markup_in_exercises_titles_reasons_and_the_rule_stays_text(corpus, owner, desk_of):
    a, b, c, d, e = add_section(corpus, MARKUP, [f"{MARKUP} {line}" for line in DATIVE[:5]])
    analyse(corpus)
    desk = desk_of(owner)
    desk.post("rule", text=MARKUP)
    for one, other, label in (
        (a, b, "redundant"),
        (b, d, "redundant"),
        (a, d, "related"),
        (a, c, "unsure"),
        (d, e, "related"),
    ):
        say(owner, one, other, label, MARKUP)
    rewrite(e, f"Seit [einem] Monat {MARKUP}", owner)
    shown = [desk.get(name).text for name in ("label", "contradictions", "labels", "rule")]
    for mode in ("stale", "settling", "queue"):
        card = desk.client.post(desk.url("deal"), {"mode": mode}).json()["cards"][0]
        judged = desk.client.post(desk.url("answer-turn", card["turn"]), {"label": "related", "reason": MARKUP})
        shown += [card["html"], judged.json()["html"]]
    assert all("&lt;" in html and "<img src=x" not in html for html in shown)


def test_the_list_is_filtered_and_so_is_its_export(dative, reviewer, editor, desk_of):
    say(reviewer, *dative[:2], "redundant", "Gleicher Rahmen")
    say(editor, *dative[4:6], "distinct")
    desk = desk_of(editor)
    for query in ({"label": "distinct"}, {"reviewer": "editor"}, {"q": "GEHÖRT"}):
        assert [verdict["text_b"] for verdict in desk.listed("labels", **query)] == [DATIVE[5]]
        assert desk.get("export-labels", format="jsonl", **query).text.count("\n") == 1
        assert "Gleicher Rahmen" not in desk.get("labels", **query).text
    assert len(desk.listed("labels", section=dative[0].section_id, status="current")) == 2


@pytest.mark.parametrize("body", [{"mode": "import"}, {"count": -1}, {"section": 2**70}, {"held": ["x"]}, {"held": 3}])
def test_a_bad_request_for_pairs_is_refused(corpus, reviewer, desk_of, body):
    assert desk_of(reviewer).post("deal", **body).status_code == 400
