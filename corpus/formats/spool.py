"""For a writer that must see every row before it can write the first line."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from typing import Any

import orjson

from corpus.formats.limits import MEGABYTE


@contextmanager
def spooled(rows: Iterable[Any]) -> Iterator[Iterator[Any]]:
    """Runs through the rows at once, and gives them again. Many wait on disk, not in memory."""
    with SpooledTemporaryFile(8 * MEGABYTE) as file:
        for row in rows:
            file.write(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE))
        file.seek(0)
        yield map(orjson.loads, file)
