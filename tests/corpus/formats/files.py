"""Small files for the tests, and a short way to look at what was read."""

import io
import json
import sqlite3
import zipfile

import xlsxwriter
import zstandard

from corpus.formats.errors import FormatError
from corpus.formats.files import File
from corpus.formats.json import reader
from corpus.formats.notation import format_inline
from corpus.formats.reading import Reading, ReadOptions, read


def reading_of(name, data, **options):
    data = data if isinstance(data, bytes | str) else json.dumps(data)
    return read(name, data.encode() if isinstance(data, str) else data, ReadOptions(**{"language": "de"} | options))


def lines_of(name, data, **options):
    """The exercises in the editor's notation, from a file that must have no bad row."""
    reading = reading_of(name, data, **options)
    assert reading.problems == []
    return [format_inline(record.content) for record in reading.records]


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


def workbook(sheets):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"default_date_format": "d-mmm"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return out.getvalue()


def open_document(rows, ending=""):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    content = (
        "<office:document-content><office:body><office:spreadsheet>"
        f'<table:table table:name="Dativ">{body}{ending}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    mimetype = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": mimetype, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def h5p(library, content):
    about = {"mainLibrary": library, "title": "Unterwegs"}
    return zipped({"h5p.json": json.dumps(about), "content/content.json": json.dumps(content)})


def anki_collection(notes, modern):
    """`notes` are (guid, fields, position among the new cards)."""
    database = sqlite3.connect(":memory:")
    database.create_collation("unicase", lambda left, right: 0)
    database.executescript(
        "create table notes (id, guid, mid, tags, flds); create table cards (nid, did, odid, type, due, ord)"
    )
    if modern:
        for table, name in (("decks", "Deutsch\x1fDativ"), ("notetypes", "Lückentext")):
            database.execute(f"create table {table} (id, name text collate unicase)")
            database.execute(f"insert into {table} values (1, ?)", [name])
    else:
        database.execute("create table col (decks, models)")
        names = [json.dumps({"1": {"name": name}}) for name in ("Deutsch::Dativ", "Lückentext")]
        database.execute("insert into col values (?, ?)", names)
    for number, (guid, fields, position) in enumerate(notes):
        database.execute("insert into notes values (?, ?, 1, ' kasus ', ?)", [number, guid, "\x1f".join(fields)])
        database.execute("insert into cards values (?, 1, 0, 0, ?, 0)", [number, position])
    database.commit()
    data = bytearray(database.serialize())
    database.close()
    if modern:
        data[18:20] = b"\2\2"
        return zstandard.ZstdCompressor(write_content_size=False).compress(data)
    return bytes(data)


def record_of(fields):
    """One JSON object, with no language detected. A bad one raises its cause."""
    reading = Reading()
    reader.read(File("bank.json", json.dumps(fields).encode()), ReadOptions(), reading)
    if reading.problems:
        raise FormatError(reading.problems[0].cause)
    return reading.records[0]
