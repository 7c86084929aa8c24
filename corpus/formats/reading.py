"""A file in, records out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from corpus.content import Gap
from corpus.formats.checks import check_nesting
from corpus.formats.errors import NoExercises
from corpus.formats.fields.roles import ROLES
from corpus.formats.files import opened
from corpus.formats.languages import detect_by_section, language_code, language_name
from corpus.formats.records import X_MARKS, Problem, Reading, ReadOptions, Record
from corpus.formats.registry import EXTENSIONS, format_of
from corpus.wording import counted

__all__ = ["EXTENSIONS", "ROLES", "Problem", "ReadOptions", "Reading", "read", "read_objects"]

_DEFAULTS = ReadOptions()


def read(name: str, data: bytes, options: ReadOptions = _DEFAULTS) -> Reading:
    """Bad rows become `problems`, and the others are still read. A file that cannot be read raises FormatError."""
    with opened(name, data, options.encoding) as file:
        language = language_code(options.language)
        format = format_of(file)
        reading = Reading(notes=file.notes, family=format.family)
        format.load("reader").read(file, options, reading)
        reading.encoding = "" if file.is_zipped else file.encoding
        return _settled(reading, language, options)


def read_objects(objects: Sequence[Any], options: ReadOptions = _DEFAULTS) -> Reading:
    """Exercises that a program holds: each a dict, as in a JSON file, or a text with its answers inline."""
    from corpus.formats.fields.documents import read_document

    reading = Reading(format="JSON")
    check_nesting(objects)
    read_document(list(objects), options, reading)
    return _settled(reading, language_code(options.language), options)


def _settled(reading: Reading, language: str, options: ReadOptions) -> Reading:
    if not (reading.records or reading.problems or reading.skipped):
        raise NoExercises("There are no exercises in it.")
    reading.finish()
    _settle_languages(reading, language)
    _settle_x(reading, options.x_is_empty)
    return reading


def _settle_languages(reading: Reading, language: str) -> None:
    if unknown := [record for record in reading.records if not record.content.language]:
        detected = {} if language else detect_by_section(unknown)
        if detected:
            names = ", ".join(sorted(map(language_name, set(detected.values()))))
            reading.note(f"The language was detected from the text: {names}. Name the language if that is wrong.")
        for record in unknown:
            # Nobody else has seen these records yet, and copying each would double the time that reading takes.
            object.__setattr__(record.content, "language", language or detected[record.section])
    reading.languages = dict(Counter(record.content.language for record in reading.records).most_common())


def _settle_x(reading: Reading, x_is_empty: bool) -> None:
    def emptied(record: Record) -> Record:
        return replace(record, content=replace(record.content, gaps=tuple(map(_without_x, record.content.gaps))))

    if x_is_empty:
        reading.records = [emptied(record) for record in reading.records]
    elif count := reading.x_answers:
        reading.note(f"The answer is X in {counted(count, 'gap')}. If X means that nothing goes there, say so.")


def _without_x(gap: Gap) -> Gap:
    def swapped(options: tuple[str, ...]) -> tuple[str, ...]:
        return tuple("" if option in X_MARKS else option for option in options)

    answer, *alternatives = swapped((gap.answer, *gap.alternatives))
    return replace(gap, answer=answer, alternatives=tuple(alternatives), distractors=swapped(gap.distractors))
