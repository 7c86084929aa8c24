"""How to scan: from a `dittograph.toml`, from the command line, or from the arguments of `dittograph.scan`."""

import os
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from corpus.formats.languages import UNDETERMINED
from corpus.formats.reading import ReadOptions
from dittograph.scanner.errors import BadInput
from dittograph.scanner.sources import PathName
from review.reports.results import ALWAYS_FAILING
from similarity.engine.findings import FindingKind

FILE_NAME = "dittograph.toml"

_TYPES = {
    **dict.fromkeys(["files", "against", "exclude", "fail-on", "protect"], list),
    **dict.fromkeys(["baseline", "language", "encoding"], str),
    **dict.fromkeys(["x-is-empty", "skip-bad-rows"], bool),
    "header-row": int,
    "columns": dict,
}
_DESCRIPTIONS = {
    list: 'a list of texts, such as ["one", "two"]',
    str: "a text in quotation marks",
    bool: "true or false",
    int: "a whole number",
    dict: 'a table of texts, such as { Satz = "text" }',
}


@dataclass(frozen=True)
class Settings:
    files: Sequence[str] = ()
    against: Sequence[str] = ()
    exclude: Sequence[str] = ()
    baseline: PathName | None = None
    fail_on: Sequence[str] = ()
    protect: Sequence[str] = ()
    language: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)
    header_row: int | None = None
    encoding: str = ""
    x_is_empty: bool = False
    skip_bad_rows: bool = False

    def __post_init__(self) -> None:
        if unknown := [kind for kind in self.fail_on if kind not in list(FindingKind)]:
            raise BadInput(f"“{unknown[0]}” is not a kind of finding. The kinds are: {', '.join(FindingKind)}.")
        if not all(Path(pattern).parts for pattern in self.exclude):
            raise BadInput("A pattern to exclude needs a name, such as drafts or *.old.csv.")

    @property
    def read_options(self) -> ReadOptions:
        """Rows that name no language are left without one, until all files are read."""
        return ReadOptions(self.language or UNDETERMINED, self.columns, self.x_is_empty, self.header_row, self.encoding)

    @property
    def failing(self) -> frozenset[FindingKind]:
        return ALWAYS_FAILING.union(map(FindingKind, self.fail_on))


def nearest_file() -> Path | None:
    """In the working folder, or the nearest one above it."""
    here = Path.cwd()
    return next((path for folder in (here, *here.parents) if (path := folder / FILE_NAME).is_file()), None)


def read(path: Path) -> Settings:
    """Its paths are relative to the file."""
    name = os.path.relpath(path) if path.drive == Path.cwd().drive else str(path)
    try:
        values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        for key, value in values.items():
            _check(key, value)
        for key in values.keys() & {"files", "against"}:
            values[key] = [_beside(name, each) for each in values[key]]
        if values.get("baseline"):
            values["baseline"] = _beside(name, values["baseline"])
        return Settings(**{key.replace("-", "_"): value for key, value in values.items()})
    except UnicodeDecodeError as error:
        raise BadInput(f"{name}: Save it as UTF-8.") from error
    except (tomllib.TOMLDecodeError, BadInput) as error:
        raise BadInput(f"{name}: {error}") from error


def _check(key: str, value: Any) -> None:
    if key not in _TYPES:
        raise BadInput(f"There is no setting “{key}”. The settings are: {', '.join(sorted(_TYPES))}.")
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    if type(value) is not _TYPES[key] or not all(isinstance(part, str) for part in parts):
        raise BadInput(f"“{key}” has to be {_DESCRIPTIONS[_TYPES[key]]}.")


def _beside(settings_file: str, path: str) -> str:
    return os.path.normpath(Path(settings_file).parent / path)
