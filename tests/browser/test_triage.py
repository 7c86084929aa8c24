from playwright.sync_api import expect

from tests.browser.steps import GRAVE, HeldPosts, slow_down_scripts, violations
from tests.review.triage.steps import CAKES, CONFLICT, OTHERS, REUSE, TRAINS


def press(page, key):
    """Press a key that leads to another page."""
    with page.expect_navigation():
        page.keyboard.press(key)


def count(page, base, state):
    return page.request.get(f"/api{base}exercises/?state={state}").json()["count"]


def heading(page, name):
    expect(page.get_by_role("heading", name=name)).to_be_visible()


def test_every_tier_is_worked_to_its_end_from_the_keyboard(page, load):
    base = load({"Dativ": [*CONFLICT, TRAINS[0], TRAINS[0], *CAKES, *REUSE]})
    page.get_by_role("link", name="2 To fix").click()
    assert violations(page, GRAVE) == []
    press(page, "Enter")
    heading(page, "Conflict")
    assert violations(page, GRAVE) == []
    page.keyboard.press("Enter")
    press(page, "2")
    expect(page.get_by_text("Retire the 2nd and keep the other.")).to_be_visible()
    assert violations(page, GRAVE) == []
    press(page, "Enter")
    heading(page, "To fix: all done")
    press(page, "u")
    heading(page, "Duplicate")
    assert count(page, base, "retired") == 1
    for expected in ("To fix: all done", "Worth a look: 1 left", "Variant"):
        press(page, "Enter")
        heading(page, expected)
    expect(page.locator(".members .differs")).to_have_text(["großen", "kleinen"])
    for expected in ("Worth a look: all done", "Reused sentences: 1 left", "Reused sentence", "No findings left"):
        press(page, "Enter")
        heading(page, expected)
    assert count(page, base, "retired") == 2


def test_the_sure_duplicates_are_cleared_in_two_key_presses(page, load):
    base = load({"Dativ": [*OTHERS, *OTHERS], "Wiederholung": OTHERS[:1]})
    page.goto(f"{base}triage/")
    press(page, "c")
    expect(page.get_by_text("Retire 3 duplicates. One copy of each stays.")).to_be_visible()
    assert violations(page, GRAVE) == []
    page.get_by_label("Also where the copy that stays is in another section").check()
    expect(page.get_by_text("Wiederholung would no longer ask for einem")).to_be_visible()
    page.get_by_label("Also where the copy that stays is in another section").uncheck()
    expect(page.get_by_text("Retire 3 duplicates. One copy of each stays.")).to_be_visible()
    press(page, "Enter")
    heading(page, "To fix: 1 left")
    assert count(page, base, "retired") == 3


def test_undo_pressed_while_a_decision_is_on_its_way_leaves_the_decision_before_it_alone(page, load):
    base = load({"Dativ": [*OTHERS[:2], *OTHERS[:2]]})
    page.goto(f"{base}triage/next/")
    press(page, "Enter")
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    held = HeldPosts(page)
    with page.expect_request(lambda request: request.method == "POST"):
        page.keyboard.press("Enter")
    page.keyboard.press("u")
    assert count(page, base, "retired") == 1
    with page.expect_navigation():
        held.let_go()
    assert count(page, base, "retired") == 2


def open_family(page, base):
    first = page.request.get(f"/api{base}exercises/?q=Hamburg").json()["results"][0]
    page.goto(f"{base}families/{first['id']}/")


def test_a_family_keeps_all_until_a_number_is_given(page, load):
    base = load({"Dativ": TRAINS + OTHERS})
    open_family(page, base)
    page.keyboard.press("Enter")
    for key in ("n", "2", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_text("Retire 4 exercises and keep the 2 most varied.")).to_be_visible()
    assert count(page, base, "retired") == 0
    for key in "jjjjm":
        page.keyboard.press(key)
    page.wait_for_url("**keep=*")
    expect(page.locator("#entry[aria-busy]")).to_have_count(0)
    assert violations(page, GRAVE) == []
    press(page, "Enter")
    heading(page, "Family of 2")
    expect(page.locator(".members")).to_contain_text("Taxi")


def test_after_a_preview_was_lost_enter_fetches_it_and_only_then_decides(page, load):
    base = load({"Dativ": [*TRAINS, TRAINS[0]]})
    open_family(page, base)
    page.context.set_offline(True)
    page.get_by_label("No. 7 must stay").check()
    expect(page.get_by_text("The preview could not be updated.")).to_be_visible()
    page.context.set_offline(False)
    page.keyboard.press("Enter")
    expect(page.get_by_text("You chose it.")).to_be_visible()
    assert count(page, base, "retired") == 0
    press(page, "Enter")
    assert count(page, base, "retired") == 1
    page.problems[:] = [problem for problem in page.problems if "DISCONNECTED" not in problem]


def test_findings_are_skipped_and_twins_across_sections_are_decided_in_the_dialog(page, load):
    base = load({"Verben": [*CONFLICT, TRAINS[0]], "Reisen": TRAINS[:1]})
    page.goto(f"{base}triage/next/?tier=fix")
    press(page, "s")
    expect(page.get_by_text("Keep both if the repeat is meant.")).to_be_visible()
    page.keyboard.press("v")
    expect(page.get_by_role("button", name="Keep B B", exact=True)).to_be_visible()
    press(page, "b")
    expect(page.get_by_text("Its section no longer asks for “dem”.")).to_be_visible()
    expect(page.get_by_role("dialog")).to_be_hidden()
    press(page, "Enter")
    expect(page.get_by_text("You passed over 1 finding")).to_be_visible()


def test_the_score_against_the_twin_falls_while_an_exercise_is_rewritten(page, load):
    base = load({"Dativ": [TRAINS[0], TRAINS[0], *OTHERS]})
    page.goto(f"{base}triage/next/")
    press(page, "e")
    expect(page.locator("#twin-score")).to_have_text("1.00")
    assert violations(page, GRAVE) == []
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
    assert violations(page, GRAVE) == []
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
    page.get_by_label("Title of Wetter").focus()
    press(page, "Enter")
    expect(page.get_by_label("Keep the order of Winter")).to_be_checked()
    assert violations(page, GRAVE) == []

    slow_down_scripts(page)
    page.get_by_role("link", name="arrange Dativ").click()
    with page.expect_navigation():
        page.get_by_label("Move number 3 up").click()
    expect(page.get_by_label("Move number 2 up")).to_be_focused()
    press(page, "Enter")
    page.get_by_label("Tick exercise 1").check()
    page.get_by_label("Section to move to").select_option(label="Winter")
    page.get_by_role("button", name="Move", exact=True).click()
    expect(page.get_by_text("Moved “Im Januar [schneit] es in den Bergen oft.” to the end of “Winter”")).to_be_visible()
