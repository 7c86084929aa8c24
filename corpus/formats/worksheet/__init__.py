"""Exercises written out as text."""

from corpus.formats.definition import Format, Match

FORMAT = Format(__name__, (".txt",), lambda file: Match.NO if file.is_zipped else Match.ANY_TEXT)
