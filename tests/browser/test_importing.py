import re

from playwright.sync_api import expect

from review.transfer.uploads import SMALL_BYTES
from tests.browser.steps import go_to, violations
from tests.review.transfer.banks import DATIVE, MODALS, jsonl, rows

TABLE = (
    "Gebiet;Satz;Lösung\nArtikel;Ich trinke gern ___ Wasser.;X\nArtikel;Wo ist ___ Bahnhof?;der\nArtikel;Ohne Lücke.;\n"
)


def preview(page, name, data):
    go_to(page, "Import and export")
    page.set_input_files("input[type=file]", {"name": name, "mimeType": "text/plain", "buffer": data})
    expect(page.get_by_role("list", name="Chosen files")).to_contain_text(name)
    page.get_by_role("button", name="Preview").click()
    page.locator("#apply").wait_for()


def test_a_table_is_uploaded_mapped_imported_and_exported(page, load):
    corpus = load({"Dativ": DATIVE})
    preview(page, "artikel.csv", TABLE.encode("cp1252"))
    expect(page.locator("#bad-rows")).to_contain_text("row 4")
    page.get_by_label("Gebiet").select_option("section")
    page.locator(".samples").get_by_text("Artikel").first.wait_for()
    page.get_by_label("The answer X means").check()
    page.locator(".samples .gap", has_text="∅").wait_for()
    assert violations(page) == []

    page.get_by_role("button", name="Import the rest").click()
    page.wait_for_url(f"**{corpus}")
    expect(page.locator("#toasts")).to_contain_text("Imported artikel.csv: 2 new")

    go_to(page, "Import and export", "Export")
    page.get_by_label("Moodle XML").check()
    expect(page.locator(".losses")).to_contain_text("deletes nothing")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download Moodle XML").click()
    assert "Bahnhof" in download.value.path().read_text(encoding="utf-8")


def test_a_way_of_counting_the_options_stays_chosen(page, load):
    load({"Dativ": DATIVE})
    preview(page, "bienen.csv", b"Frage;A;B;C;Key\nDie Biene ___.;fliegen;fliegt;flogen;1\n")
    page.locator("label", has_text=re.compile(r"^\s*Key")).locator("select").select_option("answers_from_0")
    page.locator(".samples .gap", has_text="fliegt").wait_for()
    expect(page.locator("label", has_text=re.compile(r"^\s*Key")).locator("select")).to_have_value("answers_from_0")


def test_a_large_file_goes_through_the_worker(page, load):
    corpus = load({"Dativ": DATIVE})
    preview(page, "modals.jsonl", jsonl(rows(MODALS, remark="x" * (SMALL_BYTES // 4))))
    page.get_by_role("button", name="Import", exact=True).click()
    page.wait_for_url(f"**{corpus}")
    expect(page.get_by_role("link", name=re.compile("^modals")).first).to_be_visible()


def test_a_dropped_file_is_chosen_and_a_refusal_keeps_what_was_pasted(page, load):
    page.goto(load({"Dativ": DATIVE}) + "import/")
    page.get_by_label("Or paste exercises").fill(MODALS[0])
    dropped = page.evaluate_handle(
        "() => { const data = new DataTransfer(); data.items.add(new File(['%PDF-1.7'], 'scan.pdf')); return data; }"
    )
    page.dispatch_event(".drop", "drop", {"dataTransfer": dropped})
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("[data-error]")).to_contain_text("scan.pdf: A PDF cannot be imported")
    assert "409" in page.problems.pop()
    page.get_by_role("button", name="Remove scan.pdf").click()
    page.get_by_role("button", name="Preview").click()
    assert page.locator(".samples .gap").inner_text() == "darf"


def test_choices_in_the_preview_keep_the_ticks_and_i_imports_from_a_list(page, load):
    corpus = load({"Dativ": DATIVE})
    lines = ["Eins,Zwei,text", *(f"A,B,{line}" for line in MODALS)]
    preview(page, "modal.csv", "\n".join(lines).encode())
    page.keyboard.press("i")
    page.wait_for_url(f"**{corpus}")

    preview(page, "modal.csv", "\n".join(lines[:-1]).encode())
    page.get_by_label("Retire it").check()
    expect(page.locator("#apply")).to_contain_text("1 retired", use_inner_text=True)
    with page.expect_navigation():
        page.get_by_label("Language, where").select_option("de")
    expect(page.get_by_label("Retire it")).to_be_checked()

    page.locator("[name=role-0-0]").focus()
    with page.expect_navigation():
        page.locator("[name=role-0-0]").select_option("section")
    page.locator("[name=role-0-1]").select_option("section")
    expect(page.locator("#toasts")).to_contain_text("cannot both be the section")
    assert "409" in page.problems.pop()
    expect(page.locator("[name=role-0-1]")).not_to_have_value("section")

    page.locator("[name=role-0-0]").press("i")
    page.wait_for_url(f"**{corpus}")
    expect(page.locator("#toasts")).to_contain_text("1 retired")


def test_the_download_is_of_the_format_just_picked(page, load):
    page.goto(load({"Dativ": DATIVE}) + "export/")
    with page.expect_download() as download:
        page.evaluate("document.querySelector('[value=moodle]').click(); document.getElementById('get').click()")
    assert download.value.suggested_filename.endswith(".xml")
