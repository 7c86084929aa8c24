"""Writing a file so that it is either whole or absent."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def drafting(target: Path) -> Iterator[Path]:
    """A private file beside the target, which takes the target's place only if the block succeeds."""
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.")
    try:
        yield Path(name)
        os.fsync(handle)
        Path(name).replace(target)
    finally:
        os.close(handle)
        Path(name).unlink(missing_ok=True)
