"""Giving Anki its notes back: only those that changed, under their own GUIDs, so that review history stays.

A text file without GUIDs cannot update notes. It is given back whole instead, like any table.
An address is the note's index among the file's notes.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress

from corpus.content import GAP
from corpus.formats.anki import writer
from corpus.formats.anki.edits import edited_fields
from corpus.formats.anki.notes import Note
from corpus.formats.anki.reader import notes
from corpus.formats.edits.layout import Entry, Layout
from corpus.formats.edits.splices import Unfit
from corpus.formats.edits.texts import Original, SavedText
from corpus.formats.files import File
from corpus.formats.table.grids import delimited
from corpus.formats.table.grids.rows import Row, Rows
from corpus.formats.tags import RETIRED

NOT_KEPT = (
    "was exported from Anki without its HTML or its tags, so updating its notes would erase pictures, sounds, "
    "formatting or tags. Export it again with every box ticked, and import that."
)
_WITHOUT_GUIDS = (
    "The file has no unique identifiers, so Anki cannot update its notes. Imported into a collection that has them, an "
    "edited note would arrive as a second one, and a retired one would stay. There, follow the change list, or export "
    "from Anki again with “Include unique identifier” ticked and import that here."
)
_WITH_GUIDS = "The file has only the notes that changed. Import it into Anki with “Existing notes: Update”."
_MARKUP = re.compile(r"</|<br|&#?\w+;")
_DELETE = f"Anki cannot delete by import. Search for tag:{RETIRED} there, and delete those notes."


def worth_keeping(original: Original) -> bytes:
    if original.is_zipped:
        return _without_media(original.data)
    is_safe = is_whole(original) or all(note.is_html and note.tags is not None for note in _notes(original))
    return original.data if is_safe else b""


def is_whole(original: Original) -> bool:
    return not original.is_zipped and "#guid column:" not in SavedText(original).text[:2000].lower()


def is_native(original: Original) -> bool:
    """A table of clozes without Anki's header lines was made elsewhere."""
    return original.is_zipped or SavedText(original).text.startswith("#")


def remarks(original: Original, has_retired: bool) -> list[str]:
    return [_WITHOUT_GUIDS] if is_whole(original) else [_WITH_GUIDS, *[_DELETE] * has_retired]


def update(original: Original, layout: Layout) -> bytes:
    if is_whole(original):
        return _whole_file(original, layout) if layout.places or layout.tail else original.data
    known = _notes(original)
    changed = [note for entry in layout.entries for note in _changed(entry, known)]
    for record in layout.retired:
        note = known[int(record.address[0])]
        changed.append(note._replace(tags=f"{note.tags} {RETIRED}".strip()))
    width = max((len(note.fields) for note in changed), default=0)
    # Without a note type in the file, Anki asks for it.
    note_type = "" if known[0].note_type else "Cloze" if writer.has_cloze(known[0]) else "Basic"
    writer.write_notes(changed, out := io.BytesIO(), width, note_type)
    return out.getvalue()


def joinable(original: Original, data: bytes, section: str) -> list[Note]:
    """What `update` wrote, for a file that has other exercises too."""
    return [] if is_whole(original) else notes(File("notes.txt", data))


def _notes(original: Original) -> list[Note]:
    return notes(File(original.name, original.data, encoding=original.options.encoding))


def _changed(entry: Entry, known: list[Note]) -> Iterator[Note]:
    if entry.was is None:
        is_cloze = GAP in entry.now.content.text or all(map(writer.has_cloze, known))
        like = next((note for note in known if writer.has_cloze(note) == is_cloze), None)
        if like and writer.makes_a_card(entry.now):
            yield writer.note_of(entry.now, is_cloze)._replace(note_type=like.note_type)
    elif entry.is_edited:
        note = known[int(entry.was.address[0])]
        with suppress(Unfit):
            yield note._replace(fields=edited_fields(note.fields, entry.was.content, entry.now.content))


def _whole_file(original: Original, layout: Layout) -> bytes:
    saved, known, separator = SavedText(original), _notes(original), original.reading.delimiter
    written = list(delimited.raw_rows(list(saved.lines()), separator, comment="#"))

    top = saved.text[:2000].lower()
    skipped = [int(number) - 1 for number in re.findall(r"^#\w+ column:(\d+)", top, re.MULTILINE)]

    def row_of(entry: Entry) -> Iterator[Row]:
        if entry.was:
            number = known[int(entry.was.address[0])].row
            before = after = delimited.cells_of(written[number - 1], separator)
            is_html = "#html:true" in top or ("#html:false" not in top and bool(_MARKUP.search(written[number - 1])))
            with suppress(Unfit):
                if entry.is_edited:
                    after = edited_fields(before, entry.was.content, entry.now.content, is_html, skipped)
            yield Row(number, {column: text for column, text in enumerate(after) if text != before[column]})
        elif writer.makes_a_card(entry.now) and (GAP in entry.now.content.text) == writer.has_cloze(known[-1]):
            fields = iter(writer.note_of(entry.now, writer.has_cloze(known[-1])).fields)
            width = len(delimited.cells_of(written[known[-1].row - 1], separator))
            yield Row(known[-1].row, {column: next(fields, "") for column in range(width) if column not in skipped})

    rows: Rows = {
        known[int(address[0])].row: [row for entry in entries for row in row_of(entry)]
        for address, entries in layout.places.items()
    }
    rows.setdefault(known[-1].row, [Row(known[-1].row)]).extend(row for entry in layout.tail for row in row_of(entry))
    return saved.encoded(delimited.rewritten(written, rows, separator, guard=str))


def _without_media(data: bytes) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as package, zipfile.ZipFile(out, "w") as kept:
        newest = max(name for name in package.namelist() if name.startswith("collection.anki2"))
        kept.writestr(newest, package.read(newest))
    return out.getvalue()
