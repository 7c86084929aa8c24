"""Keeping each imported file, so that it is read in the same way next time and can be given back."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from typing import Any

from corpus.errors import Refused
from corpus.fingerprints import fingerprint
from corpus.formats.errors import FormatError
from corpus.formats.reading import ROLES, read
from corpus.formats.records import Reading, ReadOptions
from corpus.formats.updates import worth_keeping
from corpus.importing.choices import Choices
from corpus.importing.sheets import File, same_name
from corpus.models import Corpus, SourceFile

_SAMPLE = 200
_TRIED = 3
_ONE_COLUMN = ("text", "id", "section", "level", "language", "instruction", "type", "context", "source_sheet")


def earlier_files(corpus: Corpus | None) -> list[SourceFile]:
    """The newest first, without their bytes."""
    return [file for file in SourceFile.shown(corpus) if file.sources][::-1] if corpus else []


def read_as_before(name: str, data: bytes, choices: Choices, earlier: Sequence[SourceFile]) -> File:
    """What the person does not choose is as it was last time, provided that this is the same file."""
    try:
        plain = File(name, read(name, data, choices.read_options), choices.read_options)
    except FormatError:
        if not (file := _remembered(File(name, Reading()), data, choices, earlier)):
            raise
    else:
        file = _remembered(plain, data, choices, earlier) or plain
    check_roles(file.reading.headers.values(), choices)
    kept = worth_keeping(name, data, file.options, file.reading) if file.reading.records else b""
    return replace(file, packed_data=SourceFile.pack_data(kept), is_zipped=data.startswith(b"PK"))


def check_roles(sheets: Iterable[Sequence[str]], choices: Choices) -> None:
    """Of two columns with such a role, one would be dropped."""
    chosen = {header.strip().casefold(): role for header, role in choices.columns.items() if role in _ONE_COLUMN}
    for headers in sheets:
        holders: dict[str, str] = {}
        for header in headers:
            if (role := chosen.get(header.strip().casefold())) and holders.setdefault(role, header) != header:
                raise Refused(
                    f"“{holders[role]}” and “{header}” cannot both be the {ROLES[role].lower()}. "
                    "Give one of them another role first."
                )


def description(file: File) -> dict[str, Any]:
    """The columns of a SourceFile that say how it was read."""
    reading = file.reading
    return {
        "name": file.name,
        "family": reading.family,
        "options": asdict(file.options),
        "columns": [[header, role] for header, role in reading.columns.items() if "\0" not in header],
        "sample": [fingerprint(each.content.text) for each in reading.records[:: len(reading.records) // _SAMPLE + 1]],
        "size": len(reading.records),
    }


def _remembered(plain: File, data: bytes, choices: Choices, earlier: Sequence[SourceFile]) -> File | None:
    def likelihood(kept: SourceFile) -> tuple[bool, int]:
        return same_name(plain.name, kept.name), len(plain.reading.columns.keys() & kept.headers)

    likely = [each for each in earlier if any(likelihood(each)) or not plain.reading.records]
    ways = [(kept, _ways(choices, kept, plain.reading)) for kept in sorted(likely, key=likelihood, reverse=True)]
    if all(own == [choices.read_options] for _, own in ways):
        return None
    for kept, own in ways[:_TRIED]:
        for options in own:
            try:
                reading = plain.reading if options == choices.read_options else read(plain.name, data, options)
            except FormatError:
                continue
            if _share_known(reading, kept) > 0.25:
                if reading is not plain.reading:
                    reading.note(f"It is read in the same way as {kept.name} was.")
                return File(plain.name, reading, options)
    return None


def _ways(choices: Choices, kept: SourceFile, plain: Reading) -> list[ReadOptions]:
    """As before and, since a title may have been added, the same with the header searched for."""
    before, given = ReadOptions(**kept.options), choices.read_options
    found = {header: role for header, role in kept.columns if plain.columns.get(header, role) != role}
    named, taken = {header.casefold() for header in given.columns}, set(given.columns.values()) & set(_ONE_COLUMN)
    roles = {**before.columns, **found}
    roles = {header: role for header, role in roles.items() if header.casefold() not in named and role not in taken}
    is_unicode = plain.encoding.lower().startswith("utf")
    options = replace(
        given,
        language=given.language or before.language,
        columns={**roles, **given.columns},
        x_is_empty=before.x_is_empty if choices.x_is_empty is None else choices.x_is_empty,
        encoding=given.encoding or ("" if is_unicode else before.encoding),
    )
    if given.header_row is None and before.header_row is not None:
        return [replace(options, header_row=before.header_row), options]
    return [options]


def _share_known(reading: Reading, kept: SourceFile) -> float:
    """Of the smaller of the two files, estimated from a sample of the earlier one's texts."""
    texts = set(kept.sample).intersection(fingerprint(record.content.text) for record in reading.records)
    known = sum(each in texts for each in kept.sample) * kept.size / len(kept.sample)
    return known / max(1, min(kept.size, len(reading.records)))
