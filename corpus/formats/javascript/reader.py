"""Reads the lists and objects of a program, or of a web page's scripts, as one document."""

import re

from corpus.formats.fields.documents import read_program
from corpus.formats.files import File
from corpus.formats.javascript import is_web_page
from corpus.formats.javascript.literals import literals
from corpus.formats.records import Reading, ReadOptions

_SCRIPT_TAG = re.compile(r"</?script\b[^<>]*>", re.IGNORECASE)


def read(file: File, options: ReadOptions, reading: Reading) -> None:
    reading.format = "JavaScript"
    text = file.text
    if is_web_page(file):
        # The scripts keep their line numbers.
        text = ";".join(part if n % 2 else "\n" * part.count("\n") for n, part in enumerate(_SCRIPT_TAG.split(text)))
    read_program(literals(text), options, reading, "a web page" if is_web_page(file) else "program code")
