"""A table comes back with its own headers, columns and looks."""

import io
import zipfile

import openpyxl
import pytest
import xlsxwriter
from openpyxl.cell.rich_text import CellRichText

from corpus.content import Gap
from corpus.errors import Refused
from corpus.exporting.exports import default_format
from corpus.models import SourceFile
from tests.review.transfer.banks import DATIVE, MODALS, NEW, rows, workbook

SHEET = (
    "Klasse 6a;;;;;\r\n"
    "Code;Thema;Satz;Lösung;Fallen;Notiz\r\n"
    'D1;Dativ;Wir fahren mit ____ Zug.;dem;"den, der";leicht\r\n'
    "A1;Akkusativ;Ich sehe ____ Hund.;den;dem, der;\r\n"
    'D2;Dativ;"Sie hilft ____ Nachbarin.";der;die, dem;"zwei\r\nZeilen"\r\n'
    "D3;Dativ;Er wohnt bei ____ Eltern.;seinen;seine;007\r\n"
    ";;kaputt;;;"
)
ZUG, HUND, NACHBARIN, ELTERN = (
    "Wir fahren mit [dem] Zug.",
    "Ich sehe [den] Hund.",
    "Sie hilft [der] Nachbarin.",
    "Er wohnt bei [seinen] Eltern.",
)


@pytest.fixture
def sheet(bank):
    """Returns the cleaned file's lines."""
    columns = {"Code": "id", "Fallen": "distractors", "Notiz": "extra"}
    bank.load(SHEET.encode("cp1252"), "klasse.csv", columns=columns, skip_bad_rows=True)
    return lambda: bank.export("").decode("cp1252")


def test_an_untouched_file_is_the_default_export_byte_for_byte(bank, sheet):
    assert (sheet(), bank.losses("own")) == (SHEET, "")


def test_a_retired_row_goes_and_an_edit_changes_only_its_cells(bank, sheet):
    bank.retire(HUND)
    bank.edit(ZUG, "Wir fahren mit [einem|den|der|das] Bus.")
    edited = SHEET.replace('Zug.;dem;"den, der"', 'Bus.;einem;"den, der, das"')
    assert (sheet(), bank.losses("own")) == (
        edited.replace("A1;Akkusativ;Ich sehe ____ Hund.;den;dem, der;\r\n", ""),
        "",
    )


def test_rows_trade_places_within_their_section_and_the_file_comes_back_as_no_news(bank, sheet):
    bank.reorder([ELTERN, NACHBARIN, ZUG])
    assert [line[:2] for line in sheet().split("\r\n")] == ["Kl", "Co", "D3", "A1", "D2", "Ze", "D1", ";;"]
    assert bank.load(bank.export("own"), "klasse (1).csv", skip_bad_rows=True).action is None


def test_moves_new_titles_and_new_exercises_are_written_in_the_files_columns(bank, sheet):
    dative, accusative = bank.corpus.sections.all()
    bank.change(bank.find(ZUG), section_id=accusative.pk, position=9)
    bank.change(dative, title="Wem?")
    added = bank.write(NEW)
    lines = sheet().split("\r\n")
    assert lines[3] == 'D1;Akkusativ;Wir fahren mit ____ Zug.;dem;"den, der";leicht'
    assert lines[6:8] == [
        "D3;Wem?;Er wohnt bei ____ Eltern.;seinen;seine;007",
        f"dg-{added.pk};Wem?;Das Paket kommt von ___ Onkel aus Wien.;meinem;;",
    ]
    before = bank.sections
    bank.load(cleaned := bank.export("own"), "klasse.csv", skip_bad_rows=True)
    assert (bank.sections, bank.export("own")) == (before, cleaned)
    bank.load(cleaned.replace(b"Wien", b"Graz"), "klasse.csv", skip_bad_rows=True)
    assert bank.lines.count(NEW.replace("Wien", "Graz")) == 1
    assert not {"added", "edited"} & {change.change for change in bank.changes}


def test_a_change_that_has_no_column_is_named_before_the_download(bank, sheet):
    bank.revise(ZUG, hint="Wem?")
    assert sheet() == SHEET
    assert "no place for a change of the hints" in bank.losses("own") and ZUG in bank.losses("own")


def test_a_letter_that_the_encoding_lacks_turns_the_file_into_utf_8(bank, sheet):
    bank.edit(HUND, "Ich sehe [den|dem|der] Hund in Łódź.")
    assert bank.export("own") == SHEET.replace("Hund.", "Hund in Łódź.").encode("utf-8-sig")


