"""GIFT, Moodle's plain-text question format."""

import html
import re
from collections.abc import Iterator

from corpus.content import Content, Gap
from corpus.formats.errors import FormatError
from corpus.formats.files import File
from corpus.formats.gaps import count_blanks, place_one
from corpus.formats.markup import MARK, marked_text, maybe_html, plain, text_and_media, to_html
from corpus.formats.moodle import answers as kinds
from corpus.formats.moodle.answers import Answer, section_of, split_embedded, split_weight, unusual_kinds, weighted_gap
from corpus.formats.records import Reading, ReadOptions, Record, Unscored

# While a question is taken apart, each escaped sign hides behind a code point that Unicode reserves for inner use.
_HIDDEN = {sign: chr(0xFDE0 + number) for number, sign in enumerate("\\~=#{}:n")}
_RESTORED = {ord(hidden): "\n" if sign == "n" else sign for sign, hidden in _HIDDEN.items()}
_ESCAPE = re.compile(r"\\([\\~=#{}:n])")
_ENTITY = re.compile(r"&#(?=\d+;|x[0-9a-fA-F]+;)")
_TITLE = re.compile(r"::(.*?)::\s*", re.DOTALL)
_FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")
_LABEL = re.compile(r"\[(id|tag):((?:\\\]|[^\]\[])+)\]")
_FURTHER_GAP = re.compile(r"\{(\s*[=~][^{}]*)\}")


def read(file: File, options: ReadOptions, reading: Reading) -> None:
    reading.format = "GIFT"
    section = ""
    for number, lines, comments in _blocks(file.text):
        if lines[0].startswith("$CATEGORY:"):
            section = section_of(lines.pop(0).removeprefix("$CATEGORY:"))
        if lines:
            reading.add(f"line {number}", _record, "\n".join(lines), comments, section)


def _blocks(text: str) -> Iterator[tuple[int, list[str], str]]:
    """Each question's first line number, its lines and its comments."""
    lines: list[str] = []
    start, comments = 0, []
    for number, line in enumerate(map(str.strip, [*text.split("\n"), ""]), 1):
        if line.startswith("//"):
            comments.append(line)
        elif line:
            start = start if lines else number
            lines.append(line)
        else:
            if lines:
                yield start, lines, " ".join(comments)
            lines, comments = [], []


def _record(place: str, block: str, comments: str, section: str) -> Record:
    block = _ENTITY.sub("&" + _HIDDEN["#"], _ESCAPE.sub(lambda match: _HIDDEN[match[1]], block))
    title = _TITLE.match(block)
    text_format, body = _split_format(block[title.end() :] if title else block, "moodle")
    labels = [(key, value.replace("\\]", "]").strip()) for key, value in _LABEL.findall(comments)]
    body, general_feedback = _split_general_feedback(body)
    text, gaps, gap_kinds, media = _question(body, text_format)
    extra = {
        "name": html.unescape(title[1].translate(_RESTORED)).strip() if title else "",
        "general_feedback": plain(_html(general_feedback, text_format)),
        "tags": ", ".join(value for key, value in labels if key == "tag"),
    } | unusual_kinds(gaps, gap_kinds)
    content = Content(text, gaps, media=media, extra={key: value for key, value in extra.items() if value})
    return Record(content, dict(labels).get("id", ""), section, place=place)


def _split_general_feedback(body: str) -> tuple[str, str]:
    start = body.find("####", max(0, body.find("{")))
    end = body.find("}", start)
    return (body[:start] + body[end:], body[start + 4 : end]) if 0 <= start < end else (body, "")


def _question(body: str, text_format: str) -> tuple[str, tuple[Gap, ...], list[str], tuple[str, ...]]:
    if kinds.EMBEDDED_GAP.search(body):
        marked, gaps, gap_kinds = split_embedded(body)
    else:
        before, opening, rest = body.partition("{")
        inside, closing, after = rest.partition("}")
        if not opening and "}" not in before:
            raise Unscored("description")
        if not closing:
            raise FormatError("The braces around the answers do not match. An empty line ends a question.")
        parts = [before, inside, *_FURTHER_GAP.split(after)]
        found = [_gap(answers.strip(), text_format) for answers in parts[1::2]]
        gaps, gap_kinds = [gap for gap, _ in found], [kind for _, kind in found]
        if not after or (count_blanks(before) == 1 and not any(map(str.isalnum, after))):
            text, media = text_and_media(_html(before.rstrip() + after, text_format))
            return *place_one(text, gaps[0]), gap_kinds, media
        marked = MARK.join(parts[::2])
    text, media = text_and_media(_html(marked, text_format))
    return marked_text(text, gaps), tuple(gaps), gap_kinds, media


def _gap(answers: str, text_format: str) -> tuple[Gap, str]:
    if not answers:
        raise Unscored("essay")
    if answers.startswith("#"):
        raise Unscored("numerical")
    if "~" in answers:
        kind = kinds.ONE_CHOICE if "=" in answers else kinds.SEVERAL_CHOICES
    elif "=" in answers and "->" in answers:
        raise Unscored("matching")
    elif answers.partition("#")[0].strip() in ("T", "TRUE", "F", "FALSE"):
        raise Unscored("true/false")
    else:
        kind = kinds.TYPED
    options = []
    for option in re.split("(?=[=~])", answers):
        credit, rest = split_weight(option.lstrip("=~"), 100 if option[:1] == "=" or kind == kinds.TYPED else 0)
        text, _, feedback = rest.partition("#")
        if text.strip():
            shown = plain(_html(text, "plain" if kind == kinds.TYPED else text_format))
            options.append(Answer(shown, credit, plain(_html(feedback, text_format))))
    return weighted_gap(options, kind), kind


def _split_format(text: str, inherited: str) -> tuple[str, str]:
    match = _FORMAT.match(text)
    return (match[1], text[match.end() :]) if match else (inherited, text)


def _html(text: str, inherited_format: str) -> str:
    text_format, text = _split_format(text, inherited_format)
    text = text.translate(_RESTORED).strip()
    return text if text_format == "html" else to_html(text) if text_format == "plain" else maybe_html(text)
