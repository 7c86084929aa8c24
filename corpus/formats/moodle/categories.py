"""What giving back Moodle XML and giving back GIFT have in common."""

import re
from collections.abc import Iterable, Iterator

from corpus.formats.moodle.answers import LEVEL_SEPARATOR, section_of
from corpus.formats.moodle.writer import TOP, category_path


class Categories:
    """The paths of a file's categories. A new one starts as the file's own do."""

    title = staticmethod(section_of)

    def __init__(self, paths: Iterable[str]) -> None:
        self._known: dict[str, str] = {}
        for path in paths:
            ends = [found.start() for found in re.finditer(r"(?<!/)/(?!/)|$", path)]
            self._known |= {section_of(path[:end]): path[:end] for end in ends}
        self._top = self._known.pop("", "" if self._known else TOP)

    def path(self, title: str) -> str:
        """Below the deepest category that the title starts with. Any other slash in it is part of its name."""
        above = max((known for known in self._known if title.startswith(known + LEVEL_SEPARATOR)), key=len, default="")
        name = title.removeprefix(above + LEVEL_SEPARATOR) if above else title
        return self._known.get(title) or category_path(self._known.get(above, self._top), [name])


def specialities_in(**found: object) -> Iterator[str]:
    sentences = {
        "has_partial_credit": "Partial credit is not kept: an answer is either right or wrong.",
        "has_wildcard": "A * in an answer stands for any text in Moodle, and becomes a plain star.",
        "has_tolerance": "A number’s tolerance is not kept, so only the exact number is right.",
        "has_feedback": "Feedback on wrong answers is not kept.",
        "has_order": "The fixed order of the options is not kept.",
        "has_files": "Attached pictures and sounds are not kept.",
    }
    return (sentences[name] for name, is_there in found.items() if is_there)
