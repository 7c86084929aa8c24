"""A file in, records out. Each format's module is imported only when a file needs it."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import PurePath

from corpus.content import GAP, Gap
from corpus.formats import limits
from corpus.formats.columns import ROLES
from corpus.formats.errors import FormatError
from corpus.formats.gaps import CLOZE
from corpus.formats.languages import detect_by_section, language_code
from corpus.formats.records import X_MARKS, Problem, Reading, ReadOptions, Record
from corpus.wording import counted

__all__ = ["EXTENSIONS", "ROLES", "Problem", "ReadOptions", "Reading", "read"]

EXTENSIONS = (
    *(".csv", ".tsv", ".xlsx", ".xlsm", ".ods", ".json", ".jsonl", ".ndjson"),
    *(".xml", ".gift", ".h5p", ".apkg", ".colpkg", ".txt"),
)

_ZIPPED = (".xlsx", ".xlsm", ".ods", ".h5p", ".apkg", ".colpkg")
_NOT_READ = {
    b"%PDF": "A PDF cannot be imported. Copy its exercises into a table, or paste them as text.",
    b"\xd0\xcf\x11\xe0": "This is an old Office file, or one with a password. Save it as XLSX, without a password.",
    b"\x1f\x8b": "The file is compressed. Unpack it first.",
    b"\x89PNG": "This is a picture, not a file of exercises.",
    b"\xff\xd8\xff": "This is a picture, not a file of exercises.",
}
_JSON = re.compile(r'\s*(?:\{\s*"[^\n]*?"\s*:|\[\s*(?:\{\s*"|"|\]\s*$))')
_XML = re.compile(r"\s*<(?:\?xml|quiz|!--|!DOCTYPE)")
_ANKI_HEADER = re.compile(r"#(?:separator|html|tags|columns|notetype|deck|\w+ column):", re.IGNORECASE)
_GIFT = re.compile(
    r"^[ \t]*(?:\$CATEGORY:|::[^\n]*::)|(?<![{\\])\{\s*(?:[=~#]|(?:T|F|TRUE|FALSE)\s*[#}])", re.MULTILINE
)
_FENCE = re.compile(r"\s*```\w*\n")
_DEFAULTS = ReadOptions()


def read(name: str, data: bytes, options: ReadOptions = _DEFAULTS) -> Reading:
    """Bad rows become `problems`, and the others are still read. A file that cannot be read raises FormatError."""
    reading = Reading()
    with about_file(name, data):
        language = language_code(options.language)
        extension = PurePath(name).suffix.lower()
        if is_zipped(name, data):
            _read_archive(data, options, reading)
        else:
            _read_text(extension, data, options, reading)
        if not (reading.records or reading.problems or reading.skipped):
            raise FormatError("There are no exercises in it.")
    _settle_languages(reading, language)
    _settle_x(reading, options.x_is_empty)
    if gapless := sum(GAP not in record.content.text for record in reading.records):
        reading.note(f"In {counted(gapless, 'exercise')} the text has no gap, so the answer follows it.")
    return reading


@contextmanager
def about_file(name: str, data: bytes) -> Iterator[None]:
    """Refuses what no reader could use, and puts the file's name in front of every refusal."""
    try:
        limits.within_size(len(data), limits.MAX_FILE_BYTES, "The file")
        if not data or data.isspace():
            raise FormatError("The file is empty.")
        for signature, cause in _NOT_READ.items():
            if data.startswith(signature):
                raise FormatError(cause)
        yield
    except FormatError as error:
        raise FormatError(f"{name}: {error}") from error


