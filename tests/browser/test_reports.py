from playwright.sync_api import expect

from tests.browser.steps import go_to
from tests.factories import DATIVE

TEA, WATER = (f"Der Arzt sagt, ich [soll] viel {drink} trinken." for drink in ("Tee", "Wasser"))


def test_an_exercise_is_handed_on_from_triage_and_leaves_the_list_when_rewritten(page, load):
    corpus = load({"Modalverben": [TEA, WATER, *DATIVE[3:]]})
    page.goto(f"{corpus}triage/?tier=look")
    page.locator("main [data-row]").first.click()
    page.get_by_role("link", name="Rewrite later").last.click()
    page.get_by_label("What should change?").fill("Not the doctor again")
    page.get_by_label("For", exact=True).select_option(index=1)
    page.get_by_role("button", name="Mark to rewrite").click()
    expect(page.locator(".toast")).to_contain_text("Not the doctor again")

    go_to(page, "Fix repeats", "To rewrite")
    expect(page.locator(".rewrites")).to_contain_text("for you")
    page.get_by_role("link", name="Rewrite", exact=True).click()
    page.get_by_label("Text", exact=True).fill("Du [sollst] deine Oma heute noch anrufen.")
    page.locator("#save").click()
    expect(page.get_by_role("heading", name="Nothing to rewrite")).to_be_visible()


def test_a_downloaded_report_opens_offline_at_any_width(page, load, browser, tmp_path):
    load()
    page.get_by_role("link", name="Report", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download this report").click()
    download.value.save_as(path := tmp_path / "report.html")

    with browser.new_context(offline=True) as context:
        opened, asked = context.new_page(), []
        opened.on("request", lambda request: asked.append(request.url))
        opened.goto(path.as_uri())
        expect(opened.locator(".heatmaps svg").first).to_be_visible()
        for width in (1280, 360):
            opened.set_viewport_size({"width": width, "height": 800})
            assert opened.evaluate("document.documentElement.scrollWidth") == width
        assert asked == [path.as_uri()]