@pytest.mark.parametrize(
    ("before", "gaps", "after"),
    [
        ("text,A,B,C,key\nIch ___ da.,bist,bin,ist,B", [Gap("ist", (), ("bist", "bin"))], "Ich ___ da.,bist,bin,ist,C"),
        ("text,A,B,C,key\nIch ___ da.,bist,bin,ist,B", [Gap("bin", (), ("ist",))], "Ich ___ da.,bin,ist,,A"),
        (
            "text,options,answer\nIch ___ da.,a) bist|b) bin,b",
            [Gap("war", (), ("bist",))],
            "Ich ___ da.,a) bist|b) war,b",
        ),
        ("text,options,answer\nIch ___ da.,bist;bin,bin", [Gap("war", (), ("bist",))], "Ich ___ da.,bist;war,war"),
        ("id,text\n1,Ich {bin} da.", [Gap("war")], "1,Ich {war} da."),
        ("id,text\n1,Ich [bin] da.", [Gap("bin", ("war",))], "1,Ich [bin|war] da."),
        ("text,answer\nIch ___ da.,bin", [Gap("bin", ("war",))], "Ich ___ da.,bin|war"),
        ("text,answer\nIch ___ da.,bin", [Gap("=bin")], "Ich ___ da.,'=bin"),
        ('text,answer\nIch [1] da [2].,"bin, gewesen"', [Gap("war"), Gap("gewesen")], 'Ich [1] da [2].,"war, gewesen"'),
        ("text,answer 1,answer 2\nIch ___ da ___.,bin,gewesen", [Gap("bin"), Gap("froh")], "Ich ___ da ___.,bin,froh"),
    ],
)
def test_answers_are_edited_in_the_files_own_notation(bank, before, gaps, after):
    bank.load(before.encode(), "bank.csv", language="de")
    bank.revise(bank.lines[0], gaps=tuple(gaps))
    assert (bank.export("own").decode().split("\n")[1], bank.losses("own")) == (after, "")


def test_a_passage_with_a_row_for_each_gap_is_edited_and_retired_whole(bank):
    table = "id,text,gap_number,answer\na,Ich [1] gern [2].,1,trinke\na,,2,Tee\nb,Er [1] oft [2].,1,isst\nb,,2,Brot\n"
    bank.load(table.encode(), "bank.csv", language="de")
    bank.edit("Ich [trinke] gern [Tee].", "Ich [trinke] nie [Saft].")
    bank.retire("Er [isst] oft [Brot].")
    assert bank.export("own").decode().split("\n")[1:] == ["a,Ich [1] nie [2].,1,trinke", "a,,2,Saft", ""]


def test_the_next_row_names_a_section_whose_first_row_is_retired(bank):
    table = "topic,text\nDativ,Mit [dem] Zug.\n,Bei [der] Arbeit.\nModal,Ich [kann] das.\n,Du [musst] los.\n"
    bank.load(table.encode(), "bank.csv", language="de")
    bank.retire("Ich [kann] das.")
    bank.reorder(["Bei [der] Arbeit.", "Mit [dem] Zug."])
    assert (
        bank.export("own").decode() == "topic,text\nDativ,Bei [der] Arbeit.\n,Mit [dem] Zug.\nModal,Du [musst] los.\n"
    )


def formatted_workbook():
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet, bold = book.add_worksheet("Dativ"), book.add_format({"bold": True})
        sheet.write_row(0, 0, ["Thema", "Satz", "Lösung", "Länge"], bold)
        for number, (text, answer) in enumerate([("Mit ___ Zug.", "dem"), ("Bei ___ Arbeit.", "der"), ("", "den")], 2):
            sheet.write_row(f"B{number}", [text, answer])
            sheet.write_formula(f"D{number}", f"=LEN(B{number})", value=len(text))
        sheet.write_rich_string("B4", "Er hilft ___ ", bold, "Kindern", " gern.")
        sheet.merge_range("A2:A4", "Wem?", bold)
        sheet.write("C4", "den", book.add_format({"bg_color": "yellow"}))
        sheet.write_comment("C4", "Plural!")
        sheet.write_comment("C2", "Leicht")
        sheet.write_url("F3", "https://example.org/arbeit")
        sheet.data_validation("C2:C4", {"validate": "list", "source": ["dem", "der", "den"]})
        book.add_worksheet("Statistik").write_formula("A1", "=COUNTA(Dativ!B2:B4)")
    return data.getvalue()


