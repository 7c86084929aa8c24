"""Records as new Anki notes, in a text file or a package. A record's id becomes its note's GUID."""

import codecs
import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import BinaryIO

from corpus.content import GAP, Content, Gap
from corpus.formats.anki.notes import Note
from corpus.formats.gaps import CLOZE
from corpus.formats.losses import MEDIA, unplaced_fields
from corpus.formats.markup import framed, to_html
from corpus.formats.records import Record
from corpus.formats.spool import spooled
from corpus.formats.styles import styled, with_styles
from corpus.formats.tags import own_tags

_NEW_NOTES = "These arrive as new notes. A later export of this corpus updates them, but deletes and moves none."
NOTES = {
    "anki": (_NEW_NOTES, "In an Anki that is not in English, choose the note type as you import, or take the package."),
    "apkg": (_NEW_NOTES,),
}


def write(records: Iterable[Record], out: BinaryIO, given: Iterable[Note] = ()) -> None:
    """`given` are notes that Anki has already. A text file gives all its new notes one note type."""
    known, has_gaps = list(given), False

    def both_ways(record: Record) -> tuple[object, ...]:
        nonlocal has_gaps
        has_gaps |= GAP in record.content.text
        return tuple(note_of(record, is_cloze=True)), tuple(note_of(record, is_cloze=False))

    with spooled(map(both_ways, filter(makes_a_card, records))) as rows:
        is_cloze = has_gaps or any(map(has_cloze, known))
        note_type = next((note.note_type for note in known if has_cloze(note) == is_cloze), "")
        note_type = note_type or ("Cloze" if is_cloze else "Basic")
        new = (Note(*row[0 if is_cloze else 1])._replace(note_type=note_type) for row in rows)
        width = max((len(note.fields) for note in known), default=2)
        write_notes(chain(known, new), out, width, "" if known else note_type)


def write_package(records: Iterable[Record], out: BinaryIO) -> None:
    from corpus.formats.anki.package_writer import write_notes

    write_notes((note_of(each, GAP in each.content.text) for each in filter(makes_a_card, records)), out)


def write_notes(notes: Iterable[Note], out: BinaryIO, width: int, note_type: str = "") -> None:
    """Anki drops a row whose note type it does not know, but asks where the one for the whole file is unknown."""
    names = ["guid", "deck", "tags"] if note_type else ["guid", "notetype", "deck", "tags"]
    header = [f"#notetype:{note_type}\n"] * bool(note_type) + [
        f"#{name} column:{n}\n" for n, name in enumerate(names, 1)
    ]
    out.write("".join(["#separator:tab\n#html:true\n", *header]).encode())
    writer = csv.writer(codecs.getwriter("utf-8")(out), delimiter="\t", lineterminator="\n", quoting=csv.QUOTE_ALL)
    for note in notes:
        own = {"guid": note.guid, "notetype": note.note_type, "deck": note.deck, "tags": note.tags}
        writer.writerow([*(own[name] for name in names), *note.fields, *[""] * (width - len(note.fields))])


def losses(record: Record) -> Iterator[str]:
    content = record.content
    if not makes_a_card(record):
        yield "An open question without a model answer makes no card, and is left out."
    if content.is_chosen and content.type != "truefalse":
        yield "Anki has no wrong options: the learner recalls the answer and does not choose it."
    if any(gap.alternatives and not gap.all_required for gap in content.gaps):
        yield "Anki shows one answer, so the other accepted answers are only a remark on the back."
    if content.type == "matching":
        yield "A matching exercise becomes one card with all its pairs on the back."
    if content.media:
        yield MEDIA
    yield from unplaced_fields(content, ["tags"])


def makes_a_card(record: Record) -> bool:
    return record.content.type != "open" or bool(record.content.gaps[0].answer)


def has_cloze(note: Note) -> bool:
    return any(map(CLOZE.search, note.fields))


def note_of(record: Record, is_cloze: bool) -> Note:
    content, given = styled(record.content), record.content.extra.get("tags") or []
    tags = given if isinstance(given, list) else str(given).split("," if "," in str(given) else None)
    tags = ["_".join(str(tag).split()) for tag in (*tags, *own_tags(record))]
    others = [other for gap in content.gaps if not gap.all_required for other in gap.alternatives]
    remarks = [" / ".join(others), *(gap.explanation for gap in content.gaps)]
    back = [to_html(remark) for remark in remarks if remark]
    if GAP in content.text:
        body = cloze_text(content)
    else:
        body = _text(content.text) + _lines([" / ".join(content.tokens) * _hides_its_tokens(content), content.hint])
        body += f"<br>{cloze(Gap(_key(content)), 1)}" * is_cloze
        back = back if is_cloze else [to_html(_key(content)), *back]
    fields = [with_styles(framed(body, content, "{}")), with_styles("<br>".join(back))]
    # As an entity the first sign looks the same in Anki, and a spreadsheet takes it for no formula.
    fields = [f"&#{ord(text[0])};{text[1:]}" if text.startswith(("=", "+", "-", "@")) else text for text in fields]
    return Note("", fields, record.id, deck=record.section, tags=" ".join(tags))


def cloze_text(content: Content) -> str:
    gaps = map(cloze, content.gaps, range(1, len(content.gaps) + 1))
    return "".join(_text(piece) + gap for piece, gap in zip(content.pieces, [*gaps, ""], strict=True))


def cloze(gap: Gap, number: int) -> str:
    return f"{{{{c{number}::{in_cloze(gap.answer)}{gap.hint and '::' + in_cloze(gap.hint)}}}}}"


def in_cloze(text: str) -> str:
    return to_html(text, "{}:")


def _text(text: str) -> str:
    return to_html(text, "{}").replace("[sound:", "&#91;sound:")


def _lines(texts: Sequence[str]) -> str:
    return "".join(f"<br>{_text(text)}" for text in texts if text)


def _hides_its_tokens(content: Content) -> bool:
    return not all(token in content.text for token in content.tokens)


def _key(content: Content) -> str:
    gap = content.gaps[0]
    if content.pairs:
        return "\n".join(map(" = ".join, content.pairs))
    return " + ".join((gap.answer, *gap.alternatives)) if gap.all_required else gap.answer
