"""An .apkg file. It brings its own note types, so it imports in an Anki of any language."""

import re
import sqlite3
import time
import zipfile
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

import orjson

from corpus.formats.anki.notes import Note

# Anki's schema 11, which every version reads. It works out sort fields and checksums again when it imports.
_SCHEMA = """
create table col (id integer primary key, crt, mod, scm, ver, dty, usn, ls, conf, models, decks, dconf, tags);
create table notes (id integer primary key, guid, mid, mod, usn, tags, flds, sfld, csum, flags, data);
create table cards (
    id integer primary key, nid, did, ord, mod, usn, type, queue, due, ivl, factor, reps, lapses, left, odue, odid,
    flags, data
);
create table revlog (id integer primary key, cid, usn, ease, ivl, lastIvl, factor, time, type);
create table graves (usn, oid, type);
"""
# Anki knows a note type by its number, so these never change.
_CLOZE, _BASIC = 1_700_000_170_001, 1_700_000_170_002
_STYLE = ".card { font: 20px sans-serif; text-align: center } .cloze { font-weight: bold; color: #2f6fde }"


def write_notes(notes: Iterable[Note], out: BinaryIO) -> None:
    with TemporaryDirectory() as folder:
        path = Path(folder, "collection.anki2")
        with closing(sqlite3.connect(path)) as database:
            database.executescript(_SCHEMA)
            _fill(database, notes)
            database.commit()
        with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(path, path.name)
            archive.writestr("media", "{}")


def _fill(database: sqlite3.Connection, notes: Iterable[Note]) -> None:
    now, decks = int(time.time()), {"Default": 1}
    first = card = now * 1000
    for place, note in enumerate(notes, 1):
        numbers = sorted({int(number) for number in re.findall(r"\{\{c(\d+)::", note.fields[0])})
        deck = decks.setdefault(note.deck or "Default", first + len(decks))
        values = (
            first + place,
            note.guid,
            _CLOZE if numbers else _BASIC,
            now,
            f" {note.tags} ",
            "\x1f".join(note.fields),
        )
        database.execute("insert into notes values (?, ?, ?, ?, -1, ?, ?, '', 0, 0, '')", values)
        for number in numbers or [1]:
            database.execute(
                "insert into cards values (?, ?, ?, ?, ?, -1, 0, 0, ?, 0, 0, 0, 0, 0, 0, 0, 0, '')",
                (card := card + 1, first + place, deck, number - 1, now, place),
            )
    models = [
        _note_type(_CLOZE, "Dittograph Cloze", ("Text", "Extra"), "{{cloze:Text}}", "{{cloze:Text}}<br>{{Extra}}"),
        _note_type(_BASIC, "Dittograph Basic", ("Front", "Back"), "{{Front}}", "{{FrontSide}}<hr id=answer>{{Back}}"),
    ]
    listings = [{str(each["id"]): each for each in listed} for listed in (models, map(_deck, decks, decks.values()))]
    database.execute(
        "insert into col values (1, ?, ?, ?, 11, 0, 0, 0, '{}', ?, ?, '{}', '{}')",
        (now, first, first, *(orjson.dumps(listing).decode() for listing in listings)),
    )


def _note_type(id: int, name: str, fields: tuple[str, ...], front: str, back: str) -> dict[str, Any]:
    looks = {"sticky": False, "rtl": False, "font": "Arial", "size": 20}
    return {
        **{"id": id, "name": name, "type": int(id == _CLOZE), "mod": 0, "usn": 0, "sortf": 0, "did": 1, "css": _STYLE},
        "flds": [{"name": field, "ord": number, **looks} for number, field in enumerate(fields)],
        "tmpls": [{"name": "Card", "ord": 0, "qfmt": front, "afmt": back, "bqfmt": "", "bafmt": "", "did": None}],
        **{"latexPre": "", "latexPost": "", "req": [[0, "any", [0]]], "tags": [], "vers": []},
    }


def _deck(name: str, id: int) -> dict[str, Any]:
    today = dict.fromkeys(("newToday", "revToday", "lrnToday", "timeToday"), [0, 0])
    return {"id": id, "name": name, "mod": 0, "usn": 0, "desc": "", "dyn": 0, "conf": 1, "collapsed": False, **today}
