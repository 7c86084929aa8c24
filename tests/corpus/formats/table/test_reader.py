import datetime
import io

import pytest
import xlsxwriter

from corpus.formats.errors import FormatError
from tests.corpus.formats.files import lines_of, open_document, reading_of, workbook

ROWS = [
    ["id", "text", "answer", "distractors"],
    ["1", "Wir müssen mit ___ Zug fahren.", "dem", "den|der"],
    ["2", "Die Straße führt ___ Bäckerei.", "zur", "zum"],
]
EXPECTED = ["Wir müssen mit [dem~den~der] Zug fahren.", "Die Straße führt [zur~zum] Bäckerei."]


def saved(rows=ROWS, delimiter=",", line_end="\n", encoding="utf-8"):
    return line_end.join(delimiter.join(row) for row in rows).encode(encoding)


@pytest.mark.parametrize(
    "data",
    [
        saved(),
        saved(delimiter=";", encoding="cp1252", line_end="\r\n"),
        saved(encoding="utf-8-sig"),
        saved(delimiter="\t", encoding="utf-16"),
        saved(line_end="\r"),
        saved(delimiter=" , "),
        saved([["Exercises for autumn"], ["Level", "A1"], [], *ROWS, ["", "", "", ""]]),
        saved([[" ID ", "TEXT", "Correct Answer", "Wrong_Answers"], ROWS[1], [], ROWS[2]]),
        saved([["Nr.", "Lückentext", "Lösung", "Falsche Antworten"], *ROWS[1:]], ";"),
        saved([["sep=;"], *ROWS], ";"),
        saved([*ROWS[:2], ROWS[0], ROWS[2]]),
        saved([["", *row] for row in ROWS]),
        workbook({"Sheet1": [["Autumn"], [], ROWS[0], [1, *ROWS[1][1:]], [2, *ROWS[2][1:]]]}),
        open_document(
            ROWS, '<table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row>'
        ),
    ],
    ids=range(14),
)
def test_a_table_reads_the_same_however_it_was_saved(data):
    assert lines_of("bank.csv", data) == EXPECTED
    assert [record.id for record in reading_of("bank.csv", data).records] == ["1", "2"]


@pytest.mark.parametrize(
    ("text", "encoding"), [("Мы идём в ___ после обеда.", "cp1251"), ("Idę do ___ z książką.", "cp1250")]
)
def test_other_windows_encodings_are_read_and_named(text, encoding):
    reading = reading_of("bank.csv", f"text;answer\n{text};-".encode(encoding))
    assert reading.records[0].content.text == text
    assert encoding[2:] in reading.notes[0]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("question,A,B,C,answer\nI saw ___ owl.,a,an,the,B", "I saw [an~a~the] owl."),
        ("question,option 1,option 2,option 3,key\nI saw ___ owl.,a,an,the,2", "I saw [an~a~the] owl."),
        ("question,options,answer\nI saw ___ cat.,an|a|the,a", "I saw [a~an~the] cat."),
        ("question,options,correct_index\nI saw ___ owl.,a|an|the,1", "I saw [an~a~the] owl."),
        ("question,options,answer\nI saw ___ owl.,a) a|b) an,b", "I saw [an~a] owl."),
        ("question,answer 1,answer 2,correct\nI saw ___ owl.,a,an,2", "I saw [an~a] owl."),
        ('question,A,B,C,answer\nPick the plurals.,mice,mouses,geese,"A,C"', "Pick the plurals. [=mice|geese~mouses]"),
        ("text,options,answer\nTwo and one make ___.,3|1|2,3", "Two and one make [3~1~2]."),
        ("text,answer,wrong 1,wrong 2\nShe ___ tea.,likes,like,", "She [likes~like] tea."),
        ('text,answer,distractors\nEs sind ___ Grad.,"3,5","2,5; 1/2"', "Es sind [3,5~2,5~1/2] Grad."),
        ("text,answer\nWe ___ it.,learned|learnt", "We [learned|learnt] it."),
        ("text,answer 1,answer 2\nShe ___ and ___.,sat,read", "She [sat] and [read]."),
        ('text,answers\nShe ___ and ___.,"sat, read"', "She [sat] and [read]."),
        ("text,answers\nShe ___ and ___.,\"['sat', 'read']\"", "She [sat] and [read]."),
        ('text,answers,distractors\nShe ___ and ___.,sat|ate,"sit, set | eat"', "She [sat~sit~set] and [ate~eat]."),
        ("text,A,B,key\nShe ___ and ___.,sit / eat,sat / ate,B", "She [sat~sit / eat] and [ate~sit / eat]."),
        ("text,A,B,key\nShe ___ and ___.,sit / eat,sat / ate,sat / ate", "She [sat~sit / eat] and [ate~sit / eat]."),
        ("text,options,answer\nEr ___.,fa\u0308hrt|fahrt,fährt", "Er [fa\u0308hrt~fahrt]."),
        ("text,options,answer\nI ___ here.,is/am,am", "I [am~is] here."),
        ("Question - max 120 characters,Correct answer(s)\nI ___ here.,am", "I [am] here."),
        ("| Sentence | Answer |\n|---|---|\n| I ___ here. | am |", "I [am] here."),
        (
            "text,gap1 answer,gap1 wrong,gap2 answer,gap2 wrong\nI [1] and [2].,sit,sat,eat,ate",
            "I [sit~sat] and [eat~ate].",
        ),
        ("id,text,gap_number,correct_answer,wrong\n7,I [1] and [2].,1,sit,sat\n7,,2,eat,", "I [sit~sat] and [eat]."),
        ("text,answers\nEs ist ___1___ Uhr.,0|:30", "Es ist [0]1[:30] Uhr."),
        ("text,distractors\nShe [likes] tea.,like", "She [likes~like] tea."),
        ("text\nYes, she [likes] tea.", "Yes, she [likes] tea."),
        ("Wort;Beispiel\nTee;Sie {{c1::<b>mag</b>}} Tee.", "Sie [mag] Tee."),
        ("She ___ tea.\tlikes", "She [likes] tea."),
        ('text\tanswer\n"Stop," she ___.\tsaid', '"Stop," she [said].'),
    ],
)
def test_answers_and_options_may_be_laid_out_in_many_ways(table, expected):
    assert lines_of("bank.csv", table) == [expected]


