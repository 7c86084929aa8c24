"""Going through many rows without holding them twice."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from typing import IO, Any, TypeVar

import orjson

from corpus.formats.limits import MEGABYTE

_Row = TypeVar("_Row")


def used_up(rows: list[_Row]) -> Iterator[_Row]:
    """Each row leaves the list as it is given."""
    rows.reverse()
    while rows:
        yield rows.pop()


def spool_file() -> IO[bytes]:
    """In memory while it is small."""
    return SpooledTemporaryFile(8 * MEGABYTE)


@contextmanager
def spooled(rows: Iterable[Any]) -> Iterator[Iterator[Any]]:
    """For a writer that must see every row before it writes the first. Many wait on disk, not in memory."""
    with spool_file() as file:
        for row in rows:
            file.write(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE))
        file.seek(0)
        yield map(orjson.loads, file)
