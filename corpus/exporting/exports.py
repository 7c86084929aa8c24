"""One export, whoever asks for it: the page, the API or the command."""

import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from mimetypes import guess_type
from pathlib import PurePath
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.utils.text import slugify

from corpus.errors import Refused
from corpus.exporting.changes import HEADINGS, Change, changes
from corpus.exporting.conversions import Conversion, Progress
from corpus.exporting.own_files import ANKI_CHANGES, Cleaner, came_from, download_name, obstacle, own_files
from corpus.formats.limits import MEGABYTE
from corpus.formats.losses import Loss, Losses
from corpus.formats.writing import WRITERS, write_table
from corpus.importing.sheets import marked_as_cleaned
from corpus.importing.sources import Origin
from corpus.models import Corpus, Section

OWN = "own"
CHANGE_LISTS = {"changes": "csv", "changes-xlsx": "xlsx"}
FORMATS = (OWN, *WRITERS, *CHANGE_LISTS)
IN_MEMORY = 16 * MEGABYTE


@dataclass
class Export:
    """`file` is at its start. Whoever takes the export closes it."""

    name: str = ""
    content_type: str = ""
    losses: list[Loss] = field(default_factory=list)
    file: IO[bytes] = field(default_factory=lambda: SpooledTemporaryFile(IN_MEMORY))  # noqa: SIM115


def default_format(corpus: Corpus, extension: str = "") -> str:
    """The person's own file, unless some exercises would be missing from it or the name asks for another kind."""
    origins = own_files(corpus)
    if origins and not any(map(obstacle, origins)):
        own = PurePath(download_name(origins[0])).suffix.lower() if len(origins) == 1 else ".zip"
        if extension in ("", own):
            return OWN
    return next((name for name, writer in WRITERS.items() if extension == f".{writer.extension}"), "jsonl")


def export(
    corpus: Corpus,
    format: str = "",
    section: Section | None = None,
    progress: Progress | None = None,
    with_files: bool = True,
) -> Export:
    """Without `with_files`, Moodle XML and Anki text take nothing from the imported files but their exercises."""
    format, result, losses = format or default_format(corpus), Export(), Losses()
    title = " ".join([corpus.name, section.title if section else "", "changes" if format in CHANGE_LISTS else ""])
    stem = file_stem(title)
    if _is_own(corpus, format, with_files):
        files = _cleaned_files(corpus, section, losses)
        name = next(iter(files)) if len(files) == 1 else f"{stem}.zip"
        result.name = name if name.endswith(ANKI_CHANGES) else marked_as_cleaned(name)
        result.content_type = guess_type(result.name)[0] or "application/octet-stream"
        _pack(files, result.file)
    elif format in CHANGE_LISTS:
        header = Change._fields if format == "changes" else list(map(str, HEADINGS))
        result.file.write(write_table(CHANGE_LISTS[format], header, changes(corpus, section)))
    else:
        out: Any = result.file
        Conversion(corpus, format, section, losses, with_files).write(out, progress)
    if writer := WRITERS.get(CHANGE_LISTS.get(format, format)):
        result.name, result.content_type = f"{stem}.{writer.extension}", writer.content_type
    result.losses = list(losses)
    result.file.seek(0)
    return result


def losses_of(corpus: Corpus, format: str = "", section: Section | None = None, with_files: bool = True) -> list[Loss]:
    """What a person should know before the download."""
    format, losses = format or default_format(corpus), Losses()
    try:
        if _is_own(corpus, format, with_files):
            _cleaned_files(corpus, section, losses)
        elif format in WRITERS:
            Conversion(corpus, format, section, losses, with_files).try_out()
    except Refused as refusal:
        return [Loss(str(refusal), is_refusal=True)]
    return list(losses)


def file_stem(title: str) -> str:
    return slugify(title, allow_unicode=True)[:120] or "exercises"


def _is_own(corpus: Corpus, format: str, with_files: bool) -> bool:
    """Moodle XML or Anki text of a corpus that came from one such file is that file."""
    if with_files and format in ("moodle", "anki"):
        origins = own_files(corpus)
        return len(origins) == 1 and came_from(origins[0], format) and not obstacle(origins[0])
    return format == OWN


def _cleaned_files(corpus: Corpus, section: Section | None, losses: Losses) -> dict[str, bytes]:
    origins = _in_section(own_files(corpus), section)
    usable = [origin for origin in origins if not obstacle(origin)]
    obstacles = list(filter(None, map(obstacle, origins)))
    if not usable:
        raise Refused(" ".join(obstacles) or "These exercises did not come from a file. Choose a format.")
    for sentence in obstacles:
        losses.add(f"Not in this export: {sentence}")
    cleaner, files = Cleaner(corpus, section, usable, losses), dict[str, bytes]()
    for origin in usable:
        name = download_name(origin)
        files[name if name not in files else f"{len(files) + 1} {name}"] = cleaner.cleaned(origin)
    return files


def _in_section(origins: Sequence[Origin], section: Section | None) -> Sequence[Origin]:
    if section is None:
        return origins
    sources = set(section.exercises.values_list("source", flat=True).distinct())
    return [origin for origin in origins if sources & origin.sources] or origins[-1:]


def _pack(files: dict[str, bytes], out: IO[bytes]) -> None:
    if len(files) == 1:
        out.writelines(files.values())
        return
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
