"""On every form: nothing typed is lost, a double click acts once, and Enter does nothing surprising."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import HeldPosts, exercise_id, forgive, listed, section_id
from tests.factories import DATIVE

CAKES = [f"Meine Oma backt heute [einen] {kind} Kuchen." for kind in ("großen", "kleinen", "süßen")]
BANK = {
    "Dativ": [*DATIVE, *CAKES],
    "Wetter": ["Gestern [hat] es geregnet.", "Im Winter [schneit] es oft."],
    "Tiere": ["Der Hund [bellt] laut.", "Die Katze [schläft] gern."],
}


def open_pair(page, corpus, *words):
    a, b = (exercise_id(page, corpus, each) for each in words)
    page.goto(f"{corpus}exercises/?pair={a}-{b}")
    dialog = page.get_by_role("dialog", name="Pair")
    dialog.get_by_label("Reason").wait_for()
    return dialog


def test_saving_one_section_keeps_what_was_typed_and_ticked_in_another(page, shared):
    page.goto(f"{shared}sections/")
    page.get_by_label("Level of Wetter").fill("A2")
    page.get_by_label("Keep the order of Wetter").check()
    page.get_by_label("Level of Tiere").fill("A1")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.locator("#toasts")).to_contain_text("is not saved yet")
    expect(page.get_by_label("Level of Wetter")).to_have_value("A2")
    assert [each["level"] for each in listed(page, shared, "sections")[:3]] == ["", "", "A1"]
    with page.expect_navigation():
        page.get_by_role("button", name="Save").click()
    saved = [(each["level"], each["keep_order"]) for each in listed(page, shared, "sections")[:3]]
    assert saved == [("", False), ("A2", True), ("A1", False)]
    expect(page.locator("#toasts")).not_to_contain_text("not saved")


def test_saving_one_note_keeps_the_other_and_a_long_one_on_many_lines_is_accepted(page, shared):
    page.goto(f"{shared}planning/{section_id(page, shared, 'Dativ')}/families/")
    long = "\n".join(["x" * 38] * 51) + "!"
    assert len(long) == 1989
    for place, text in enumerate((long, "Genug davon.")):
        page.get_by_text("Add a note").nth(place).click()
        page.get_by_label("Note", exact=True).nth(place).fill(text)
    page.get_by_role("button", name="Save the note").first.click()
    expect(page.locator(".family-note")).to_contain_text("x!")
    expect(page.get_by_label("Note", exact=True).nth(1)).to_have_value("Genug davon.")
    page.get_by_role("button", name="Save the note").click()
    expect(page.locator(".family-note")).to_have_count(2)


def test_a_note_outlasts_a_new_preview_of_its_family(page, shared):
    page.goto(f"{shared}families/{exercise_id(page, shared, 'Kuchen')}/")
    page.locator(".note-form summary").click()
    page.locator(".note-form textarea").fill("Halb fertig")
    page.locator("#count").fill("2")
    page.locator("#count").press("Enter")
    expect(page.locator(".decision")).to_contain_text("2 most varied")
    expect(page.locator(".note-form textarea")).to_have_value("Halb fertig")


def test_text_whose_field_is_not_on_the_next_page_is_shown_there(page, shared):
    page.goto(f"{shared}sections/")
    page.get_by_label("Title of a new section").fill("Farben")
    page.get_by_label("Title of a new section").press("Enter")
    page.get_by_label("Level of Farben").fill("B1")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#toasts")).to_contain_text("did not save it: “B1”")


@pytest.mark.parametrize(
    ("path", "label"), [("exercises/add/", "Hint"), ("screening/", "Drafts"), ("settings/", "Name")]
)
def test_leaving_a_page_with_typed_text_asks_first(page, shared, path, label):
    page.goto(shared + path)
    field = page.get_by_label(label, exact=True)
    field.click()
    field.fill("Noch nicht fertig")
    with page.expect_event("dialog") as question:
        page.evaluate("setTimeout(() => document.querySelector('.corpus-name').click())")
    question.value.dismiss()
    expect(field).to_have_value("Noch nicht fertig")


def test_cancel_and_a_filter_ask_nothing(page, shared):
    page.on("dialog", lambda question: (page.problems.append(question.type), question.accept()))
    page.goto(f"{shared}exercises/add/")
    page.get_by_label("Text", exact=True).press_sequentially("Doch nicht")
    page.get_by_role("link", name="Cancel").click()
    page.wait_for_url(lambda url: "/add/" not in url)
    page.goto(f"{shared}exercises/")
    page.get_by_role("searchbox").press_sequentially("Hund")
    page.get_by_label("Tick all on this page").check()
    page.locator(".corpus-name").click()
    page.wait_for_url(f"**{shared}")


def test_a_paste_that_is_too_long_stays_whole_and_says_so(page, shared):
    page.goto(f"{shared}sections/")
    field = page.get_by_label("Title of a new section")
    field.focus()
    page.keyboard.insert_text("a" * 301)
    assert len(field.input_value()) == 301
    assert field.evaluate("(field) => field.validationMessage") == "This has 301 characters, and 300 fit."
    page.keyboard.press("Backspace")
    assert field.evaluate("(field) => field.checkValidity()")


def test_a_reason_typed_after_the_verdict_is_saved_when_the_dialog_closes(page, shared):
    dialog = open_pair(page, shared, "Hund", "Katze")
    held = HeldPosts(page)
    with page.expect_request("**/judge/"):
        page.keyboard.press("5")
    page.keyboard.press("r")
    page.keyboard.type("Zwei ")
    held.let_go()
    expect(dialog.get_by_text("Saved")).to_be_visible()
    page.keyboard.type("Tiere")
    with page.expect_response("**/judge/"):
        dialog.get_by_role("button", name="Close").click()
    assert [(each["label"], each["reason"]) for each in listed(page, shared, "verdicts")][0] == (
        "distinct",
        "Zwei Tiere",
    )
    expect(dialog).to_be_hidden()


def test_a_reason_without_a_verdict_chooses_none_and_waits_for_its_pair(page, shared):
    before = listed(page, shared, "verdicts")
    page.goto(f"{shared}section/{section_id(page, shared, 'Dativ')}/pairs/")
    page.locator("[data-row]").first.click()
    reason = page.get_by_role("dialog").get_by_label("Reason")
    reason.fill("Nur ein Wort")
    page.keyboard.press("Enter")
    page.keyboard.press("j")
    expect(reason).to_have_value("")
    page.keyboard.press("k")
    expect(reason).to_have_value("Nur ein Wort")
    assert listed(page, shared, "verdicts") == before


def test_a_double_click_makes_one_corpus(page):
    page.goto("/")
    page.get_by_label("Name of a new corpus").fill("Nur einmal")
    # A browser may drop the first of two quick sendings by itself, so they are counted in the page.
    page.evaluate("""() => {
        const button = document.querySelector("main button.primary");
        sessionStorage.sent = 0;
        addEventListener("submit", (event) => { if (!event.defaultPrevented) sessionStorage.sent++; });
        button.click();
        button.click();
    }""")
    page.wait_for_url("**/import/")
    assert page.evaluate("sessionStorage.sent") == "1"
    assert [each["name"] for each in page.request.get("/api/corpora/").json()["results"]].count("Nur einmal") == 1


def test_a_double_click_on_an_invitation_joins(browser, page, shared):
    page.goto(f"{shared}members/")
    page.get_by_role("button", name="Make a link").click()
    with browser.new_context() as context:
        guest = context.new_page()
        guest.goto(page.get_by_label("The invitation’s link").input_value())
        guest.get_by_label("Name").fill("hasty")
        for field in guest.get_by_label("Password").all():
            field.fill("mit dem Zug nach Hamburg")
        posts = []
        guest.on("request", lambda request: request.is_navigation_request() and posts.append(request.method))
        guest.get_by_role("button", name="Make an account and join").dblclick(delay=40)
        guest.wait_for_url(f"**{shared}**")
        assert posts.count("POST") == 1


def test_a_double_click_labels_one_pair_and_opens_one_without_judging_it(page, shared):
    page.goto(f"{shared}label/")
    page.locator("#card .sides").wait_for()
    page.locator("#verdict [value=related]").dblclick()
    expect(page.locator("#saving")).to_contain_text("all saved")
    expect(page.locator("#progress")).to_contain_text("1 judged")

    page.goto(f"{shared}section/{section_id(page, shared, 'Dativ')}/pairs/")
    page.locator("[data-row]").last.click()
    dialog = page.get_by_role("dialog", name="Pair")
    box = dialog.locator("[name=label][value=duplicate]").last.bounding_box()
    held = HeldPosts(page)
    for x, y in ((box["x"] + 20, box["y"] + 20), (2, 2)):
        page.mouse.move(x, y)
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)
    expect(dialog).to_be_visible()
    assert held == []


@pytest.mark.parametrize("path", ["settings/", "exercises/?q=Hund"])
def test_enter_on_a_tick_sends_nothing(page, shared, path):
    page.goto(shared + path)
    page.evaluate("addEventListener('submit', (event) => { event.preventDefault(); window.sent = true; }, true)")
    page.get_by_role("checkbox").last.click()
    page.keyboard.press("Enter")
    assert page.evaluate("window.sent") is None


def test_a_number_out_of_range_in_a_filter_says_what_fits(page, shared):
    page.goto(f"{shared}threshold/")
    page.locator("summary", has_text="by hand").click()
    page.get_by_role("spinbutton").fill("1.5")
    expect(page.get_by_role("alert")).to_have_text("Give a number from 0.01 to 1.")
    page.get_by_role("spinbutton").fill("0.9")
    expect(page.get_by_role("button", name="Set it to 0.90")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_filter_that_cannot_reach_the_server_says_so(page, shared):
    page.goto(f"{shared}exercises/")
    page.context.set_offline(True)
    page.get_by_role("searchbox").fill("Hund")
    expect(page.locator("#toasts")).to_contain_text("The server cannot be reached")
    forgive(page, "DISCONNECTED")


def test_a_new_exercise_takes_the_language_of_the_section_that_is_chosen(page, shared):
    page.goto(f"{shared}sections/")
    page.get_by_label("Title of a new section").fill("English")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    for text, language in (("She has lived here [since] May.", "en"), ("He waited [for] an hour.", "")):
        page.goto(f"{shared}exercises/add/?section={section_id(page, shared, 'Dativ')}")
        page.get_by_label("Text", exact=True).fill(text)
        page.get_by_label("Language").fill(language)
        page.get_by_label("Section", exact=True).select_option(label="English")
        with page.expect_navigation():
            page.keyboard.press("Control+Enter")
    assert listed(page, shared, "exercises", q="waited")[0]["revision"]["language"] == "en"


def test_a_duplicate_verdict_is_called_a_duplicate_in_triage(page, shared):
    dialog = open_pair(page, shared, "geregnet", "Winter")
    page.keyboard.press("1")
    dialog.locator("a[href*='/findings/']").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Duplicate")
    expect(page.locator("main")).not_to_contain_text("redundant")
