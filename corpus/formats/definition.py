"""What a format's folder says about itself, in its `__init__.py`, before any of its code is loaded."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from corpus.formats.files import File


class Match(IntEnum):
    """How well a file fits a format. The best fit reads it."""

    NO = 0
    ANY_TEXT = 1
    SHAPE = 2
    LAYOUT = 3
    MARKS = 4
    EXTENSION = 5
    SURE = 6


class Writer(NamedTuple):
    """`function` is in the folder's writer.py, and writes records to a binary file."""

    label: str
    extension: str
    content_type: str
    function: str = "write"


@dataclass(frozen=True, slots=True)
class Format:
    """The folder's reader.py has `read(file, options, reading)`. `writers` are by the name that an export asks for."""

    package: str
    extensions: tuple[str, ...]
    match: Callable[[File], Match]
    writers: dict[str, Writer] = field(default_factory=dict)
    # The folder has an updater.py, which gives such a file back with the changes in it.
    updates: bool = False

    @property
    def family(self) -> str:
        return self.package.rpartition(".")[2]

    def load(self, module: str) -> ModuleType:
        return import_module(f"{self.package}.{module}")
