import csv
import re

from playwright.sync_api import expect

from tests.browser import charts
from tests.browser.steps import go_to
from tests.factories import DATIVE

MARKUP = ["Ist <b>3 < 5 wirklich [wahr]?", "Ist <a href='/x'>%{z} wirklich [wahr]?"]


def test_upload_watch_the_analysis_look_at_all_three_views_and_judge_a_pair(page, server, load, tmp_path):
    load({"Anfang": ["Gestern [hat] es geregnet."]})
    with (tmp_path / "dativ.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("section", "language", "text"), *(("Dativ", "de", line) for line in DATIVE)])
    go_to(page, "Import and export")
    page.locator("input[type=file]").set_input_files(tmp_path / "dativ.csv")
    page.get_by_role("button", name="Preview").click()
    with server.worker_paused():
        page.get_by_role("button", name="Import", exact=True).click()
        expect(page.get_by_role("progressbar", name="Analysis")).to_be_visible()
    expect(page.get_by_role("progressbar", name="Analysis")).to_be_hidden()

    page.get_by_role("link", name="Dativ", exact=True).click()
    expect(charts.hover(page, 1, 0)).to_contain_text(re.compile("Zug.*Bus"))
    charts.click(page, 1, 0)
    dialog = page.get_by_role("dialog", name="Pair")
    expect(dialog).to_contain_text("The four parts")
    page.keyboard.press("r")
    page.keyboard.type("Only the vehicle: 1 word")
    page.keyboard.press("Escape")
    page.keyboard.press("2")
    expect(dialog.get_by_text("Saved")).to_be_visible()

    page.reload()
    expect(dialog.get_by_role("button", pressed=True)).to_contain_text("Redundant")
    expect(dialog.get_by_role("list", name="Verdicts")).to_contain_text("Only the vehicle: 1 word")
    page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()
    expect(page.get_by_text("Judged pairs are framed")).to_be_visible()
    expect(charts.hover(page, 1, 0)).to_contain_text("Redundant")

    page.get_by_role("link", name="Alike in a row").click()
    page.wait_for_url("**/sequence/")
    page.locator(".strip [data-row]").nth(3).click()
    expect(dialog).to_contain_text(re.compile("Suppe.*Meer", re.DOTALL))
    page.go_back()
    expect(dialog).to_be_hidden()

    page.get_by_role("link", name="Family tree").click()
    expect(page.locator("#cut-result")).to_contain_text("1 family with 3 exercises")
    page.locator("#cut").fill("1")
    expect(page.locator("#cut-result")).to_contain_text("0 families")


def test_a_verdict_that_cannot_be_saved_says_so_and_keeps_its_reason(page, load):
    load({"Dativ": DATIVE})
    page.get_by_role("link", name="Dativ", exact=True).click()
    page.get_by_role("link", name=re.compile("^Closest pair ")).click()
    page.get_by_label("Reason").fill("Same frame")
    page.route("**/judge/", lambda route: route.abort())
    page.get_by_role("button", name="Duplicate").click()
    expect(page.get_by_role("alert")).to_contain_text("Not saved")
    expect(page.get_by_label("Reason")).to_have_value("Same frame")
    page.unroute("**/judge/")
    page.get_by_role("button", name="Duplicate").click()
    expect(page.get_by_role("list", name="Verdicts")).to_contain_text("Same frame")
    page.problems[:] = [problem for problem in page.problems if "ERR_FAILED" not in problem]


def test_markup_in_an_exercise_stays_text_in_every_chart(page, load):
    load({"Markup": MARKUP})
    page.get_by_role("link", name="Markup", exact=True).click()
    expect(charts.hover(page, 1, 0)).to_contain_text("<a href='/x'>%{z}")
    for tab in ("Family tree", "Alike in a row", "Heatmap"):
        page.goto(page.get_by_role("link", name=tab).get_attribute("href"))
        expect(page.locator("#section-tab")).to_contain_text("3 < 5")
        expect(page.locator("#section-tab a[href='/x']")).to_have_count(0)


def test_the_overview_filters_while_typing(page, load):
    load({"Dativ": DATIVE, "Markup": MARKUP})
    page.keyboard.press("f")
    page.keyboard.type("mark")
    expect(page.locator("tbody th")).to_have_text(["Markup"])
    assert page.url.endswith("?q=mark")


def test_the_overview_answers_its_three_questions_on_a_laptop_without_scrolling(page, load):
    page.set_viewport_size({"width": 1366, "height": 650})
    load({"Dativ": DATIVE})
    for question in ("What was found", "What to do next", "How far you have come"):
        expect(page.get_by_role("region", name=question)).to_be_in_viewport(ratio=1)
