"""One Anki note as a record."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from corpus.content import Content, Gap
from corpus.formats import questions
from corpus.formats.errors import FormatError
from corpus.formats.gaps import CLOZE, split_cloze
from corpus.formats.markup import MARK, marked_text, plain, text_and_media, unframed
from corpus.formats.records import Record, Unscored
from corpus.formats.tags import RETIRED, split_tags

USUAL_NOTE_TYPE = "Cloze"

# Anki shows ` 新聞[しんぶん]` as the word with its reading above it, and without the space.
_FURIGANA = re.compile(r" ?((?:\{\{c\d+::)?[\u3005\u3400-\u9fff]{1,20})\[[\u3041-\u30ff]+\]")
_SOUND = re.compile(r"\[sound:([^\[\]]+)\]")


class Note(NamedTuple):
    """`fields` are HTML, even if the file's were not. `tags` is None if the file has no place for them."""

    place: str
    fields: list[str]
    guid: str = ""
    note_type: str = ""
    deck: str = ""
    tags: str | None = None
    is_html: bool = True
    # Its number in a text file.
    row: int = 0
    # Why its row could not be read.
    damage: str = ""


def note_record(place: str, note: Note) -> Record:
    if note.damage:
        raise FormatError(note.damage)
    fields, position = note.fields, _cloze_position(note.fields)
    if position is not None and "::image-occlusion:" in fields[position]:
        raise Unscored("image occlusion")
    language, level, own = split_tags((note.tags or "").split())
    if RETIRED in own:
        raise Unscored("note tagged as retired")
    extra = {f"anki_field_{number}": field for number, field in enumerate(fields, 1)} | {
        "anki_note_type": "" if note.note_type == USUAL_NOTE_TYPE else note.note_type,
        "tags": " ".join(own),
    }
    if position is None:
        front, back = sides(fields)
        content = _card(fields[front], fields[back])
        del extra[f"anki_field_{front + 1}"], extra[f"anki_field_{back + 1}"]
    else:
        content = _content(fields[position])
        del extra[f"anki_field_{position + 1}"]
    content = replace(content, language=language, extra={key: value for key, value in extra.items() if value})
    return Record(content, note.guid, note.deck, level, place=place)


def sides(fields: Sequence[str]) -> tuple[int, int]:
    """Which fields of a note without a cloze are its front and its back: the first two with text, after any number."""
    texts = {number: text for number, field in enumerate(fields) if (text := plain(_SOUND.sub("", field)))}
    filled = list(texts)[len(texts) > 2 and texts.get(0, "").isdecimal() :]
    if len(filled) < 2:
        raise Unscored("Anki note with text on one side only")
    return filled[0], filled[1]


def _card(front: str, back: str) -> Content:
    instruction, context, markup = unframed(_FURIGANA.sub(r"\1", front))
    content = questions.card(_SOUND.sub("", markup), plain(_SOUND.sub("", _FURIGANA.sub(r"\1", back))))
    return replace(content, context=context, instruction=instruction, media=(*content.media, *_SOUND.findall(markup)))


def _cloze_position(fields: Sequence[str]) -> int | None:
    return next((number for number, field in enumerate(fields) if CLOZE.search(field)), None)


def _content(field: str) -> Content:
    instruction, context, markup = unframed(_FURIGANA.sub(r"\1", field))
    pieces, raw_gaps = split_cloze(_SOUND.sub("", markup))
    gaps = tuple(Gap(plain(gap.answer), hint=plain(gap.hint)) for gap in raw_gaps)
    text, media = text_and_media(MARK.join(pieces))
    return Content(
        marked_text(text, gaps), gaps, context=context, instruction=instruction, media=(*media, *_SOUND.findall(markup))
    )
