"""The stated limits. docs/reference/formats.md lists them for users."""

from corpus.formats.errors import FormatError

MEGABYTE = 1024 * 1024

MAX_FILE_BYTES = 200 * MEGABYTE
MAX_UNPACKED_BYTES = 400 * MEGABYTE
MAX_ROWS = 1_000_000
MAX_LINES = 10_000_000
MAX_COLUMNS = 500
MAX_CELLS = 20_000_000
MAX_XML_TAGS = 10_000_000
MAX_NESTING = 64
MAX_PROGRAM_BYTES = 20 * MEGABYTE
MAX_YAML_VALUES = 5_000_000

MAX_TEXT_LENGTH = 10_000
MAX_GAPS = 100
MAX_OPTIONS = 200
MAX_ANSWER_LENGTH = 2_000
MAX_EXERCISE_BYTES = 200_000
MAX_ID_LENGTH = 200
MAX_SECTION_LENGTH = 300
MAX_LEVEL_LENGTH = 40


def within(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise FormatError(f"There are more than {limit:,} {what}, which is the limit.")


def within_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise FormatError(f"{what} is larger than {limit // MEGABYTE} MB, which is the limit. Split it into parts.")
