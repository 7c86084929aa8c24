"""Moodle XML question banks."""

from corpus.formats.definition import Format, Match, Writer
from corpus.formats.files import File


def _match(file: File) -> Match:
    """Many apps call the root of their own XML `quiz` too."""
    is_moodle = "<questiontext" in file.start or ("<question type=" in file.start and "<text" in file.start)
    return Match.SURE if file.root_tag == "quiz" and is_moodle else Match.NO


FORMAT = Format(__name__, (".xml",), _match, {"moodle": Writer("Moodle XML", "xml", "application/xml")}, updates=True)
