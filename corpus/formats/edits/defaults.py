"""What holds for a format whose updater.py does not say otherwise."""

from collections.abc import Hashable

from corpus.formats.edits.texts import Original
from corpus.formats.records import Address


def worth_keeping(original: Original) -> bytes:
    """The bytes to store, or none if this file cannot be given back."""
    return original.data


def is_whole(original: Original) -> bool:
    """Whether the new file has the unchanged exercises too."""
    return True


def part_of(address: Address) -> Hashable:
    """The part of the file, such as a sheet, within which exercises may trade places."""
    return None


def remarks(original: Original, has_retired: bool) -> list[str]:
    """What to tell the person beforehand."""
    return []
