from playwright.sync_api import expect

from tests.browser.steps import violations
from tests.factories import DATIVE

PASSWORD = "mit dem Zug nach Hamburg"


def test_an_owner_invites_promotes_and_removes_someone_and_deletes_the_corpus(browser, page, load):
    corpus = load({"Dativ": DATIVE})
    page.goto(f"{corpus}members/")
    page.get_by_role("button", name="Make a link").click()
    link = page.get_by_label("The invitation’s link").input_value()
    assert violations(page) == []

    with browser.new_context() as context:
        guest = context.new_page()
        guest.goto(link)
        assert violations(guest) == []
        guest.get_by_label("Name").fill("newcomer")
        for field in guest.get_by_label("Password").all():
            field.fill(PASSWORD)
        guest.keyboard.press("Enter")
        guest.wait_for_url(f"**{corpus}label/")
        # Off the labelling page, whose script would still be asking for pairs.
        guest.goto(guest.url.removesuffix("label/"))

        page.reload()
        expect(page.get_by_role("button", name="Withdraw")).to_have_count(0)
        page.get_by_label("Role of newcomer").select_option("Editor")
        page.get_by_role("button", name="Save").click()
        page.get_by_text("newcomer now has the editor role").wait_for()
        page.once("dialog", lambda question: question.accept())
        page.get_by_role("button", name="Remove").click()
        page.get_by_text("Removed newcomer").wait_for()
        assert guest.reload().status == 404

    name = page.locator(".corpus-name").inner_text()
    page.goto(f"{corpus}settings/")
    assert violations(page) == []
    page.get_by_label("to confirm").fill(name)
    page.get_by_role("button", name="Delete for good").click()
    page.get_by_text("Deleted “").wait_for()
    expect(page.get_by_role("link", name=name)).to_have_count(0)


def test_the_api_reference_works_under_the_content_security_policy(page):
    page.goto("/account/")
    assert violations(page) == []
    page.get_by_role("link", name="API reference").click()
    page.locator("#operations-account-account_retrieve .opblock-summary-control").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("local-owner")
