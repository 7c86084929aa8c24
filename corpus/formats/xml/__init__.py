"""XML of an app's own design, which is read like JSON."""

from corpus.formats.definition import Format, Match
from corpus.formats.files import File


def _match(file: File) -> Match:
    is_declared = file.extension == ".xml" or file.start.startswith("<?xml")
    return Match.EXTENSION if file.start and is_declared else Match.NO


FORMAT = Format(__name__, (".xml",), _match)
