import csv
import re
import subprocess
import sys
from pathlib import Path

import pytest

from corpus.formats import limits
from corpus.formats.errors import FormatError
from corpus.formats.languages import language_code
from corpus.formats.reading import read
from tests.corpus.formats.files import h5p, lines_of, open_document, reading_of, workbook, zipped

CHECKOUT = Path(__file__).parents[3]
SAMPLES = CHECKOUT.parent / "shared" / "formats"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("1. Ja, ich [bin] hier.\n2. Nein, du [bist] dort.", "Plain text"),
        ("Ja, ich {=bin} hier.", "GIFT"),
        ("Ja, ich {{c1::bin}} hier.", "Anki text"),
        ('{"text": "Ja, ich [bin] hier."}', "JSON Lines"),
        ('```json\n[{"text": "Ja, ich [bin] hier."}]\n```\n', "JSON"),
        ("Satz\tLösung\nJa, ich ___ hier.\tbin", "Tab-separated table"),
        ("Ja, ich ___ hier.;bin", "CSV"),
    ],
)
def test_pasted_text_is_recognised_by_its_content(text, name):
    assert reading_of("pasted", text).format == name
    assert lines_of("pasted", text)[0] == "Ja, ich [bin] hier."


def test_plain_lines_may_have_headings_and_bad_lines():
    reading = reading_of("pasted", "# Sein\n3. Mai [ist] heute.\nDu bist hier.")
    assert [(record.section, record.content.text) for record in reading.records] == [("Sein", "3. Mai ___ heute.")]
    assert [problem.place for problem in reading.problems] == ["line 3"]


@pytest.mark.parametrize("written", ["de", "DE", "de-DE", "de_AT", "deu", "ger", "German", "Deutsch", "allemand"])
def test_languages_are_named_by_one_code(written):
    assert language_code(written) == "de"


def test_the_language_is_the_rows_then_the_options_then_detected():
    table = (
        "section,language,text\nA,,Wir fahren morgen mit [dem] Zug in die Berge.\n"
        "B,,My brother always [walks] to school with his friends.\nB,fr,Nous [sommes] prêts."
    )
    assert reading_of("bank.csv", table, language="Swedish").languages == {"sv": 2, "fr": 1}
    detected = reading_of("bank.csv", table, language="")
    assert [record.content.language for record in detected.records] == ["de", "en", "fr"]
    assert "detected from the text: English, German." in detected.notes[0]


def test_text_without_letters_has_an_undetermined_language():
    assert reading_of("pasted", "2 + 3 = [5]", language="").languages == {"und": 1}


def test_x_means_nothing_only_once_confirmed():
    table = "text,answer,distractors\nI like ___ music.,X,the"
    assert "X" in reading_of("bank.csv", table).notes[0]
    assert lines_of("bank.csv", table, x_is_empty=True) == ["I like [~the] music."]


@pytest.mark.parametrize(("field", "limit"), [("id", 200), ("section", 300), ("level", 40), ("text", 10_000)])
def test_a_field_past_its_limit_is_a_problem(field, limit):
    def problems(length):
        return reading_of("bank.json", [{"text": "Wer?", "answer": "ich", field: "a" * length}]).problems

    assert problems(limit) == []
    assert f"more than {limit:,}" in problems(limit + 1)[0].cause


FAR_ROW = '<table:table-row table:number-rows-repeated="900000"><table:table-cell office:value-type="float" office:value="1" table:number-columns-repeated="900"/></table:table-row>'  # noqa: E501


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", b"", "empty"),
        ("a.csv", b"text,answer\n", "no exercises"),
        ("a.pdf", b"%PDF-1.7", "PDF"),
        ("a.csv", bytes(range(256)), "not a text file"),
        ("a.csv", "text\nDas ist [süß]".encode()[:-2], "Byte 18"),
        ("a.xlsx", b"text,answer", "not a readable zip"),
        ("a.zip", zipped({"notes.txt": "Hallo"}), "not a workbook"),
        ("a.xml", b"<html/>", "a web page"),
        ("a.xml", b'<!DOCTYPE quiz [<!ENTITY a "b">]><quiz>&a;</quiz>', "entities"),
        ("a.xml", b"<quiz>" + b"<a>" * 70 + b"</a>" * 70 + b"</quiz>", "nesting"),
        ("a.json", b"[" * 70 + b"]" * 70, "nesting"),
        ("a.xlsx", workbook({"Far": [["text"], *[[]] * 60_000, [None] * 400 + ["far"]]}), "cells"),
        ("a.ods", open_document([["text"]], FAR_ROW), "cells"),
    ],
    ids=range(13),
)
def test_a_file_that_cannot_be_read_is_refused_by_name(name, data, cause):
    with pytest.raises(FormatError, match=f"^{name}: .*{cause}"):
        read(name, data)


@pytest.mark.parametrize(
    ("limit", "name", "data"),
    [
        ("MAX_FILE_BYTES", "a.txt", "Ich [bin] hier."),
        ("MAX_ROWS", "a.txt", "Ich [bin] hier.\n" * 11),
        ("MAX_UNPACKED_BYTES", "a.h5p", h5p("H5P.Blanks", {"questions": ["Ich *bin* hier."]})),
    ],
    ids=range(3),
)
def test_a_file_past_a_limit_is_refused(monkeypatch, limit, name, data):
    monkeypatch.setattr(limits, limit, 10)
    with pytest.raises(FormatError, match="which is the limit"):
        reading_of(name, data)


def test_a_table_with_its_language_loads_no_heavy_library():
    program = (
        "import sys, corpus.formats.writing; from corpus.formats.reading import read;"
        "read('a.csv', b'text,language\\nIch [bin] hier.,de');"
        "print({'lxml', 'numpy', 'langcodes', 'xlsxwriter', 'python_calamine', 'zstandard'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=CHECKOUT, text=True).strip() == "set()"


def test_every_example_in_the_manual_imports():
    examples = re.findall(
        r"```(\w+)\n(.*?)```", (CHECKOUT / "docs" / "reference" / "formats.md").read_text("utf-8"), re.DOTALL
    )
    assert len(examples) >= 7
    for extension, text in examples:
        assert lines_of(f"example.{extension}", text)


@pytest.mark.skipif(not SAMPLES.exists(), reason="The public sample files in ../shared are absent.")
def test_every_public_sample_gives_its_count():
    for sample in csv.DictReader((SAMPLES / "expected.tsv").read_text("utf-8").splitlines(), delimiter="\t"):
        if "cards" in sample["path"]:
            continue  # An export of Anki's cards is refused whole.
        reading = reading_of(sample["path"], (SAMPLES / sample["path"]).read_bytes())
        # One of the tasks in the video is a summary with three sets of statements.
        questions = int(sample["questions"]) + 2 * ("interactive-video" in sample["path"])
        assert (len(reading.records) + sum(reading.skipped.values()), reading.problems) == (questions, []), sample
        assert set(reading.skipped) <= {"description", "H5P Drag and Drop", "Anki note with text on one side only"}
