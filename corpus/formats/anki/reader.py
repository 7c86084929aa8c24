"""Reads a package or a text export."""

from corpus.formats.anki import HEADER, text
from corpus.formats.anki.notes import Note, note_record
from corpus.formats.errors import FormatError
from corpus.formats.files import File
from corpus.formats.records import Reading, ReadOptions
from corpus.formats.table import reader as table


def read(file: File, options: ReadOptions, reading: Reading) -> None:
    if options.columns and not file.is_zipped and not HEADER.match(file.start):
        reading.family = "table"  # Someone who names columns takes the file for one.
        table.read(file, options, reading)
        return
    reading.format = "Anki package" if file.is_zipped else "Anki text"
    if not file.is_zipped and "data-cloze=" in file.text:
        raise FormatError("This is an export of cards, which has lost its gaps. In Anki, export “Notes in Plain Text”.")
    found, reading.delimiter = (notes(file), "") if file.is_zipped else text.notes(file.text)
    for index, note in enumerate(found):
        reading.add(note.place, note_record, note, address=(index,))


def notes(file: File) -> list[Note]:
    """A record's address is its index here."""
    if not file.is_zipped:
        return text.notes(file.text)[0]
    from corpus.formats.anki import package

    return package.notes(file.archive)