def is_zipped(name: str, data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") or name.lower().endswith(_ZIPPED)


def _read_archive(data: bytes, options: ReadOptions, reading: Reading) -> None:
    from corpus.formats.archives import Archive

    archive = Archive(data)
    if "h5p.json" in archive.names:
        from corpus.formats import h5p

        h5p.read(archive, reading)
    elif any(name.startswith("collection.anki2") for name in archive.names):
        from corpus.formats import anki_package

        anki_package.read(archive, reading)
    elif "xl/workbook.xml" in archive.names or "content.xml" in archive.names:
        from corpus.formats import tables, workbooks

        reading.format = "OpenDocument spreadsheet" if "content.xml" in archive.names else "Excel workbook"
        tables.read(workbooks.read_workbook(data), options, reading)
    else:
        raise FormatError("The archive is not a workbook, an H5P package or an Anki package.")


def _read_text(extension: str, data: bytes, options: ReadOptions, reading: Reading) -> None:
    from corpus.formats.decoding import decode

    text = _unfenced(decode(data, reading.note))
    start = text[:100_000].lstrip()
    limits.within(text.count("\n"), limits.MAX_LINES, "lines")
    is_table = extension in (".csv", ".tsv")
    if extension == ".xml" or _XML.match(start):
        from corpus.formats import moodle

        moodle.read(text, reading)
    elif extension in (".json", ".jsonl", ".ndjson") or (not is_table and _JSON.match(start)):
        from corpus.formats import json_files

        json_files.read(text, options, reading)
    elif extension == ".gift" or (not is_table and not _ANKI_HEADER.match(start) and _GIFT.search(start)):
        from corpus.formats import gift

        gift.read(text, reading)
    else:
        _read_rows(text, is_table, options, reading)


def _unfenced(text: str) -> str:
    """Text copied from a chat or a wiki comes in a Markdown fence. Its lines keep their numbers."""
    opening = _FENCE.match(text)
    return "\n" * opening[0].count("\n") + text[opening.end() :].rstrip().removesuffix("```") if opening else text


def _read_rows(text: str, is_table: bool, options: ReadOptions, reading: Reading) -> None:
    from corpus.formats import sheets, tables

    lines = text[:100_000].lstrip().split("\n")
    delimiter = sheets.find_delimiter(text)
    has_header = any(sheets.named_columns(line.split(delimiter or "\t")) > bool(delimiter) for line in lines[:10])
    looks_like_anki = CLOZE.search(lines[0]) or (lines[0].startswith("#") and delimiter == "\t")
    if _ANKI_HEADER.match(lines[0]) or (looks_like_anki and not has_header and not options.columns):
        from corpus.formats import anki_text

        anki_text.read(text, reading)
    elif delimiter or is_table or has_header:
        reading.format = "Tab-separated table" if delimiter == "\t" else "CSV"
        tables.read([sheets.read_delimited(text, delimiter)], options, reading)
    else:
        from corpus.formats import lines as plain_lines

        plain_lines.read(text, reading)


def _settle_languages(reading: Reading, language: str) -> None:
    if unknown := [record for record in reading.records if not record.content.language]:
        detected = {} if language else detect_by_section(unknown)
        if detected:
            names = ", ".join(sorted(set(detected.values())))
            reading.note(f"The language was detected from the text: {names}. Name the language if that is wrong.")
        for record in unknown:
            # Nobody else has seen these records yet, and copying each would double the time that reading takes.
            object.__setattr__(record.content, "language", language or detected[record.section])
    reading.languages = dict(Counter(record.content.language for record in reading.records).most_common())


def _settle_x(reading: Reading, x_is_empty: bool) -> None:
    def emptied(record: Record) -> Record:
        return replace(record, content=replace(record.content, gaps=tuple(map(_without_x, record.content.gaps))))

    if x_is_empty:
        reading.records = [emptied(record) for record in reading.records]
    elif count := reading.x_answers:
        reading.note(f"The answer is X in {counted(count, 'gap')}. If X means that nothing goes there, say so.")


def _without_x(gap: Gap) -> Gap:
    def swapped(options: tuple[str, ...]) -> tuple[str, ...]:
        return tuple("" if option in X_MARKS else option for option in options)

    answer, *alternatives = swapped((gap.answer, *gap.alternatives))
    return replace(gap, answer=answer, alternatives=tuple(alternatives), distractors=swapped(gap.distractors))
