"""Lists of exercises that stand in an app's JavaScript or TypeScript. The program is never run."""

import re

from corpus.formats.definition import Format, Match
from corpus.formats.files import File

_EXTENSIONS = (".js", ".mjs", ".cjs", ".jsx", ".ts", ".tsx")
_DECLARATION = re.compile(
    r"^(?:(?:export )?(?:const|let|var) \w+(?::[^=\n]{1,80})? ?=|(?:window|module)\.\w+ ?=|export default)\s*[\[{]",
    re.MULTILINE,
)


def is_web_page(file: File) -> bool:
    return file.root_tag.lower() == "html" or file.extension in (".html", ".htm")


def _match(file: File) -> Match:
    if file.start and (file.extension in _EXTENSIONS or is_web_page(file)):
        return Match.SURE
    return Match.MARKS if "```" not in file.start and _DECLARATION.search(file.start[:2_000]) else Match.NO


FORMAT = Format(__name__, (*_EXTENSIONS, ".html"), _match)
