import io

import docx
import pytest

from corpus.formats.errors import FormatError
from tests.corpus.formats.files import lines_of, reading_of, zipped


def saved(document):
    out = io.BytesIO()
    document.save(out)
    return out.getvalue()


def test_paragraphs_may_hold_their_answers():
    document = docx.Document()
    document.add_paragraph("Bees [make] honey.")
    document.add_paragraph("A goat [eats] grass.")
    assert lines_of("sheet.docx", saved(document)) == ["Bees [make] honey.", "A goat [eats] grass."]


def test_a_list_that_word_numbers_finds_its_key_in_a_table():
    document = docx.Document()
    document.add_heading("Verbs")
    document.add_paragraph("Bees ______ honey.", style="List Number")
    goat = document.add_paragraph("A goat ", style="List Number")
    goat.add_run("      ").underline = True
    goat.add_run(" grass.")
    document.add_heading("Answers")
    for row, cells in zip(document.add_table(2, 2).rows, [("1", "make"), ("2", "eats")], strict=True):
        row.cells[0].text, row.cells[1].text = cells
    assert [(own.section, own.place, own.content.inline) for own in reading_of("a.docx", saved(document)).records] == [
        ("Verbs", "paragraph 2", "Bees [make] honey."),
        ("Verbs", "paragraph 3", "A goat [eats] grass."),
    ]


def test_a_damaged_document_is_refused():
    with pytest.raises(FormatError, match="Word document is damaged"):
        reading_of("sheet.docx", zipped({"word/document.xml": "<w:document"}))