def test_a_workbook_keeps_its_styles_formulas_notes_links_and_merged_cells(bank):
    bank.load(formatted_workbook(), "bank.xlsx", language="de", columns={"Länge": "ignore"})
    zug, arbeit, kinder = bank.lines
    bank.retire(zug)
    bank.reorder([kinder, arbeit])
    bank.revise(kinder, text=bank.find(kinder).content.text.replace("Kindern", "Eltern"))
    book = openpyxl.load_workbook(io.BytesIO(bank.export("own")), rich_text=True)
    sheet = book["Dativ"]
    assert [[str(cell.value) for cell in row[:4]] for row in sheet.iter_rows(min_row=2)] == [
        ["Wem?", "Er hilft ___ Eltern gern.", "den", "=LEN(B2)"],
        ["None", "Bei ___ Arbeit.", "der", "=LEN(B3)"],
    ]
    assert isinstance(sheet["B2"].value, CellRichText) and sheet["B2"].value[1].font.b
    assert (sheet["C2"].fill.fgColor.rgb, sheet["C2"].comment.text, sheet["C3"].comment) == (
        "FFFFFF00",
        "Plural!",
        None,
    )
    assert (sheet["F3"].hyperlink.target, str(sheet.merged_cells)) == ("https://example.org/arbeit", "A2:A3")
    assert str(sheet.data_validations.dataValidation[0].sqref) == "C2:C3"
    assert (book["Statistik"]["A1"].value, bank.losses("own")) == ("=COUNTA(Dativ!B2:B3)", "")


def test_an_exercise_moves_to_the_sheet_of_its_new_section(bank):
    sheets = {"Dativ": DATIVE[:2], "Modal": MODALS[:1]}
    bank.load(
        workbook(**{name: [["text", "Notiz"], *([line, name] for line in own)] for name, own in sheets.items()}),
        "b.xlsx",
    )
    bank.change(bank.find(DATIVE[0]), section_id=bank.find(MODALS[0]).section_id, position=9)
    book = openpyxl.load_workbook(io.BytesIO(bank.export("own")))
    assert [list(sheet.values)[1:] for sheet in book] == [
        [(DATIVE[1], "Dativ")],
        [(MODALS[0], "Modal"), (DATIVE[0], "Dativ")],
    ]


def test_an_open_document_spreadsheet_is_given_back(bank, owner):
    def row(*texts, repeats=1):
        cells = "".join(
            f'<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>' for text in texts
        )
        return f'<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>'

    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    body = row("text", "hint") + row(DATIVE[0], "a", repeats=3) + row(DATIVE[1], "b")
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="Dativ">{body}'
            "</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    bank.load(data.getvalue(), "bank.ods")
    bank.change(bank.active[1], state="retired")
    bank.edit(DATIVE[1], NEW)
    other = bank.another()
    other.load(bank.export("own"), "bank.ods")
    assert [(each.content.inline, each.content.hint) for each in other.active] == [(DATIVE[0], "a")] * 2 + [(NEW, "b")]


def test_several_files_come_back_in_a_zip_and_a_section_brings_only_its_own(bank):
    bank.load_all([("dativ.jsonl", rows(DATIVE)), ("modal.jsonl", rows(MODALS))])
    assert zipfile.ZipFile(io.BytesIO(bank.export(""))).namelist() == ["dativ.jsonl", "modal.jsonl"]
    assert bank.export("own", bank.corpus.sections.last()).count(b"\n") == len(MODALS)
    assert [default_format(bank.corpus, extension) for extension in (".zip", ".xml", ".dat")] == [
        "own",
        "moodle",
        "jsonl",
    ]


def test_a_file_that_was_not_kept_says_so_until_it_is_imported_again(bank):
    bank.load(rows(DATIVE))
    SourceFile.objects.all().delete()
    with pytest.raises(Refused, match="bank.jsonl came in before files were kept"):
        bank.export("own")
    assert default_format(bank.corpus) == "jsonl"
    assert bank.load(rows(DATIVE)).action is None
    assert default_format(bank.corpus) == "own"


def test_flags_move_with_the_answer(bank):
    bank.load(b"question,a,b,a_correct,b_correct\nDu ___ hier.,bin,bist,FALSE,TRUE\n", "bank.csv")
    bank.edit("Du [bist] hier.", "Ich [bin|bist] hier.")
    assert bank.export("own").decode().splitlines()[1] == "Ich ___ hier.,bin,bist,TRUE,FALSE"
    assert bank.losses("own") == ""


def test_a_remark_after_the_answer_stays(bank):
    bank.load("sentence,answer\nDu ___ hier.,bist – Präsens\n".encode(), "bank.csv")
    bank.edit("Du [bist] hier.", "Ich [bin] hier.")
    assert bank.export("own").decode().splitlines()[1] == "Ich ___ hier.,bin – Präsens"
