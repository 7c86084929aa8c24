"""What a person can decide about an import."""

from dataclasses import dataclass, field, replace

from corpus.formats.records import ReadOptions

ALL = "*"


@dataclass(frozen=True)
class Choices:
    # These change what the preview finds. What is left open is as the file was read last time, or else is worked out.
    language: str = ""
    columns: dict[str, str] = field(default_factory=dict)
    x_is_empty: bool | None = None
    header_row: int | None = None
    encoding: str = ""
    # By a sheet's name, or `*` for all: whether it updates the earlier one most like it, whatever the evidence.
    same_source: dict[str, bool] = field(default_factory=dict)

    # These answer what it found.
    skip_bad_rows: bool = False
    retire_missing: bool = False
    # The keys of the conflicts in which the file wins, and of the proposed edits that are new exercises; or `*`.
    take_file: list[str] = field(default_factory=list)
    add_as_new: list[str] = field(default_factory=list)

    @property
    def read_options(self) -> ReadOptions:
        return ReadOptions(self.language, self.columns, bool(self.x_is_empty), self.header_row, self.encoding)

    @property
    def unanswered(self) -> "Choices":
        return replace(self, skip_bad_rows=False, retire_missing=False, take_file=[], add_as_new=[])
