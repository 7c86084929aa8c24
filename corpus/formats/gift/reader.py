"""GIFT, Moodle's plain-text question format."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace

from corpus.content import Content, Gap
from corpus.formats import questions
from corpus.formats.errors import FormatError
from corpus.formats.files import File
from corpus.formats.gaps import count_blanks
from corpus.formats.markup import MARK, plain
from corpus.formats.moodle import answers as kinds
from corpus.formats.moodle.answers import Answer, section_of, split_embedded, split_weight, unusual_kinds, weighted_gap
from corpus.formats.records import Reading, ReadOptions, Record, Unscored

# While a question is taken apart, each escaped sign hides behind a code point that Unicode reserves for inner use.
_HIDDEN = {sign: chr(0xFDE0 + number) for number, sign in enumerate("\\~=#{}:n")}
_RESTORED = {ord(hidden): "\n" if sign == "n" else sign for sign, hidden in _HIDDEN.items()}
_ESCAPE = re.compile(r"\\([\\~=#{}:n])")
_CATEGORY = "$CATEGORY:"
_ENTITY = re.compile(r"&#(?=\d+;|x[0-9a-fA-F]+;)")
_TITLE = re.compile(r"::(.*?)::\s*", re.DOTALL)
_FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")
_LABEL = re.compile(r"\[(id|tag):((?:\\\]|[^\]\[])+)\]")
_FURTHER_GAP = re.compile(r"\{(\s*[=~][^{}]*)\}")


def read(file: File, options: ReadOptions, reading: Reading) -> None:
    reading.format = "GIFT"
    section = ""
    for first, last, lines, comments in _blocks(file.text):
        if lines[0].startswith(_CATEGORY):
            section = section_of(lines[0].removeprefix(_CATEGORY))
        else:
            title = _TITLE.match(lines[0])
            place = f"line {first}{kinds.named(title[1] if title else '')}"
            reading.add(place, _record, "\n".join(lines), comments, section, address=(first, last))


def _blocks(text: str) -> Iterator[tuple[int, int, list[str], str]]:
    """Each question's first and last line number, its lines and its comments.

    Authors forget the empty line between questions, so a category or a title starts a new one too.
    """
    lines: list[str] = []
    first = last = 0
    comments: list[str] = []
    pending: list[str] = []
    for number, line in enumerate(map(str.strip, [*text.split("\n"), ""]), 1):
        if line.startswith("//"):
            pending.append(line)
            continue
        is_next = bool(lines) and (line.startswith(_CATEGORY) or lines[0].startswith(_CATEGORY) or _TITLE.match(line))
        if lines and (not line or is_next):
            yield first, last, lines, " ".join(comments if line else comments + pending)
            lines, comments = [], []
        if line:
            first, last = first if lines else number, number
            lines.append(line)
            comments += pending
        pending = []


def _record(place: str, block: str, comments: str, section: str) -> Record:
    block = _ENTITY.sub("&" + _HIDDEN["#"], _ESCAPE.sub(lambda match: _HIDDEN[match[1]], block))
    title = _TITLE.match(block)
    text_format, body = _split_format(block[title.end() :] if title else block, "moodle")
    labels = [(key, value.replace("\\]", "]").strip()) for key, value in _LABEL.findall(comments)]
    body, general_feedback = _split_general_feedback(body)
    content, gap_kinds = _question(body, text_format)
    extra = {
        "name": html.unescape(title[1].translate(_RESTORED)).strip() if title else "",
        "general_feedback": plain(_html(general_feedback, text_format)),
        "tags": ", ".join(value for key, value in labels if key == "tag"),
    } | (unusual_kinds(content.gaps, gap_kinds) if gap_kinds else {})
    content = replace(content, extra={key: value for key, value in extra.items() if value})
    return Record(content, dict(labels).get("id", ""), section, place=place)


def _split_general_feedback(body: str) -> tuple[str, str]:
    start = body.find("####", max(0, body.find("{")))
    end = body.find("}", start)
    return (body[:start] + body[end:], body[start + 4 : end]) if 0 <= start < end else (body, "")


def _question(body: str, text_format: str) -> tuple[Content, list[str]]:
    """With how each of its gaps is answered, if it is of a type that has any."""
    if kinds.EMBEDDED_GAP.search(body):
        marked, gaps, gap_kinds = split_embedded(body)
        return questions.gapped(_html(marked, text_format), gaps), gap_kinds
    before, opening, rest = body.partition("{")
    inside, closing, after = rest.partition("}")
    if not opening and "}" not in before:
        raise Unscored("description")
    if not closing:
        raise FormatError("The braces around the answers do not match. An empty line ends a question.")
    stem = _html(before.rstrip() + after, text_format)
    if content := _without_gaps(stem, inside.strip(), text_format):
        return content, []
    parts = [before, inside, *_FURTHER_GAP.split(after)]
    found = [_gap(answers.strip(), text_format) for answers in parts[1::2]]
    gaps, gap_kinds = [gap for gap, _ in found], [kind for _, kind in found]
    if not after or (count_blanks(before) == 1 and not any(map(str.isalnum, after))):
        content = questions.answered(stem, gaps[0], gaps[0].all_required)
        return content, gap_kinds * len(content.gaps)
    return questions.gapped(_html(MARK.join(parts[::2]), text_format), gaps), gap_kinds


def _without_gaps(stem: str, answers: str, text_format: str) -> Content | None:
    if not answers:
        return questions.open_answer(stem)
    if "~" not in answers and answers.startswith("=") and "->" in answers:
        sides = [pair.partition("->") for pair in answers.split("=")[1:]]
        return questions.matching(
            stem, [(plain(_html(left, text_format)), plain(_html(right, "plain"))) for left, _, right in sides]
        )
    # The feedback for a wrong answer comes first.
    verdict, *feedback = (part.strip() for part in answers.split("#"))
    if verdict in ("T", "TRUE", "F", "FALSE"):
        return questions.true_or_false(stem, verdict[0] == "T", plain(_html("".join(feedback[1:2]), text_format)))
    return None


def _gap(answers: str, text_format: str) -> tuple[Gap, str]:
    if answers.startswith("#"):
        kind, answers = kinds.NUMBER, answers[1:].partition("~")[0].strip()
    elif "~" in answers:
        kind = kinds.ONE_CHOICE if "=" in answers else kinds.SEVERAL_CHOICES
    else:
        kind = kinds.TYPED
    is_typed = kind in (kinds.TYPED, kinds.NUMBER)
    options = []
    for option in re.split("(?=[=~])", answers):
        credit, rest = split_weight(option.lstrip("=~"), 100 if option[:1] == "=" or is_typed else 0)
        text, _, feedback = rest.partition("#")
        if text.strip():
            shown = plain(
                _html(text.partition(":")[0] if kind == kinds.NUMBER else text, "plain" if is_typed else text_format)
            )
            options.append(Answer(shown, credit, plain(_html(feedback, text_format))))
    return weighted_gap(options, kind), kind


def _split_format(text: str, inherited: str) -> tuple[str, str]:
    match = _FORMAT.match(text)
    return (match[1], text[match.end() :]) if match else (inherited, text)


def _html(text: str, inherited_format: str) -> str:
    text_format, text = _split_format(text, inherited_format)
    return kinds.as_html(text.translate(_RESTORED).strip(), text_format)
