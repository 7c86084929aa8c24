"""Anki's .apkg and .colpkg packages: a zip around an SQLite database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing

import orjson
import zstandard

from corpus.formats import limits
from corpus.formats.anki.notes import Note
from corpus.formats.archives import Archive
from corpus.formats.errors import FormatError

# Newest first: beside a newer collection, the oldest is a decoy that only says to update Anki.
_COLLECTIONS = ("collection.anki21b", "collection.anki21", "collection.anki2")
_SEPARATOR = "\x1f"


def notes(archive: Archive) -> list[Note]:
    try:
        with closing(sqlite3.connect(":memory:")) as database:
            database.deserialize(_collection(archive))
            return list(_notes(database))
    except FormatError:
        raise
    except (sqlite3.Error, zstandard.ZstdError, ValueError, TypeError, LookupError, AttributeError) as error:
        raise FormatError(f"The collection in the package is damaged ({error}).") from error


def _collection(archive: Archive) -> bytearray:
    name = next((name for name in _COLLECTIONS if name in archive.names), _COLLECTIONS[-1])
    data = _unpacked(archive.read(name)) if name.endswith("b") else bytearray(archive.read(name))
    # These two bytes flag a write-ahead log, which a database in memory cannot have.
    data[18:20] = b"\1\1"
    return data


def _unpacked(packed: bytes) -> bytearray:
    """Measured before it is kept, so that a few kilobytes cannot take up the whole limit in memory."""
    size, decompressor = 0, zstandard.ZstdDecompressor()
    for chunk in decompressor.read_to_iter(packed):
        size += len(chunk)
        limits.within_size(size, limits.MAX_UNPACKED_BYTES, "Unpacked, the file")
    data = bytearray(size)
    decompressor.stream_reader(packed).readinto(data)
    return data


def _notes(database: sqlite3.Connection) -> Iterator[Note]:
    """Deck by deck, in the order in which learners meet the new cards."""
    database.create_collation("unicase", lambda left, right: (left > right) - (left < right))
    schema = dict(database.execute("select name, sql from sqlite_master where type in ('table', 'view')"))
    if any(sql.split()[1].lower() == "view" for sql in schema.values()):
        raise FormatError("The collection defines views, which Anki never does. It is not read.")
    if "decks" in schema:
        decks, note_types = (
            dict(database.execute(f"select id, name from {table}")) for table in ("decks", "notetypes")
        )
    else:
        decks, note_types = (
            {int(key): entry["name"] for key, entry in orjson.loads(listing).items()}
            for listing in database.execute("select decks, models from col").fetchone()
        )
    limits.within(database.execute("select count(*) from notes").fetchone()[0], limits.MAX_ROWS, "notes")
    # `due` is a position only while a card is new (type 0). `odid` is the home of a card in a filtered deck.
    first_cards = {
        note: (decks.get(home or deck, "").replace(_SEPARATOR, "::"), due if card_type == 0 and not home else 0)
        for note, deck, home, card_type, due in database.execute(
            "select nid, did, odid, type, due from cards order by ord desc"
        )
    }
    rows = database.execute("select id, guid, mid, tags, flds from notes order by id")
    ordered = sorted(rows, key=lambda row: first_cards.get(row[0], ("", 0)))
    for number, (note, guid, type_id, tags, fields) in enumerate(ordered, 1):
        deck, note_type = first_cards.get(note, ("", 0))[0], str(note_types.get(type_id, ""))
        yield Note(f"note {number}", str(fields).split(_SEPARATOR), str(guid), note_type, deck, str(tags))
