"""Word documents, which are read as worksheets."""

from corpus.formats.definition import Format, Match

FORMAT = Format(__name__, (".docx",), lambda file: Match.SURE if "word/document.xml" in file.members else Match.NO)
