"""Files, folders and records, read as an import would read them."""

import os
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from corpus.errors import Refused
from corpus.formats.errors import FormatError, NoExercises
from corpus.formats.languages import UNDETERMINED, detect_by_section
from corpus.formats.reading import EXTENSIONS, Reading, ReadOptions, read, read_objects
from corpus.formats.records import Record
from corpus.importing.arguments import STANDARD_INPUT, contents_of, expand_wildcards
from corpus.importing.sheets import File, Sheet, file_name, sheets_of
from dittograph.scanner import folders
from dittograph.scanner.errors import BadInput
from review.reports.results import Exercise

PathName = str | os.PathLike[str]
Source = PathName | Iterable[PathName | Mapping[str, Any]]

# A title that no section can have.
_NAMED = "\0"


@dataclass
class Input:
    """`files` are named by their paths, and records that came from no file by nothing."""

    files: list[File] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    paths: set[Path] = field(default_factory=set)

    @property
    def bad_rows(self) -> list[str]:
        return [f"{file.name}, {each}".removeprefix(", ") for file in self.files for each in file.reading.problems]


def read_source(
    source: Source, options: ReadOptions, exclude: Collection[str] = (), leave_out: Collection[Path] = ()
) -> Input:
    """All files that cannot be read are reported together. Each is read once, however often it is named."""
    items = [source] if isinstance(source, str | os.PathLike | Mapping) else list(source)
    found, errors = Input(), []
    try:
        names = list(expand_wildcards(os.fspath(item) for item in items if isinstance(item, str | os.PathLike)))
    except Refused as error:
        raise BadInput(str(error)) from error
    for name, is_named in _paths(names, exclude, leave_out):
        try:
            _read_file(name, is_named, options, found)
        except FormatError as error:
            errors.append(str(error) + ("" if is_named else " If it is not a bank, leave it out with --exclude."))
        except OSError as error:
            errors.append(f"{name}: {error.strerror}.")
    if errors:
        raise BadInput("\n".join(errors))
    if records := [item for item in items if not isinstance(item, str | os.PathLike)]:
        found.files.append(File("", read_records(records, options)))
    return found


def read_records(records: Sequence[Any], options: ReadOptions) -> Reading:
    try:
        return _understood(
            "", read_objects([dict(each) if isinstance(each, Mapping) else each for each in records], options)
        )
    except FormatError as error:
        raise BadInput(str(error)) from error


def holds_exercises(path: Path, options: ReadOptions) -> bool:
    """Whether writing there could destroy a bank, even a damaged one."""
    if not path.is_file() or path.suffix.lower() not in EXTENSIONS:
        return False
    found = Input()
    try:
        _read_file(str(path), False, options, found)
    except FormatError:
        return True
    return bool(found.files)


def exercises_of(checked: Input, bank: Input | None = None) -> list[Exercise]:
    """The bank's first, and each side's section by section, as a corpus would hold them."""
    sides = [(sheets_of(bank.files) if bank else [], True), (sheets_of(checked.files), False)]
    sheets = [sheet for side, _ in sides for sheet in side]
    uses = Counter(row.id for sheet in sheets for row in sheet.rows)
    titles = _default_sections(sheets)
    exercises: list[Exercise] = []
    for side, in_bank in sides:
        sections: dict[str, list[Exercise]] = {}
        for sheet in side:
            file = sheet.file.name
            origin = file or ("against" if in_bank else "records")
            for row in sheet.rows:
                section = row.section or titles[file]
                if not row.id:
                    id = f"{origin}, {row.place}" if file or in_bank else row.place
                else:
                    id = row.id if uses[row.id] == 1 else f"{row.id}@{sheet.name or origin}"
                sections.setdefault(section, []).append(
                    Exercise(id, section, row.content, file, row.place, in_bank, row.id)
                )
        exercises += (each for members in sections.values() for each in members)
    return _with_languages(exercises)


def _with_languages(exercises: list[Exercise]) -> list[Exercise]:
    """Detected over all files at once. By itself a short file is easily taken for another language, and so passes."""
    unknown = [
        Record(each.content, section=each.section) for each in exercises if each.content.language == UNDETERMINED
    ]
    if not unknown:
        return exercises
    named = [Record(each.content, section=_NAMED) for each in exercises if each.content.language != UNDETERMINED]
    detected = detect_by_section(unknown + named)
    return [
        replace(each, content=replace(each.content, language=detected[each.section]))
        if each.content.language == UNDETERMINED
        else each
        for each in exercises
    ]


def _paths(names: Sequence[str], exclude: Collection[str], leave_out: Collection[Path]) -> Iterator[tuple[str, bool]]:
    """Each with whether it was named itself, and so has to be a bank."""
    named = {Path(name).resolve() for name in names}
    seen = set(leave_out)
    for name in names:
        is_folder = name != STANDARD_INPUT and Path(name).is_dir()
        for each in map(str, folders.files_in(Path(name), exclude)) if is_folder else [name]:
            if (path := Path(each).resolve()) not in seen:
                seen.add(path)
                yield each, path in named


def _read_file(path: str, is_named: bool, options: ReadOptions, found: Input) -> None:
    ((name, data),) = contents_of([path])
    # A name from an old archive need not be valid text.
    name = name.encode(errors="replace").decode()
    if not is_named and folders.is_own_output(data):
        return
    try:
        reading = read(name, data, options)
    except NoExercises:
        if is_named:
            raise
        found.passed_over.append(name)
        return
    if is_named or folders.is_a_bank(Path(name), reading):
        found.files.append(File(name, _understood(name, reading)))
        found.paths.add(Path(path).resolve())
    else:
        found.passed_over.append(name)


def _understood(name: str, reading: Reading) -> Reading:
    """A sheet whose columns were not recognised is no bad row, and cannot be skipped like one."""
    if reading.refusals:
        raise FormatError("\n".join(f"{name}, {each}".removeprefix(", ") for each in reading.refusals))
    return reading


def _default_sections(sheets: Sequence[Sheet]) -> dict[str, str]:
    """A file's name, as in an import. `a1/quiz.csv` and `a2/quiz.csv` are two sections, so they keep their folders."""
    whole = {sheet.file.name: sheet.default_section for sheet in sheets}
    uses = Counter(map(file_name, set(whole.values())))
    return {
        name: title and (file_name(title) if uses[file_name(title)] == 1 else title) for name, title in whole.items()
    }
