"""Records as a text file that Anki imports, updating the notes whose GUID it knows."""

import csv
import io
from collections import Counter
from collections.abc import Sequence

from corpus.content import GAP
from corpus.formats.anki.notes import FIELD, USUAL_NOTE_TYPE, note_fields
from corpus.formats.losses import losses, lost_fields
from corpus.formats.records import Record, Written
from corpus.formats.tags import RETIRED, own_tags
from corpus.wording import counted

_HEADER = "#separator:tab\n#html:true\n#guid column:1\n#notetype column:2\n#deck column:3\n#tags column:4\n"
_LOSSES = {
    "Anki has no distractors, so they were left out of {}.": lambda content: any(
        gap.distractors for gap in content.gaps
    ),
    "Anki has one answer for a gap, so the alternatives were left out of {}.": lambda content: any(
        gap.alternatives for gap in content.gaps
    ),
    "Explanations, and hints for a whole exercise, were left out of {}.": lambda content: (
        content.hint or any(gap.explanation for gap in content.gaps)
    ),
    "A note needs a gap, so one was added at the end of {}.": lambda content: GAP not in content.text,
    "Only the names of pictures and sounds are kept for {}. The files must be in Anki's media folder.": (
        lambda content: content.media
    ),
}
_ALWAYS = "Anki updates the notes that it already has, but does not reorder them or move them to another deck."


def write(records: Sequence[Record], retired: Sequence[Record]) -> Written:
    # Without a GUID Anki matches a note by its text, and would tag the copy that was kept.
    tagged = [record for record in retired if record.id]
    uses = Counter(record.id for record in (*records, *tagged))
    rows = [
        _row(record, f"{record.source}:{record.id}" if record.id and uses[record.id] > 1 else record.id, more_tags)
        for group, more_tags in ((records, []), (tagged, [RETIRED]))
        for record in group
    ]
    out = io.StringIO()
    width = max(map(len, rows), default=0)
    writer = csv.writer(out, delimiter="\t", lineterminator="\n", quoting=csv.QUOTE_ALL)
    writer.writerows(row + [""] * (width - len(row)) for row in rows)

    said = [_ALWAYS]
    if tagged:
        said.append(
            f"Anki cannot delete by import. Search for tag:{RETIRED} and delete {counted(len(tagged), 'note')}."
        )
    if untagged := len(retired) - len(tagged):
        said.append(f"Without an id, {counted(untagged, 'retired exercise')} cannot be tagged. Use the change list.")
    fields = [name for record in records for name in record.content.extra if FIELD.fullmatch(name)]
    said += losses(records, _LOSSES) + lost_fields(records, [*fields, "tags", "anki_note_type"])
    return Written((_HEADER + out.getvalue()).encode(), said)


def _row(record: Record, guid: str, more_tags: list[str]) -> list[str]:
    extra = record.content.extra
    given = extra.get("tags") or []
    tags = [*map(str, given if isinstance(given, list) else [given]), *own_tags(record), *more_tags]
    # As an entity the first sign looks the same in Anki, and a spreadsheet takes it for no formula.
    fields = [
        f"&#{ord(field[0])};{field[1:]}" if field.startswith(("=", "+", "-", "@")) else field
        for field in note_fields(record.content)
    ]
    return [guid, str(extra.get("anki_note_type") or USUAL_NOTE_TYPE), record.section, " ".join(tags), *fields]
