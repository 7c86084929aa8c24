"""The command-line arguments that say which files to read and how, for every command that reads any."""

import glob
import sys
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from pathlib import Path

from corpus.errors import Refused
from corpus.formats.limits import MAX_FILE_BYTES
from corpus.formats.reading import ROLES, Reading

STANDARD_INPUT = "-"


def add_reading_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("reading the files").add_argument
    add("--language", default="", metavar="XX", help="for rows that name none (default: detected)")
    add("--column", action="append", default=[], metavar="HEADER=ROLE", help=f"roles: {', '.join(ROLES)}")
    add("--header-row", type=int, metavar="N", help="the row that names a table's columns; 0 if there is none")
    add("--encoding", default="", metavar="NAME", help="of text files, such as cp1252 (default: detected)")
    add("--x-is-empty", action="store_true", help="the answer X means that nothing goes in the gap")
    add("--skip-bad-rows", action="store_true", help="go on with the rest where some rows cannot be read")


def column_roles(arguments: list[str]) -> dict[str, str]:
    if malformed := [text for text in arguments if "=" not in text]:
        raise Refused(f"--column takes HEADER=ROLE, such as Satz=text, and not “{malformed[0]}”.")
    return {header.strip(): role.strip() for header, _, role in (text.rpartition("=") for text in arguments)}


def check_columns(named: Iterable[str], readings: Iterable[Reading]) -> None:
    headers = {header.strip().casefold() for reading in readings for header in reading.columns}
    if unknown := [header for header in named if header.casefold() not in headers]:
        raise Refused(f"No file has a column “{unknown[0]}”. The columns are: {', '.join(sorted(headers)) or 'none'}.")


def expand_wildcards(names: Iterable[str]) -> Iterator[str]:
    """No shell of Windows does it. As in other shells, hidden files are left out. A `[` stands for itself."""
    for name in names:
        if not {"*", "?"} & set(name) or Path(name).exists():
            yield name
        elif matches := glob.glob(name.replace("[", "[[]"), recursive=True):  # noqa: PTH207
            # Office's lock files are hidden there by a flag, and not by a dot.
            yield from sorted(match for match in matches if not Path(match).name.startswith("~$"))
        else:
            raise Refused(f"No file matches {name}.")


def contents_of(paths: Iterable[str]) -> Iterator[tuple[str, bytes]]:
    """One byte past the limit is enough for the reader to refuse a file."""
    for path in dict.fromkeys(paths):
        if path == STANDARD_INPUT:
            yield "Standard input", sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        else:
            with Path(path).open("rb") as file:
                yield path, file.read(MAX_FILE_BYTES + 1)
