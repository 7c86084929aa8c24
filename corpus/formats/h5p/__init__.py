"""H5P packages."""

from corpus.formats.definition import Format, Match

FORMAT = Format(__name__, (".h5p",), lambda file: Match.SURE if "h5p.json" in file.members else Match.NO)
