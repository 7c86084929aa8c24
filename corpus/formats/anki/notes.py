"""One Anki note as a record, and its fields back again."""

import re
from collections.abc import Sequence
from dataclasses import replace

from corpus.content import Content, Gap
from corpus.formats.errors import FormatError
from corpus.formats.gaps import CLOZE, split_cloze
from corpus.formats.markup import MARK, framed, marked_text, plain, split_instruction, text_and_media, to_html
from corpus.formats.records import Record, Unscored
from corpus.formats.tags import RETIRED, split_tags

USUAL_NOTE_TYPE = "Cloze"
FIELD = re.compile(r"anki_field_([1-9]\d?)")

_SOUND = re.compile(r"\[sound:([^\[\]]+)\]")


def note_record(place: str, fields: Sequence[str], guid: str, deck: str, note_type: str, tags: str) -> Record:
    """`fields` are HTML. All that an export needs to update the note in place goes into `extra`."""
    position = _cloze_position(fields)
    if position is None:
        raise Unscored("Anki note without a cloze")
    if "::image-occlusion:" in fields[position]:
        raise Unscored("image occlusion")
    language, level, own = split_tags(tags.split())
    if RETIRED in own:
        raise Unscored("note tagged as retired")
    content = _content(fields[position])
    extra = {f"anki_field_{number}": field for number, field in enumerate(fields, 1)} | {
        "anki_note_type": "" if note_type == USUAL_NOTE_TYPE else note_type,
        "tags": " ".join(own),
    }
    if fields[0] == _cloze_field(content) and _cloze_position(fields[1:]) is None:
        del extra["anki_field_1"]
    content = replace(content, language=language, extra={key: value for key, value in extra.items() if value})
    return Record(content, guid, deck, level, place=place)


def note_fields(content: Content) -> list[str]:
    """An unedited note goes back as it came. An edited one keeps its cloze numbers, and so its cards, if it can."""
    kept = {int(match[1]): str(value) for name, value in content.extra.items() if (match := FIELD.fullmatch(name))}
    fields = [kept.get(number, "") for number in range(1, max(kept, default=1) + 1)]
    position = _cloze_position(fields) or 0
    if not _says_the_same(fields[position], content):
        fields[position] = _cloze_field(content, CLOZE.findall(fields[position]))
    return fields


def _cloze_position(fields: Sequence[str]) -> int | None:
    return next((number for number, field in enumerate(fields) if CLOZE.search(field)), None)


def _says_the_same(field: str, content: Content) -> bool:
    try:
        return _cloze_field(_content(field)) == _cloze_field(content) if CLOZE.search(field) else False
    except FormatError:
        return False


def _content(field: str) -> Content:
    instruction, markup = split_instruction(field)
    pieces, raw_gaps = split_cloze(_SOUND.sub("", markup))
    gaps = tuple(Gap(plain(gap.answer), hint=plain(gap.hint)) for gap in raw_gaps)
    text, media = text_and_media(MARK.join(pieces))
    return Content(marked_text(text, gaps), gaps, instruction=instruction, media=(*media, *_SOUND.findall(markup)))


def _cloze_field(content: Content, openings: Sequence[str] = ()) -> str:
    if len(openings) != len(content.gaps):
        openings = [f"{{{{c{number}::" for number in range(1, len(content.gaps) + 1)]
    *heads, tail = (to_html(piece, "{}").replace("[sound:", "&#91;sound:") for piece in content.pieces)
    body = "".join(
        f"{head}{opening}{to_html(gap.answer, '{}:')}{gap.hint and '::' + to_html(gap.hint, '{}:')}}}}}"
        for head, opening, gap in zip(heads, openings, content.gaps, strict=True)
    )
    return framed(body + tail, content, "{}")
