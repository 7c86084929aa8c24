"""The line on which an exercise stands, also where its place is a row of a table or an item of a JSON list."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from corpus.formats.files import opened
from corpus.formats.reading import Reading
from corpus.formats.records import Record
from corpus.importing.sheets import File
from review.reports.results import Exercise

_LINE = re.compile(r"^line (\d+)|\(line (\d+)\)$")
# What stands in a file just as it is read: no gap, and nothing that a format escapes.
_VERBATIM = re.compile(r"[^\W_]+(?: [^\W_]+)*")
# The next exercise is looked for within so many characters.
_REACH = 100_000


class Lines:
    def __init__(self, files: Sequence[File]) -> None:
        self._files = {file.name: file.reading for file in files}
        self._found: dict[str, dict[str, int]] = {}

    def of(self, exercise: Exercise) -> int:
        """1 in a file that has no lines, such as a workbook."""
        if stated := _LINE.search(exercise.place):
            return int(stated[1] or stated[2])
        if exercise.file not in self._found:
            self._found[exercise.file] = _search(Path(exercise.file), self._files[exercise.file])
        return self._found[exercise.file].get(exercise.place, 1)


def _search(path: Path, reading: Reading) -> dict[str, int]:
    """By place. Each is looked for below the one before it, so that copies get their own lines."""
    if not path.is_file():
        return {}
    with opened(path.name, path.read_bytes()) as file:
        text = "" if file.is_zipped else file.text + "\n"
    lines, line, position = {}, 1, 0
    for record in reading.records:
        starts = (text.find(words, position, position + _REACH) for words in _spellings(record))
        if (start := next((each for each in starts if each >= 0), -1)) >= 0:
            end = text.index("\n", start)
            line += text.count("\n", position, end)
            position = end
        lines[record.place] = line
    return lines


def _spellings(record: Record) -> list[str]:
    words = max(_VERBATIM.findall(record.content.plain.text), key=len, default="")
    return [words, json.dumps(words)[1:-1]] if words else []
