"""Which files of a folder hold exercises."""

import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from corpus.formats.reading import EXTENSIONS, Reading
from dittograph.scanner import baseline
from dittograph.scanner.output import table

# Hidden files, Office's lock files, and what any repository has.
_NEVER = re.compile(
    r"\.|~\$|node_modules$|__pycache__$|site-packages$"
    r"|(?i:readme|licen[cs]e|changelog|contributing|requirements|package|package-lock)\.(?:md|txt|json)$"
)
# A file of these kinds is a bank. Any other, such as JSON or plain text, is as likely to be something else.
_BANKS = frozenset({".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".jsonl", ".gift", ".h5p", ".apkg", ".colpkg"})
# So many make a bank of any file, however many of its other rows are bad.
_MANY_EXERCISES = 10
_OWN_OUTPUT = (
    re.escape(baseline.HEADING),
    r"\w+: .*\n  --> ",
    r"Found .* in [\d,]+ exercise",
    r'\{"exercises":\d',
    r'\{\s*"\$schema": .*sarif',
    r"<!doctype html>[\s\S]{,2000}Dittograph report</title>",
)


def files_in(folder: Path, exclude: Collection[str]) -> Iterator[Path]:
    """In the order of their names. A pattern is matched from the right: `drafts`, `*.old.csv`, `a1/test-*`."""

    def is_wanted(path: Path) -> bool:
        return not _NEVER.match(path.name) and not any(path.absolute().match(pattern) for pattern in exclude)

    for parent, folders, names in os.walk(folder, onerror=_raise):
        folders[:] = sorted(name for name in folders if is_wanted(Path(parent, name)))
        paths = (Path(parent, name) for name in sorted(names))
        yield from (path for path in paths if path.suffix.lower() in EXTENSIONS and is_wanted(path))


def is_own_output(data: bytes) -> bool:
    """Whether it begins as a scan's baseline, text, JSON, SARIF or report does."""
    start = data[:4000].decode(errors="replace").replace("\r", "")
    return any(re.match(pattern, start) for pattern in _OWN_OUTPUT)


def is_a_bank(path: Path, reading: Reading) -> bool:
    """A table whose rows cannot be read is a bank with faults. Notes in which a line looks like an exercise are not."""
    if set(table.HEADER) <= set(reading.columns):
        return False
    return path.suffix.lower() in _BANKS or len(reading.records) >= min(len(reading.problems), _MANY_EXERCISES)


def _raise(error: OSError) -> None:
    raise error
