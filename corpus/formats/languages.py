"""Language codes: from what people write, or from the exercises themselves."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache

from corpus.formats.errors import FormatError
from corpus.formats.records import Record

UNDETERMINED = "und"

_SAMPLE_RECORDS = 40
_SAMPLE_LENGTH = 3_000
# Margins of log-likelihood. A few short sentences often look slightly more like a small neighbour of their language.
_WIDELY_TAUGHT = frozenset({"ar", "de", "en", "es", "fr", "it", "ja", "ko", "nl", "pl", "pt", "ru", "sv", "tr", "zh"})
_ALSO_TAUGHT = frozenset({"cs", "da", "el", "fa", "fi", "he", "hi", "hu", "la", "ro", "th", "uk", "vi"})
_WIDELY_TAUGHT_MARGIN = 8.0
_FILE_LANGUAGE_MARGIN = 15.0
_CORPUS_LANGUAGE_MARGIN = 20.0


@lru_cache(maxsize=1024)
def language_code(written: str) -> str:
    """`de` for `de-DE`, `deu`, `German` or `Deutsch`."""
    written = written.strip()
    if not written or written in _WIDELY_TAUGHT or written == UNDETERMINED:
        return written
    import langcodes

    try:
        found = langcodes.get(written) if langcodes.tag_is_valid(written) else langcodes.find(written)
    except (LookupError, ValueError) as error:
        raise FormatError(f"“{written[:40]}” is not a known language. Use a code such as de or en.") from error
    code = found.prefer_macrolanguage().language or UNDETERMINED
    return code if code.isalpha() else UNDETERMINED


def language_name(code: str) -> str:
    import langcodes

    return langcodes.get(code).display_name() if langcodes.tag_is_valid(code) else code


def is_language(written: object, strictly: bool = False) -> bool:
    """`strictly` is for a column's name, where `id` and `word` are not meant as Indonesian and Wolof."""
    try:
        code = language_code(written) if isinstance(written, str) else ""
    except FormatError:
        return False
    return code in _WIDELY_TAUGHT | _ALSO_TAUGHT if strictly else len(code) == 2


def detect_by_section(records: Sequence[Record]) -> dict[str, str]:
    """Each section has the language of the whole file, unless its own text clearly says otherwise."""
    sections = defaultdict(list)
    for record in records:
        sections[record.section].append(record)
    of_file = _detect(records, UNDETERMINED)
    return {title: _detect(members, of_file) if len(sections) > 1 else of_file for title, members in sections.items()}


def detect_one(text: str, expected: Collection[str], only_expected: bool = False) -> str:
    """Of one exercise among others in these languages. A sentence says little, so it must be clear to differ."""
    scores = {code: score + _CORPUS_LANGUAGE_MARGIN * (code in expected) for code, score in _scores(text).items()}
    # One that the detector does not know cannot be overruled by it.
    if only_expected or not scores.keys() >= set(expected) or not any(map(str.isalpha, text)):
        return max(sorted(expected), key=lambda code: scores.get(code, max(scores.values())))
    return max(scores, key=scores.__getitem__)


def _detect(records: Sequence[Record], expected: str) -> str:
    # Sorted, so that the order of the rows cannot change the result.
    ordered = sorted(records, key=lambda record: record.content.text)
    step = max(1, len(ordered) // _SAMPLE_RECORDS)
    share = _SAMPLE_LENGTH // min(len(ordered), _SAMPLE_RECORDS)
    sample = " ".join(record.content.filled[:share] for record in ordered[::step])
    if not any(map(str.isalpha, sample)):
        return expected
    scores = _scores(sample)
    return max(scores, key=lambda code: scores[code] + _FILE_LANGUAGE_MARGIN * (code == expected))


def _scores(text: str) -> dict[str, float]:
    import py3langid

    return {
        language_code(code): score + _WIDELY_TAUGHT_MARGIN * (code in _WIDELY_TAUGHT)
        # The best comes last, and stands where two codes are one language.
        for code, score in reversed(py3langid.rank(text[:_SAMPLE_LENGTH]))
        if code != "zxx"  # The code for "no language", which terse exercises attract.
    }
