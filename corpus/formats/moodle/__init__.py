"""Moodle XML question banks."""

import re

from corpus.formats.definition import Format, Match, Writer
from corpus.formats.files import File

_OPENING = re.compile(r"<(?:\?xml|quiz|!--|!DOCTYPE)")


def _match(file: File) -> Match:
    return Match.SURE if file.start and (file.extension == ".xml" or _OPENING.match(file.start)) else Match.NO


FORMAT = Format(__name__, (".xml",), _match, {"moodle": Writer("Moodle XML", "xml", "application/xml")})
