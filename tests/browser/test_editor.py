import re

from playwright.sync_api import expect

from tests.browser.steps import GRAVE, violations
from tests.factories import DATIVE


def saved(page, base, words):
    (one,) = page.request.get(f"/api{base}exercises/", params={"q": words}).json()["results"]
    return one["revision"]


def test_a_matching_exercise_is_written_from_the_keyboard(page, load):
    base = load({"Dativ": DATIVE})
    page.goto(f"{base}exercises/add/")
    page.get_by_label("Type", exact=True).select_option("matching")
    page.get_by_label("Prompt").fill("Ordne zu.")
    page.get_by_label("Item", exact=True).click()
    page.keyboard.type("Hund\ndog\nKatze\ncat")
    expect(page.get_by_role("region", name="Preview")).to_contain_text("Katzecat")
    assert violations(page, GRAVE) == []
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("Added")).to_be_visible()
    revision = saved(page, base, "Katze")
    assert (revision["type"], revision["pairs"]) == ("matching", [["Hund", "dog"], ["Katze", "cat"]])


def test_explanations_follow_their_answers_through_a_swap_in_two_steps(page, load):
    base = load({"Dativ": DATIVE})
    page.goto(f"{base}exercises/add/")
    text, gaps = page.get_by_label("Text", exact=True), page.locator("#remarks .gap")
    text.fill("Mit [dem] Rad zu [der] Oma.")
    page.get_by_label("Explanation", exact=True).nth(1).fill("feminin")
    page.get_by_label("Explanation", exact=True).nth(0).fill("neutral")
    text.fill("Mit [der] Bahn zu [der] Oma.")
    expect(gaps).to_have_text(["der", "der"])
    text.fill("Mit [der] Bahn zu [dem] Kind.")
    expect(gaps).to_have_text(["der", "dem"])
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("Added")).to_be_visible()
    assert [gap["explanation"] for gap in saved(page, base, "Bahn")["gaps"]] == ["feminin", "neutral"]


def test_enter_on_a_ticked_row_moves_nothing(page, load):
    base = load({"Eins": DATIVE[:3], "Zwei": DATIVE[3:]})
    second = page.request.get(f"/api{base}sections/").json()["results"][1]["id"]
    page.goto(f"{base}exercises/?section={second}")
    moves = []
    page.on("request", lambda request: re.search("/move/", request.url) and moves.append(request.url))
    page.get_by_label("Tick exercise 1").check()
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Lock", exact=True).click()
    expect(page.get_by_text("Locked “Nach")).to_be_visible()
    assert moves == []


def test_ticks_on_screened_drafts_outlast_a_reload(page, load):
    base = load({"Dativ": DATIVE})
    page.goto(f"{base}screening/")
    page.get_by_label("Drafts", exact=True).fill("Im Januar [schneit] es oft.\nEr hilft [ihr] beim Umzug.")
    page.keyboard.press("Control+Enter")
    page.get_by_label("Import draft 1").wait_for()
    page.wait_for_load_state()
    page.get_by_label("Import draft 1").uncheck()
    expect(page.locator("#ticked")).to_have_text("1")
    page.reload()
    expect(page.get_by_label("Import draft 1")).not_to_be_checked()
