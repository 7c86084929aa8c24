"""What every reader yields and every writer takes."""

from dataclasses import dataclass

from corpus.content import Content


@dataclass(frozen=True, slots=True)
class Record:
    """`source` is the sheet within the file, if it has sheets; `place` names the row for a person."""

    content: Content
    id: str = ""
    section: str = ""
    level: str = ""
    source: str = ""
    place: str = ""
