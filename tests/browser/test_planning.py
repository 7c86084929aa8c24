import re

from playwright.sync_api import expect

from tests.browser.steps import go_to, violations
from tests.factories import DATIVE
from tests.similarity.helpers import SHOPPING, WEATHER


def test_a_planner_finds_the_neediest_section_notes_a_family_and_thins_it(page, load):
    corpus = load()
    go_to(page, "Plan and write")
    assert violations(page) == []
    assert page.locator("script[src*=plotly]").count() == 0
    page.get_by_label("Level").select_option("A1")
    expect(page.locator("#sections [data-row]")).to_have_count(3)
    page.get_by_role("link", name="Overused patterns").click()
    expect(page.get_by_role("link", name="Overused patterns")).to_have_attribute("aria-current", "page")
    expect(page.get_by_label("Level")).to_have_value("A1")
    page.locator("#sections [data-row]").first.click()

    expect(page.get_by_role("heading", name=re.compile(r"Write \d+ new exercises in place of"))).to_be_visible()
    assert violations(page) == []
    page.get_by_role("link", name="Coverage", exact=True).click()
    page.get_by_title("“einem” with “seit”").click()
    expect(page.locator("#coverage [data-row]")).to_have_count(8)
    page.get_by_text("Correct it").click()
    page.get_by_label("Forms").fill("dem, der, einem, einer, zur")
    assert violations(page) == []
    page.get_by_role("button", name="Save the syllabus").click()
    expect(page.locator(".coverage .missing")).to_have_count(1)

    page.get_by_label("Planning the section").get_by_role("link", name="Families").click()
    page.get_by_text("Add a note").first.click()
    page.get_by_label("Note").first.fill("Genug Verkehrsmittel.")
    assert violations(page) == []
    page.get_by_role("button", name="Save the note").first.click()
    expect(page.locator(".family-note")).to_contain_text("Genug Verkehrsmittel.")
    page.get_by_role("link", name="Brief", exact=True).click()
    expect(page.get_by_text("on “einer”.")).to_be_visible()
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy the brief").click()
    expect(page.get_by_text("Copied the brief")).to_be_visible()
    assert "Note: Genug Verkehrsmittel." in page.evaluate("navigator.clipboard.readText()")

    page.get_by_role("link", name="Keep the most varied").click()
    page.get_by_role("spinbutton").fill("20")
    expect(page.get_by_role("heading", name=re.compile(r"2\d of 30 would stay"))).to_be_visible()
    assert violations(page) == []
    page.get_by_role("button", name="Retire").click()
    expect(page.get_by_text("Kept 20 in")).to_be_visible()
    page.get_by_label("Planning the section").get_by_role("link", name="Families").click()
    expect(page.get_by_text("Withdrawn notes (1)")).to_be_visible()

    page.goto(f"{corpus}planning/trend/")
    expect(page.get_by_role("row").nth(1)).to_contain_text("Kept 2")
    page.locator("#chart[data-drawn]").wait_for()
    assert violations(page) == []


def test_pasted_drafts_are_screened_and_those_that_pass_imported_in_one_click(page, load):
    load({"Dativ": DATIVE})
    go_to(page, "Plan and write", "Check drafts")
    assert violations(page) == []
    page.get_by_label("Drafts", exact=True).fill(f"{DATIVE[0]}\n{WEATHER[1]}\n{WEATHER[1]}")
    page.keyboard.press("Control+Enter")

    expect(page.get_by_role("heading", name="1 of 3 drafts passed")).to_be_visible()
    expect(page.locator("#draft-3")).to_contain_text("A duplicate of draft 2.")
    expect(page.locator("#draft-2")).to_contain_text("Fresh practice.")
    assert violations(page) == []
    page.get_by_role("button", name="Import the ticked drafts").click()
    expect(page.locator("#draft-2")).to_contain_text("imported")
    expect(page.get_by_role("checkbox")).to_have_count(2)
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_label("Import draft 2")).to_be_checked()


def test_an_order_is_proposed_from_the_keyboard_applied_and_undone(page, load):
    load({"Gemischt": [*DATIVE, *WEATHER[:4], *SHOPPING[:3]]})
    go_to(page, "Plan and write", "Reorder")
    assert violations(page) == []
    page.get_by_role("link", name="Gemischt").click()
    section = page.url
    present = page.locator(".strip .text").all_inner_texts()
    page.wait_for_load_state()
    page.keyboard.press("p")

    expect(page.locator(".gains dd").first).to_contain_text("3 → 0")
    before, after = (table.locator(".text").all_inner_texts() for table in page.locator(".strip").all())
    assert before == present != after
    assert violations(page) == []
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert download.value.suggested_filename == "gemischt-order.csv"
    page.get_by_role("button", name="Apply this order").click()
    expect(page.get_by_text("This order has been applied.")).to_be_visible()
    with page.context.new_page() as other:
        other.goto(section)
        expect(other.locator(".strip .text")).to_have_text(after)

    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("applied and then undone")).to_be_visible()
    page.goto(section)
    expect(page.locator(".strip .text")).to_have_text(present)