def test_a_key_that_looks_like_an_option_is_read_as_the_rest_of_its_column():
    table = "text,A,B,key\nI saw ___ owl.,an,a,a\nShe ___ tea.,like,likes,b\nWe ___ tea.,like,likes,a"
    assert lines_of("bank.csv", table)[0] == "I saw [an~a] owl."


def test_every_bad_row_is_reported_and_the_others_are_read():
    reading = reading_of(
        "bank.csv",
        "id,text,answer,language\n1,Ich ___ hier.,bin,\n2,Du ___ da.,,\n3,Er ___ und ___.,isst,\n1,Wir ___ da.,sind,\n"
        '5,Ja, ihr ___ da.,seid,de\n6,"Sie ___ da.,sind,\n7,Es ___ kalt.,ist,Elbisch\n8,Es ___ warm.,ist,',
    )
    assert [record.id for record in reading.records] == ["1", "8"]
    causes = {problem.place: problem.cause for problem in reading.problems}
    assert list(causes) == [f"row {number}" for number in range(3, 9)]
    expected = ["no answer", "2 gaps, but 1 answer", "row 2 and in row 5", "5 cells", "quotation mark", "Elbisch"]
    for cause, words in zip(causes.values(), expected, strict=True):
        assert words in cause


def test_an_answer_missing_from_its_options_is_a_problem():
    reading = reading_of("bank.csv", "text,options,answer\nIch ___ da.,bin|ist,bin\nDu ___ da.,bin|bist,bisst")
    assert "“bisst” is not one of the options" in reading.problems[0].cause


def test_sheets_are_sections_and_may_share_ids():
    reading = reading_of("bank.xlsx", workbook({"Dativ": ROWS, "Read me": [["Ask before editing."]], "Wege": ROWS}))
    assert [(record.section, record.source, record.id) for record in reading.records[::2]] == [
        ("Dativ", "Dativ", "1"),
        ("Wege", "Wege", "1"),
    ]
    assert reading.records[1].place == "sheet “Dativ”, row 3"
    assert reading.problems == []
    assert "“Read me” was not read" in reading.notes[0]


def test_a_merged_cell_holds_for_all_its_rows():
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["unit", "text"])
        sheet.merge_range(1, 0, 3, 0, "Sein")
        sheet.write_column(1, 1, ["Ich [bin] da.", "Du [bist] da."])
    reading = reading_of("bank.xlsx", out.getvalue())
    assert ([record.section for record in reading.records], reading.problems) == (["Sein", "Sein"], [])


