from playwright.sync_api import expect

from tests.browser.steps import go_to
from tests.browser.test_team import violations
from tests.review.calibration.bank import LINES, true_label

KEYS = {"redundant": "2", "distinct": "5"}
LINE_OF = {line.replace("[", "").replace("]", ""): line for line in LINES}


def label_the_sample(page):
    texts, finished = page.locator("#card .sides p.text"), page.locator("#finished")
    while True:
        page.locator("#card .sides, #finished").locator("visible=true").first.wait_for()
        if finished.is_visible():
            return
        shown = texts.all_text_contents()
        page.keyboard.press(KEYS[true_label(*(LINE_OF[text.strip()] for text in shown))])
        page.wait_for_function(
            """(shown) => !document.getElementById("finished").hidden
              || [...document.querySelectorAll("#card .sides p.text")].map((p) => p.textContent).join() !== shown""",
            arg=",".join(shown),
        )


def test_an_owner_labels_a_sample_applies_the_threshold_evaluates_and_reverts(page, load):
    corpus = load({"Grammatik": LINES})
    go_to(page, "Review", "Threshold")
    expect(page.get_by_text("only a guess")).to_be_visible()
    page.wait_for_load_state()
    page.keyboard.press("l")
    label_the_sample(page)
    expect(page.get_by_role("link", name="Enough for a first estimate")).to_be_visible()
    page.get_by_role("link", name="See the threshold", exact=True).click()
    assert violations(page) == []
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_text("Measured", exact=True)).to_be_visible()

    page.get_by_role("link", name="Statistics").click()
    page.locator("#curve-chart[data-drawn]").wait_for()
    assert violations(page) == []
    page.keyboard.press("t")
    expect(page.get_by_text("in use")).to_be_visible()
    page.locator("[data-row]").first.click()
    expect(page.locator("#pair-dialog .sides")).to_be_visible()

    page.goto(f"{corpus}threshold/evaluation/")
    page.keyboard.press("e")
    page.get_by_text("Words alone").wait_for(timeout=180_000)
    assert violations(page) == []

    page.get_by_role("link", name="Summary", exact=True).click()
    page.get_by_text("Set a threshold by hand").click()
    page.get_by_role("spinbutton", name="Threshold").fill("0.95")
    page.get_by_role("button", name="Set it to 0.95").click()
    expect(page.get_by_text("The measurement no longer holds")).to_be_visible()
    assert violations(page) == []
    page.get_by_role("button", name="Undo this change").click()
    expect(page.get_by_text("Measured", exact=True)).to_be_visible()
