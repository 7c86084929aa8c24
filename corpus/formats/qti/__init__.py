"""QTI 1.2, 2 and 3: single files, and packages such as Canvas exports."""

from corpus.formats.definition import Format, Match
from corpus.formats.files import File

_ROOTS = ("questestinterop", "assessmentItem", "qti-assessment-item")


def _match(file: File) -> Match:
    is_package = any(name.rpartition("/")[2] == "imsmanifest.xml" for name in file.members)
    return Match.SURE if is_package or file.root_tag in _ROOTS else Match.NO


FORMAT = Format(__name__, (".xml", ".qti", ".zip", ".imscc"), _match)
