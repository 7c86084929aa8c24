from playwright.sync_api import expect

from tests.serving import Server


def test_a_renamed_demo_is_the_one_that_opens_next_time(browser, tmp_path):
    with browser.new_context() as context:
        page = context.new_page()
        with Server(tmp_path, "--demo") as server:
            page.goto(server.link)
            page.wait_for_url("**/corpora/*/")
            page.goto(f"{page.url}settings/")
            page.get_by_label("Name", exact=True).fill("Mein Kurs")
            page.get_by_label("Name", exact=True).press("Enter")
            expect(page.locator(".corpus-name")).to_have_text("Mein Kurs")
        with Server(tmp_path, "--demo") as server:
            page.goto(server.link)
            expect(page.locator(".corpus-name")).to_have_text("Mein Kurs")
            assert page.request.get(f"{server.url}/api/corpora/").json()["count"] == 1
