"""Writes a document's headings, lists, bold words and tables as the Markdown that the worksheet reader takes."""

import io
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

import docx
from docx.document import Document
from docx.table import Table
from docx.text.paragraph import Paragraph
from docx.text.run import Run

from corpus.content import GAP
from corpus.formats import limits
from corpus.formats.errors import FormatError
from corpus.formats.files import File
from corpus.formats.records import Reading, ReadOptions
from corpus.formats.worksheet.reader import read_lines

_LETTERS = "abcdefghijklmnopqrstuvwxyz"


def read(file: File, options: ReadOptions, reading: Reading) -> None:
    reading.format = "Word document"
    # The library unpacks every part, so each is read within the limits first.
    for name in file.members:
        limits.within(file.archive.read(name).count(b"<w:"), limits.MAX_XML_TAGS, "XML tags")
    try:
        lines = list(_lines(docx.Document(io.BytesIO(file.data))))
    except FormatError:
        raise
    except Exception as error:  # The library has no error of its own for a damaged part.
        raise FormatError(f"The Word document is damaged ({error}).") from error
    read_lines(lines, options, reading, unit="paragraph")


def _lines(document: Document) -> Iterator[tuple[int, str]]:
    numbering = _Numbering(document)
    styles = {style.style_id: style for style in document.styles}
    for number, block in enumerate(document.iter_inner_content(), 1):
        if isinstance(block, Table):
            for row in block.rows:
                limits.within(len(row.cells), limits.MAX_COLUMNS, "columns")
                cells = (" ".join(cell.text.replace("|", "\\|").split()) for cell in row.cells)
                yield number, f"| {' | '.join(cells)} |"
            yield number, ""
            continue
        style = styles.get(block._p.style)
        name = (style and style.name) or ""
        if name == "Title" or name.startswith("Heading "):
            yield number, f"{'#' * (1 + int(name[-1]) if name[-1].isdecimal() else 1)} {block.text}"
        else:
            lists = block._p.xpath("w:pPr/w:numPr") or (style.element.xpath("w:pPr/w:numPr") if style else [])
            label = numbering.label(lists[0]) if lists and block.text.strip() else ""
            yield from ((number, line) for line in (label + _text(block)).split("\n"))


def _text(paragraph: Paragraph) -> str:
    runs = [run for part in paragraph.iter_inner_content() for run in ([part] if isinstance(part, Run) else part.runs)]
    pieces = []
    for (is_bold, is_blank), alike in groupby(
        runs, lambda run: (bool(run.bold), bool(run.underline) and run.text.isspace())
    ):
        text = "".join(run.text for run in alike)
        is_marked = is_bold and any(map(str.isalnum, text)) and "\n" not in text
        pieces.append(GAP if is_blank else text.replace(text.strip(), f"**{text.strip()}**") if is_marked else text)
    return "".join(pieces)


class _Numbering:
    """Word does not store the numbers and letters of a list, so they are counted here."""

    def __init__(self, document: Document) -> None:
        parts = (link.target_part for link in document.part.rels.values() if link.reltype.endswith("/numbering"))
        self._definitions = next((part.element for part in parts), None)
        self._counts: dict[int, Counter[int]] = {}

    def label(self, properties: object) -> str:
        list_id, level = (getattr(getattr(properties, name), "val", 0) for name in ("numId", "ilvl"))
        if self._definitions is None or not list_id:
            return ""
        counts = self._counts.setdefault(list_id, Counter())
        counts[level] += 1
        for deeper in range(level + 1, 9):
            counts[deeper] = 0
        shared = f"w:abstractNum[@w:abstractNumId = ../w:num[@w:numId = {list_id}]/w:abstractNumId/@w:val]"
        definition = f"{shared}/w:lvl[@w:ilvl = {level}]"
        style = self._definitions.xpath(f"string({definition}/w:numFmt/@w:val)")
        count = counts[level] + int(self._definitions.xpath(f"string({definition}/w:start/@w:val)") or 1) - 1
        mark = (
            "-" if style == "bullet" else f"{_LETTERS[(count - 1) % 26]})" if style.endswith("Letter") else f"{count}."
        )
        return f"{'  ' * level}{mark} "
