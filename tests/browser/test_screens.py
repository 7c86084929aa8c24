"""What a laptop's and a phone's screen show, and where a click on it leads."""

import re
from itertools import pairwise, product

import pytest
from playwright.sync_api import expect

from tests.browser import charts
from tests.browser.steps import exercise_id, section_id
from tests.factories import DATIVE

LAPTOP, PHONE = {"width": 1366, "height": 650}, {"width": 375, "height": 667}
WHO = ["Der Bäcker", "Meine Tante", "Ein Kind", "Die Ärztin", "Unser Nachbar"]
WHAT = ["[kauft] einen Hut.", "[sucht] frische Blumen.", "[malt] das alte Radio.", "[holt] zwei Koffer."]
WHEN = ["", "Plötzlich: ", "Jeden Montag: ", "Im Sommer: ", "Ohne Eile: "]
SENTENCES = [f"{when}{who} {what}" for when, who, what in product(WHEN, WHO, WHAT)]
LONG = (
    "Obwohl es an diesem {} Morgen in der ganzen Stadt heftig regnete und alle Straßenbahnen ausfielen, fuhr unsere "
    "Nachbarin mit [dem] {} Fahrrad quer durch den Park, um ihrer Schwester rechtzeitig die Schlüssel zu bringen."
)
BANK = {
    "Vierzig": SENTENCES[:40],
    "Hundert": SENTENCES,
    "Dativ": DATIVE,
    "Lang": [LONG.format(*words) for words in (("kalten", "alten"), ("grauen", "neuen"), ("sehr dunklen", "roten"))],
    **{f"Lektion {number}": [f"Das ist [die] Nummer {number}."] for number in range(310)},
}
_IS_ON_TOP = """(element) => {
    const box = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2));
}"""


@pytest.fixture
def open_section(page, shared):
    def go(title, tab="", size=LAPTOP):
        page.set_viewport_size(size)
        page.goto(f"{shared}section/{section_id(page, shared, title)}/{tab}")

    return go


def test_a_heatmap_of_forty_fits_a_laptop_with_its_words_and_needs_no_plotly(page, open_section):
    page.on("request", lambda request: "plotly" in request.url and page.problems.append(request.url))
    open_section("Vierzig")
    expect(charts.hover(page, 39, 0)).to_contain_text("No. 1 and no. 40")
    for part in (page.locator("#cells"), page.locator("#heatmap li").last, page.locator(".how-to-read")):
        expect(part).to_be_in_viewport(ratio=0.99)
    for tab in ("tree/", "sequence/"):
        open_section("Vierzig", tab)
        expect(page.locator(".how-to-read")).to_be_in_viewport()


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_cells_too_small_to_aim_at_zoom_in(page, open_section, size):
    open_section("Hundert", size=size)
    charts.click(page, 90, 2)
    page.wait_for_url(re.compile(r"top=0&left=\d\d"))
    charts.click(page, 39, 0)
    expect(page.get_by_role("dialog", name="Pair")).to_contain_text("Ohne Eile")
    assert page.get_by_role("link", name="the list of closest pairs").is_visible() == (size == PHONE)


def test_each_line_of_the_dendrogram_opens_its_own_family(page, open_section):
    open_section("Dativ", "tree/")
    tree, branches = page.url, page.locator("#tree .lines a:not([data-pair])")
    assert branches.count() >= 2
    for place, line in product(range(branches.count()), (0, 1)):
        page.goto(tree)
        branch = branches.nth(place)
        size = branch.get_attribute("data-size")
        charts.click_line(page, branch.locator("line").nth(line))
        expect(page.get_by_role("heading", level=1)).to_contain_text(f"of {size}")


def test_long_sentences_in_a_family_read_from_left_to_right(page, shared):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto(f"{shared}families/{exercise_id(page, shared, 'Straßenbahnen')}/")
    texts = page.locator(".members p.text")
    expect(texts).to_have_count(3)
    for text in texts.all():
        places = text.evaluate("""(text) => {
            const walker = document.createTreeWalker(text, NodeFilter.SHOW_TEXT), range = new Range(), places = [];
            while (walker.nextNode()) for (const { index } of walker.currentNode.data.matchAll(/\\S+/g)) {
                range.setStart(walker.currentNode, index);
                range.setEnd(walker.currentNode, index + 1);
                const { left, bottom } = range.getBoundingClientRect();
                places.push([left, bottom]);
            }
            return places;
        }""")
        assert places[-1][1] > places[0][1] + 10
        assert all(y2 > y1 + 10 or (abs(y2 - y1) < 10 and x2 > x1) for (x1, y1), (x2, y2) in pairwise(places))


def test_a_stale_verdict_shows_on_a_laptop(page, shared):
    a, b = (exercise_id(page, shared, words) for words in ("Zug nach", "Bus nach"))
    page.goto(f"{shared}pairs/{a}/{b}/")
    page.keyboard.press("2")
    expect(page.get_by_text("Saved")).to_be_visible()
    page.goto(f"{shared}exercises/{a}/edit/")
    text = page.get_by_label("Text", exact=True)
    text.fill(f"Morgen: {text.input_value()}")
    with page.expect_navigation():
        page.keyboard.press("Control+Enter")
    page.set_viewport_size(LAPTOP)
    page.goto(f"{shared}label/?mode=stale")
    for part in (page.locator("#card .earlier"), *page.locator("#card .sides p.text").all()):
        assert part.evaluate(_IS_ON_TOP)


def test_on_a_phone_the_keys_leave_the_exercises_free_and_texts_have_the_whole_width(page, shared, open_section):
    page.set_viewport_size(PHONE)
    page.goto(f"{shared}label/")
    sides = page.locator("#card .sides")
    box = sides.bounding_box()
    assert page.locator("#verdict").bounding_box()["y"] >= box["y"] + box["height"] - 1
    assert sides.locator("section").first.bounding_box()["width"] > 300
    page.locator("#verdict [value=related]").click()
    expect(page.locator("#saving")).to_contain_text("all saved")
    page.goto(f"{shared}verdicts/")
    assert page.locator("main .clamp").first.bounding_box()["width"] > 300
    open_section("Dativ", "sequence/", PHONE)
    assert page.locator("main .clamp").first.bounding_box()["width"] > 300


def test_on_a_phone_the_navigation_is_a_menu(page, shared):
    page.set_viewport_size(PHONE)
    page.goto(shared)
    assert page.locator("main").bounding_box()["y"] <= 50
    link = page.locator(f".side a[href='{shared}exercises/']")
    expect(link).to_be_hidden()
    page.get_by_role("button", name="Menu").click()
    link.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Exercises")


def test_a_section_past_the_first_few_hundred_is_found_by_typing(page, shared):
    page.goto(f"{shared}exercises/")
    assert "Lektion 309" not in page.locator("form[data-auto]").inner_html()
    page.locator("form[data-auto]").get_by_placeholder("Find a section").fill("lektion 309")
    expect(page.locator("tbody [data-row]")).to_have_text(["Das ist die Nummer 309."])
    page.reload()
    expect(page.locator("form[data-auto] [name=section] :checked")).to_have_text("Lektion 309")


def test_a_field_names_its_key_only_where_there_are_keys(page, shared):
    for size, placeholder in (({"width": 1366, "height": 768}, "Find a section  (F)"), (PHONE, "Find a section")):
        page.set_viewport_size(size)
        page.goto(shared)
        expect(page.get_by_label("Find a section")).to_have_attribute("placeholder", placeholder)
