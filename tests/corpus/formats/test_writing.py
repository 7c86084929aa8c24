import csv
import io
import zipfile
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.content import Content, Gap, with_gaps
from corpus.formats.errors import FormatError
from corpus.formats.gaps import make_gap
from corpus.formats.notation import format_inline, parse_inline
from corpus.formats.records import Record
from corpus.formats.table.plain import read_table
from corpus.formats.writing import WRITERS, template, write, write_table, writer_of
from tests.corpus.formats.files import reading_of

AS_TYPED = ["-en", "=x", "+1", "@home", "'=x", "'tis", "007", "1/2", "None", "NA", "TRUE", "1e3", "<r>a</r>", "_x000A_"]
SIGNS = [
    *"_[]{}|~=#*%\\\"',;:/<>&-.1aü",
    "___",
    "...",
    "::",
    "}}",
    "]]>",
    "&amp;",
    "<b>",
    "[1]",
    "{{c1::",
    " a ",
    "a\nb",
]

words = st.sampled_from(AS_TYPED) | st.lists(st.sampled_from(SIGNS), min_size=1, max_size=4).map(
    lambda signs: "".join(signs).replace("  ", " ").strip()
)
optional_words = st.just("") | words
titles = st.sampled_from(["", "Dativ", "A1 / er/sie", "=Verben"])


@st.composite
def records(draw, answers=words, questions=True):
    gap = st.builds(
        make_gap,
        st.lists(answers, min_size=1, max_size=2),
        st.lists(answers, max_size=3),
        optional_words,
        optional_words,
    )
    gaps = draw(st.lists(gap, min_size=1, max_size=3))
    text = with_gaps(draw(st.lists(optional_words, min_size=len(gaps) + 1, max_size=len(gaps) + 1)))
    if questions and len(gaps) == 1 and draw(st.booleans()):
        text = "Which is right?"
    media = draw(st.lists(st.sampled_from(["zug.png", "a, b.mp3"]), unique=True))
    extra = draw(st.dictionaries(st.sampled_from(["page", "answer", "Option B", "extra:x"]), words, max_size=2))
    content = Content(
        text,
        tuple(gaps),
        draw(st.sampled_from(["de", "en"])),
        draw(optional_words),
        draw(optional_words),
        tuple(media),
        extra,
    )
    return Record(content, draw(optional_words), draw(titles), draw(st.sampled_from(["", "A1", "B2 plus"])))


def corpora(answers=words, questions=True):
    return st.lists(records(answers, questions), min_size=1, max_size=3, unique_by=lambda record: record.id)


def exported_and_imported(format, corpus):
    reading = reading_of(f"bank.{WRITERS[format].extension}", write(format, corpus))
    assert reading.problems == []
    return [replace(record, source="", place="") for record in reading.records]


def without(record, **gap_fields):
    gaps = tuple(replace(gap, **gap_fields) for gap in record.content.gaps)
    return replace(record, content=replace(record.content, gaps=gaps, extra={}))


def has_no_markup(corpus):
    return all(record.content.plain == record.content for record in corpus)


@pytest.mark.parametrize("format", ["jsonl", "csv", "xlsx"])
@settings(derandomize=True, deadline=None, max_examples=80)
@given(corpora(optional_words))
def test_export_then_import_returns_the_same_corpus(format, corpus):
    assert exported_and_imported(format, corpus) == corpus


@settings(derandomize=True, deadline=None, max_examples=80)
@given(corpora().filter(has_no_markup))
def test_moodle_returns_all_that_it_can_carry(corpus):
    assert exported_and_imported("moodle", corpus) == [without(record, hint="") for record in corpus]


@settings(derandomize=True, deadline=None, max_examples=80)
@given(corpora(optional_words, questions=False).filter(has_no_markup))
def test_anki_returns_all_that_it_can_carry(corpus):
    def carried(record):
        content = without(record, alternatives=(), distractors=(), explanation="").content
        return replace(record, content=replace(content, text=with_gaps(content.pieces), hint=""))

    assert [without(record) for record in exported_and_imported("anki", corpus)] == list(map(carried, corpus))


@settings(derandomize=True, deadline=None, max_examples=80)
@given(records(optional_words))
def test_the_editors_notation_returns_the_same_content(record):
    assert parse_inline(format_inline(record.content), based_on=record.content) == record.content


@pytest.mark.parametrize("format", ["jsonl", "csv"])
def test_sheets_that_share_ids_fit_in_one_file(format):
    corpus = [Record(parse_inline("Ich [bin] da.", "de"), "1", source=sheet) for sheet in ("Eins", "Zwei")]
    assert [record.source for record in reading_of(f"a.{format}", write(format, corpus)).records] == [
        "Eins",
        "Zwei",
    ]


@pytest.mark.parametrize(
    ("format", "words"),
    [("anki", ["wrong options", "pages"]), ("moodle", ["hint", "nothing", "pages"]), ("csv", ["pages"])],
)
def test_a_format_says_what_it_cannot_carry(format, words):
    record = Record(Content("I like ___ music.", (Gap("", (), ("the",), hint="article"),), "en", extra={"pages": [4]}))
    assert [word for word in words if word not in " ".join(writer_of(format)[0].losses(record))] == []


@pytest.mark.parametrize("format", WRITERS)
def test_every_template_imports(format):
    assert len(reading_of(f"template.{WRITERS[format].extension}", template(format)).records) == 3


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_cells_of_a_plain_table_stay_as_typed(format):
    rows = read_table(f"a.{format}", write_table(format, ["Value", "Note"], [[cell, None] for cell in AS_TYPED]))
    assert [row.cells for row in rows] == [{"value": cell, "note": ""} for cell in AS_TYPED]
    assert rows[0].place.endswith("row 2")


def test_no_written_cell_runs_as_a_formula():
    rows = [["=1+1"], ["-en"], ["\t=1"], [" @a"], [-0.5]]
    written = csv.reader(io.StringIO(write_table("csv", ["=head"], rows).decode("utf-8-sig")))
    assert [row[0] for row in written] == ["'=head", "'=1+1", "'-en", "'\t=1", "' @a", "-0.5"]
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(write_table("xlsx", ["=head"], rows))).read(
        "xl/worksheets/sheet1.xml"
    )


def test_an_unknown_format_is_refused():
    with pytest.raises(FormatError, match="jsonl, csv"):
        write("pdf", [])
