"""Whatever is done to a file, reading it gives sound records or our own error."""

import contextlib
import io
import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.formats.errors import FormatError
from corpus.formats.table.plain import read_table
from corpus.formats.writing import WRITERS, template, write
from tests.corpus.formats.files import anki_collection, h5p, open_document, reading_of, zipped
from tests.corpus.formats.qti import test_reader as qti

NOTES = [("g1", ["Ich {{c1::bin}} hier.", "I am here."], 1)]
FILES = {f"bank.{writer.extension}": template(format) for format, writer in WRITERS.items()} | {
    "bank.gift": b"$CATEGORY: A/B\n\n// [id:1]\n::Eins::[html]Ich {=bin#Gut ~%50%war} hier.\n\nDu {1:SA:=bist} da.",
    "bank.h5p": h5p("H5P.Blanks", {"questions": ["<p>Ich *bin/war:sein* hier.</p>"]}),
    "bank.ods": open_document([["text", "A", "B", "key"], ["Ich ___ hier.", "bin", "ist", "A"]]),
    "old.apkg": zipped({"collection.anki2": anki_collection(NOTES, modern=False)}),
    "new.apkg": zipped({"collection.anki21b": anki_collection(NOTES, modern=True)}),
    "sheet.md": b"# A\n1. Ich ___.\n a) bin b) ist\n2. ___\n- [x] bist\n- [ ] bin\n|q|a|\n|Er ___|ist|\n## Key\n1. a",
    "bank.yaml": b"title: Sein\nitems:\n  - text: Ich ___ da.\n    options: [bin, ist]\n    answer: 0\n",
    "bank.ts": b"export const bank: Q[] = [{q: 'Ich ' + `___.`, o: ['bin', 'ist'], a: 0}, make('Du ___.', 'bist')];",
    "bank.py": b"BANK = [{'q': 'Ich ___.', 'o': ['bin', 'ist'], 'a': 0}, Q('Du ___.', 'bist')]",
    "first.xml": qti.quiz(
        qti.BEES, qti.item("multiple_dropdowns_question", qti.NAMED, "j", response_verb="make")
    ).encode(),
    "second.xml": qti.second(qti.interaction("gapMatch", "gapText", "a", more='<gap identifier="G"/>'), "a G").encode(),
    "pasted": b"1. Ich [bin] hier.\n2. Du {bist} da.",
}
insertions = st.binary(max_size=3) | st.sampled_from(
    [*(bytes([sign]) for sign in b'"{}[]<>,\n\t\0#:~=_'), b"\xef\xb7\x90"]
)
edits = st.lists(
    st.tuples(st.integers(0, 9_999), st.sampled_from([0, 1, 8, 10**6]), insertions), min_size=1, max_size=3
)
FIELDS = """text answers answer gaps options distractors alternatives correct no id hint media language explanation
    A B x q type pairs tokens words parts"""
scalars = st.sampled_from(
    [
        None,
        True,
        0,
        1,
        2.5,
        "",
        " ",
        "B",
        "²",
        "bin",
        "a|b",
        "[1]",
        "[{}]",
        "Ich ___ da.",
        "[1] [2]",
        "order",
        "matching",
        "Wer ist da?",
        "Ich [bin].",
    ]
)
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(FIELDS.split()), inner, max_size=4),
    max_leaves=8,
)


def damaged(data, edits):
    for position, length, inserted in edits:
        start = position * len(data) // 10_000
        data = data[:start] + inserted + data[start + length :]
    return data


def assert_sound_or_refused(name, data):
    with contextlib.suppress(FormatError):
        read_table(name, data)
    try:
        records = reading_of(name, data).records
    except FormatError as error:
        assert str(error).startswith(name)
        return
    for record in records:
        assert len(record.content.pieces) == len(record.content.gaps) + 1
        assert "\0" not in record.content.inline
    for format in ("jsonl", "csv", "moodle", "anki"):
        write(format, records)


@pytest.mark.parametrize("name", FILES)
@settings(derandomize=True, deadline=None, max_examples=30)
@given(edits, st.integers(-1, 9))
def test_a_damaged_file_never_gives_a_traceback(name, edits, member):
    data = FILES[name]
    if data.startswith(b"PK") and member >= 0:
        archive = zipfile.ZipFile(io.BytesIO(data))
        members = {name: archive.read(name) for name in archive.namelist()}
        chosen = list(members)[member % len(members)]
        assert_sound_or_refused(name, zipped(members | {chosen: damaged(members[chosen], edits)}))
    else:
        assert_sound_or_refused(name, damaged(data, edits))


@settings(derandomize=True, deadline=None, max_examples=200)
@given(scalars, st.dictionaries(st.sampled_from(FIELDS.split()), values, max_size=4))
def test_json_of_any_shape_never_gives_a_traceback(text, fields):
    assert_sound_or_refused("bank.json", json.dumps([{"text": text} | fields]).encode())
