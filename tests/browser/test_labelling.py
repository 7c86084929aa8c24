import pytest
from playwright.sync_api import expect

from tests.browser.steps import go_to, violations
from tests.review.labelling.banks import FAMILIES

ANSWERS = "**/answer/"


@pytest.fixture(scope="module")
def bank(server, tmp_path_factory):
    server.load("Labelling", {"Gemischt": FAMILIES}, "de", tmp_path_factory.mktemp("bank"))


@pytest.fixture
def corpus(page, bank):
    """The path of a corpus that these tests share, with its labelling page open."""
    page.goto("/")
    corpus = page.get_by_role("link", name="Labelling").first.get_attribute("href")
    page.earlier = page.request.get(f"/api{corpus}verdicts/").json()["count"]
    page.goto(f"{corpus}label/")
    page.locator("#card .sides").wait_for()
    return corpus


def saved(page, corpus, expected):
    """This test's verdicts once nothing is left to send, oldest first."""
    expect(page.locator("#progress")).to_contain_text(f"{expected} judged")
    expect(page.locator("#saving")).not_to_contain_text("saving", timeout=120_000)
    return page.request.get(f"/api{corpus}verdicts/").json()["results"][::-1][page.earlier :]


def on_screen(page):
    return page.locator("#card .sides p.text").all_inner_texts()


def texts(verdict):
    return [verdict[side].replace("[", "").replace("]", "") for side in ("text_a", "text_b")]


def test_twenty_pairs_are_labelled_in_twenty_key_presses_and_undone(page, corpus):
    # The server answers nothing until every key has been pressed.
    waiting = []
    page.route(ANSWERS, lambda route: waiting.append(route) if len(waiting) < 1 else route.continue_())
    seen = []
    for key in "2514" * 5:
        seen.append(on_screen(page))
        page.keyboard.press(key)
    assert len({tuple(pair) for pair in seen}) == 20
    waiting[0].continue_()
    verdicts = saved(page, corpus, 20)
    assert [texts(verdict) for verdict in verdicts] == seen
    assert [verdict["label"] for verdict in verdicts] == ["redundant", "distinct", "duplicate", "related"] * 5
    expect(page.locator("#judged .score")).to_be_visible()
    assert violations(page) == []

    for pair in reversed(seen):
        page.keyboard.press("u")
        assert on_screen(page) == pair
    assert saved(page, corpus, 0) == []


def test_reasons_directions_and_skips_are_keys_though_only_the_verdicts_show_at_first(page, corpus):
    expect(page.locator("#verdict button:visible, #verdict input:visible")).to_have_count(6)
    for key in ("q", "b", "s", "r", *"4 u", "Enter", "5", "u", "4"):
        page.keyboard.press(key)
    assert [(each["label"], each["direction"], each["reason"]) for each in saved(page, corpus, 2)] == [
        ("redundant", "b", "Only content words differ"),
        ("related", "", "4 u"),
    ]
    page.keyboard.press("?")
    expect(page.locator("#keys")).to_contain_text("B adds nothing to A")


def test_a_failed_save_says_so_warns_on_leaving_and_is_retried_once(page, corpus):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route(ANSWERS, lose_the_answer)
    for key in "245":
        page.keyboard.press(key)
    expect(page.locator("#failure")).to_contain_text("Not saved yet: 3")
    with page.expect_event("dialog") as warning:
        page.evaluate("setTimeout(() => location.reload())")
    warning.value.dismiss()
    page.unroute(ANSWERS)
    page.locator("#retry").dispatch_event("click")
    assert [verdict["label"] for verdict in saved(page, corpus, 3)] == ["redundant", "related", "distinct"]
    expect(page.locator("#failure")).to_be_hidden()
    page.problems[:] = [problem for problem in page.problems if "ERR_FAILED" not in problem]


def test_a_doubt_is_settled_with_one_key(page, corpus):
    pair = on_screen(page)
    for key in "y6":
        page.keyboard.press(key)
    saved(page, corpus, 1)
    go_to(page, "Review", "Disagreements")
    expect(page.locator("#card")).to_contain_text("Deliberate contrast")
    assert on_screen(page) == pair
    page.keyboard.press("4")
    expect(page.get_by_role("heading", name="Nothing to decide")).to_be_visible()
    for path in ("settle/contradictions/", "verdicts/", "verdicts/agreement/", "verdicts/rule/", "verdicts/import/"):
        page.goto(corpus + path)
        assert violations(page) == [], path


def test_a_correction_in_the_dialog_shows_and_goes_with_the_undo(page, corpus):
    page.keyboard.press("1")
    expect(page.locator("#judged .verdict-list")).to_contain_text("Duplicate")
    page.keyboard.press("o")
    page.get_by_role("dialog", name="Pair").get_by_role("button", name="Distinct").click()
    expect(page.locator("#judged .verdict-list")).to_contain_text("Distinct")
    page.keyboard.press("Escape")
    page.keyboard.press("u")
    assert saved(page, corpus, 0) == []
