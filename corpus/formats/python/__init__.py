"""Lists of exercises that stand in an app's Python. The program is never run."""

from corpus.formats.definition import Format, Match

FORMAT = Format(__name__, (".py",), lambda file: Match.SURE if file.extension == ".py" and file.start else Match.NO)