def test_a_lone_sheet_with_a_default_name_is_no_section():
    assert reading_of("bank.xlsx", workbook({"Tabelle1": ROWS})).records[0].section == ""


def test_row_numbers_that_start_again_are_not_ids():
    reading = reading_of("bank.csv", "no,section,text\n1,Eins,Ich [bin] da.\n1,Zwei,Du [bist] da.")
    assert [(record.id, record.content.extra) for record in reading.records] == [("", {"no": "1"})] * 2


def test_a_cell_that_excel_made_a_date_is_pointed_out():
    reading = reading_of(
        "bank.xlsx", workbook({"Maths": [["text", "answer"], ["A half is ___.", datetime.date(2026, 1, 2)]]})
    )
    assert "sheet “Maths”, row 2 is a date" in reading.notes[0]


def test_unknown_columns_are_returned_and_can_be_mapped_by_hand():
    table = "Vorne,Hinten,Quelle\nIch ___ hier.,bin,Heft 2"
    unmapped = reading_of("bank.csv", table)
    assert unmapped.records == []
    assert unmapped.columns == {"Vorne": "text", "Hinten": "extra", "Quelle": "extra"}
    assert "answer" in unmapped.problems[0].cause
    content = reading_of("bank.csv", table, columns={"Hinten": "answers"}).records[0].content
    assert (content.inline, content.extra) == ("Ich [bin] hier.", {"Quelle": "Heft 2"})
    with pytest.raises(FormatError, match="not a column role"):
        reading_of("bank.csv", table, columns={"Hinten": "back"})


@pytest.mark.parametrize("title", ["Test 3   Name: ______", "Grammar [Unit 3]", "Fill in the gaps..."])
@pytest.mark.parametrize("header", [ROWS[0], ["Ref", "Pupils see", "Right word", "Traps"]])
def test_a_title_with_a_gap_is_no_exercise(title, header):
    assert lines_of("bank.xlsx", workbook({"Dativ": [[title], [], header, *ROWS[1:]]})) == EXPECTED


def test_the_header_row_can_be_named():
    table = "Satz,Lösung\ntext,answer\nIch ___ da.,bin"
    assert reading_of("bank.csv", table).header_row == 1
    assert lines_of("bank.csv", table, header_row=2) == ["Ich [bin] da."]
    assert lines_of("bank.csv", "Hund,dog", header_row=0, columns={"Column 1": "text", "Column 2": "answers"}) == [
        "Hund [=dog]"
    ]
    with pytest.raises(FormatError, match="row 9: that row is empty"):
        reading_of("bank.csv", table, header_row=9)


def test_big5_is_found_and_any_encoding_can_be_named():
    table = "question,answer\n他們每個星期都___圖書館看書。,去\n這裡的天氣比台北還___。,熱\n請你把電腦___起來好嗎？,關"
    assert lines_of("bank.csv", table.encode("big5"))[1] == "這裡的天氣比台北還[熱]。"
    assert lines_of("bank.csv", "text\nОн [дома].".encode("koi8-r"), encoding="koi8-r") == ["Он [дома]."]
    with pytest.raises(FormatError, match="“elvish” is not an encoding"):
        reading_of("bank.csv", table, encoding="elvish")


def test_a_section_named_on_its_first_row_holds_for_the_rows_under_it():
    reading = reading_of("bank.csv", "Thema,Satz\nSein,Ich [bin].\n,Du [bist].\nHaben,Ich [habe].\n,Du [hast].")
    assert [record.section for record in reading.records] == ["Sein", "Sein", "Haben", "Haben"]


def test_a_sheet_whose_answers_cannot_be_found_is_no_bad_row():
    unclear = [["Satz", "Eins", "Zwei"], ["Ich ___ schon da.", "bin", "Heft"]]
    reading = reading_of("bank.xlsx", workbook({"Dativ": ROWS, "Sein": unclear}))
    assert [problem.place for problem in reading.refusals] == ["sheet “Sein”"]


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (0.5, "0%", "50%"),
        (2.5, "0.00", "2.50"),
        (0.4375, "h:mm", "10:30"),
        (7, "000", "007"),
        (1250, '#,##0 "km"', "1,250 km"),
    ],
)
def test_a_number_is_read_as_the_sheet_shows_it(value, number_format, shown):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["text", "It is ___."])
        sheet.write(0, 1, "answer")
        sheet.write(1, 1, value, book.add_format({"num_format": number_format}))
    assert lines_of("bank.xlsx", out.getvalue()) == [f"It is [{shown}]."]
