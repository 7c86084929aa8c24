from corpus.models.corpora import DEFAULT_RULE
from review.decisions.history import undo
from review.models import Action, Verdict
from tests.review.labelling.banks import say


def test_a_verdict_keeps_its_version_of_the_rule_when_that_is_undone(corpus, dative, reviewer, editor, desk_of):
    desk = desk_of(editor)
    desk.client.post(desk.url("rule"), {"text": "Same pattern,\r\nsame form.", "based_on": 1})
    say(reviewer, *dative[:2], "redundant")
    undo(Action.objects.get(kind="rule"), editor.memberships.get())
    assert (corpus.rule.text, Verdict.objects.get().rule.text) == (DEFAULT_RULE, "Same pattern,\nsame form.")
    desk.post("rule", text="Same task.")
    assert [(rule["version"], rule["withdrawn"]) for rule in desk.listed("rule")] == [(3, False), (2, True), (1, False)]
    assert "same form." in desk_of(reviewer).get("rule").text


def test_a_rule_is_not_written_over_a_newer_one_nor_twice_nor_by_a_reviewer(corpus, editor, reviewer, desk_of):
    desk = desk_of(editor)
    assert [desk.post("rule", text=text, based_on=1).status_code for text in ("One", "One", "Two", " ")] == [
        201,
        201,
        409,
        400,
    ]
    assert desk_of(reviewer).post("rule", text="Mine").status_code == 403
    assert (corpus.rule.version, corpus.rule.text) == (2, "One")
