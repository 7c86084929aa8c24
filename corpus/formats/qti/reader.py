"""Finds the questions in a file or a package."""

import posixpath
from collections.abc import Iterator

from corpus.formats.decoding import decode
from corpus.formats.errors import FormatError, NoExercises
from corpus.formats.files import File
from corpus.formats.qti import version1, version2
from corpus.formats.records import Reading, ReadOptions, Record
from corpus.formats.xml_files import Element, parse

_ROOTS = (b"questestinterop", b"assessmentItem", b"assessmentTest", b"qti-assessment-")
# A Canvas course holds each quiz twice. Only the copy in this folder has every type of question.
_WHOLE_QUIZZES = "non_cc_assessments/"


def read(file: File, options: ReadOptions, reading: Reading) -> None:
    reading.format = "QTI"
    documents = dict(_documents(file)) if file.is_zipped else {"": parse(file.text)}
    if not documents:
        raise NoExercises("The package holds no QTI questions.")
    sections = dict(_sections(documents))
    banked = {item.get("ident") for root in documents.values() for item in root.xpath("//objectbank//item")}
    for name, root in sorted(documents.items(), key=lambda entry: entry[0] not in sections):
        if root.tag == "assessmentitem":
            reading.add(name or "line 1", _second, root, sections.get(name, ""))
        for number, item in enumerate(root.iter("item") if root.tag == "questestinterop" else (), 1):
            if version1.metadata(item, "assessment_question_identifierref") in banked - {None, ""}:
                reading.skip("quiz question that is also in a bank of the package")
            else:
                reading.add(f"{name and name + ', '}question {number} (line {item.sourceline})", _first, item)
    reading.share_ids()


def _documents(file: File) -> Iterator[tuple[str, Element]]:
    whole = {posixpath.basename(name).partition(".")[0] for name in file.members if _WHOLE_QUIZZES in name}
    for name in file.members:
        is_reduced = name.endswith("assessment_qti.xml") and posixpath.basename(posixpath.dirname(name)) in whole
        if name.endswith((".xml", ".qti")) and not is_reduced and not name.endswith("imsmanifest.xml"):
            data = file.archive.read(name)
            if any(root in data[:2_000] for root in _ROOTS):
                try:
                    yield name, parse(decode(data))
                except FormatError as error:
                    raise FormatError(f"{name}: {error}") from error


def _sections(documents: dict[str, Element]) -> Iterator[tuple[str, str]]:
    """For each item's file, the title of its section in a test."""
    for name, root in documents.items():
        for reference in root.iter("assessmentitemref"):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(name), reference.get("href", "")))
            yield path, reference.getparent().get("title") or root.get("title", "")


def _first(place: str, item: Element) -> Record:
    holder = next(item.iterancestors("assessment", "objectbank"), None)
    section = "" if holder is None else holder.get("title") or version1.metadata(holder, "bank_title")
    return Record(version1.content(item), item.get("ident", ""), section, source=section, place=place)


def _second(place: str, item: Element, section: str) -> Record:
    return Record(version2.content(item), item.get("identifier", ""), section, source=place[-300:], place=place)
