"""Reads a package or a text export."""

from corpus.formats.anki import HEADER, text
from corpus.formats.files import File
from corpus.formats.records import Reading, ReadOptions
from corpus.formats.table import reader as table


def read(file: File, options: ReadOptions, reading: Reading) -> None:
    if file.is_zipped:
        from corpus.formats.anki import package

        package.read(file.archive, reading)
    elif options.columns and not HEADER.match(file.start):
        table.read(file, options, reading)  # Someone who names columns takes the file for a table.
    else:
        text.read(file.text, reading)
