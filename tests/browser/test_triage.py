from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.review.triage.steps import OTHERS, TRAINS

CAKES = ["Am Sonntag [backt] Oma einen großen Kuchen.", "Am Sonntag [backt] Oma einen kleinen Kuchen."]


def press(page, key):
    """Press a key that leads to another page."""
    with page.expect_navigation():
        page.keyboard.press(key)


def count(page, base, state):
    return page.request.get(f"/api{base}exercises/?state={state}").json()["count"]


def assert_accessible(page):
    violations = Axe().run(page).response["violations"]
    assert [each["id"] for each in violations if each["impact"] in ("serious", "critical")] == []


def test_a_family_of_six_is_resolved_in_two_key_presses_and_undone_in_one(page, load):
    base = load({"Dativ": TRAINS + OTHERS})
    page.goto(f"{base}triage/")
    assert_accessible(page)
    press(page, "Enter")
    expect(page.get_by_text("Retire 5 and keep 1.")).to_be_visible()
    assert len({round(gap.bounding_box()["x"]) for gap in page.locator(".members .aligned .gap").all()}) == 1
    assert_accessible(page)
    press(page, "Enter")
    expect(page.get_by_role("heading", name="Nothing left to triage")).to_be_visible()
    assert count(page, base, "retired") == 5
    press(page, "u")
    expect(page.get_by_role("heading", name="Family of 6")).to_be_visible()
    assert count(page, base, "retired") == 0


def test_undo_pressed_while_a_decision_is_on_its_way_leaves_the_decision_before_it_alone(page, load):
    base = load({"Dativ": TRAINS + OTHERS, "Verben": CAKES})
    page.goto(f"{base}triage/next/")
    press(page, "Enter")
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    held = []
    page.route("**/*", lambda route: held.append(route) if route.request.method == "POST" else route.continue_())
    with page.expect_request(lambda request: request.method == "POST"):
        page.keyboard.press("Enter")
    page.keyboard.press("u")
    assert count(page, base, "retired") < 6
    (decision,) = held
    with page.expect_navigation():
        decision.continue_()
    assert count(page, base, "retired") == 6


def test_members_are_unticked_and_a_keeper_is_chosen_from_the_keyboard(page, load):
    base = load({"Dativ": TRAINS + OTHERS})
    page.goto(f"{base}triage/next/")
    for key in "23":
        page.keyboard.press(key)
    expect(page.get_by_text("Retire 3 and keep 3.")).to_be_visible()
    for key in "jjjjm":
        page.keyboard.press(key)
    expect(page.get_by_role("row").filter(has_text="Taxi")).to_contain_text("You chose it.")
    press(page, "Enter")
    expect(page.get_by_role("heading", name="Nothing left to triage")).to_be_visible()
    page.goto(f"{base}exercises/?q=Hamburg")
    expect(page.locator("tbody .text")).to_contain_text(["Bus", "Auto", "Taxi"])


def test_pairs_are_skipped_kept_and_decided_in_the_dialog(page, load):
    base = load({"Verben": [*CAKES, OTHERS[0], OTHERS[0]], "Dativ": TRAINS[:1], "Reisen": TRAINS[1:2]})
    page.goto(f"{base}triage/next/")
    assert_accessible(page)
    press(page, "s")
    expect(page.locator(".sides").first).to_contain_text("Kuchen")
    press(page, "n")
    expect(page.get_by_text("You passed over 1 entry")).to_be_visible()

    page.goto(f"{base}across/")
    page.locator("tbody .score").click()
    expect(page.get_by_role("button", name="Keep B B", exact=True)).to_be_visible()
    press(page, "b")
    expect(page.get_by_text("Its section no longer asks for “dem”.")).to_be_visible()
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert count(page, base, "retired") == 1


def test_the_score_against_the_twin_falls_while_an_exercise_is_rewritten(page, load):
    base = load({"Dativ": [TRAINS[0], TRAINS[0], *OTHERS]})
    page.goto(f"{base}triage/next/")
    press(page, "e")
    expect(page.locator("#twin-score")).to_have_text("1.00")
    assert_accessible(page)
    page.get_by_label("Text", exact=True).fill("Seit [einem~einen] Monat wohnen meine Eltern am [See].")
    expect(page.locator("#twin-finding")).to_have_text("no finding")
    expect(page.locator(".match").first).to_contain_text("am Meer")
    page.get_by_label("Explanation").nth(1).fill("der See")
    press(page, "Control+Enter")
    expect(page.get_by_text("Rewrote")).to_be_visible()
    (saved,) = page.request.get(f"/api{base}exercises/?q=Monat").json()["results"]
    assert [(gap["distractors"], gap["explanation"]) for gap in saved["revision"]["gaps"]] == [
        (["einen"], ""),
        ([], "der See"),
    ]


def test_a_refused_save_keeps_the_text_and_can_be_repeated_knowingly(page, load):
    base = load({"Dativ": OTHERS})
    page.goto(f"{base}exercises/?q=Januar")
    assert_accessible(page)
    page.locator("[data-row]").click()
    page.get_by_role("link", name="Edit").click()
    page.get_by_label("Text", exact=True).fill("Im Februar [friert] der Teich zu.")

    other = page.context.new_page()
    other.goto(page.url)
    other.get_by_label("Text", exact=True).fill("Im März [taut] der Schnee.")
    press(other, "Control+Enter")

    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("It now reads “Im März [taut] der Schnee.”")
    expect(page.get_by_label("Text", exact=True)).to_have_value("Im Februar [friert] der Teich zu.")
    page.get_by_role("button", name="Save mine over it").click()
    expect(page.locator(".subject")).to_contain_text("Februar")
    expect(page.locator("table").last).to_contain_text("März")
    # The browser logs the refusal itself.
    page.problems[:] = [problem for problem in page.problems if "409" not in problem]


def test_a_section_is_created_and_renamed_and_exercises_are_moved_into_it(page, load):
    base = load({"Dativ": OTHERS})
    page.goto(f"{base}sections/")
    page.get_by_label("Title of a new section").fill("Wetter")
    press(page, "Enter")
    page.get_by_label("Title of Wetter").fill("Winter")
    page.get_by_label("Keep the order of Wetter").check()
    press(page, "Enter")
    expect(page.get_by_label("Keep the order of Winter")).to_be_checked()
    assert_accessible(page)

    page.get_by_role("link", name="arrange Dativ").click()
    with page.expect_navigation():
        page.get_by_label("Move number 3 up").click()
    expect(page.get_by_label("Move number 2 up")).to_be_focused()
    press(page, "Enter")
    page.get_by_label("Tick exercise 1").check()
    page.get_by_label("Section to move to").select_option(label="Winter")
    page.get_by_role("button", name="Move", exact=True).click()
    expect(page.get_by_text("Moved “Im Januar [schneit] es in den Bergen oft.” to the end of “Winter”")).to_be_visible()
