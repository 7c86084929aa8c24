"""What each line of a worksheet is, told from the line alone."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

from corpus.formats.fields.names import QUESTIONS, SUGGESTS
from corpus.formats.fields.options import LABEL, label_position
from corpus.formats.fields.roles import simplified, usual_role
from corpus.formats.gaps import has_blank


class Kind(Enum):
    EMPTY = auto()
    HEADING = auto()
    ROW = auto()
    NUMBERED = auto()
    LETTERED = auto()
    BULLET = auto()
    FIELD = auto()
    CODE = auto()
    TEXT = auto()
    # Where a folded answer ends.
    END = auto()


@dataclass(slots=True)
class Line:
    """`text` is what follows the line's mark, and `written` the whole line. Both keep their emphasis.

    `mark` is the number, the letter's position from 1, the field's role, or the box of a task list.
    """

    number: int
    kind: Kind
    text: str = ""
    written: str = ""
    mark: str = ""
    # Of a heading, or of an item that stands in one.
    level: int = 0
    # The indent and the sign after a number. The items of one list share them.
    style: str = ""


_NAMES = "|".join(
    sorted({*QUESTIONS, "q", "câu", "card", "item", "problem", "no\\.", "問", "第"}, key=len, reverse=True)
)
_NUMBER = re.compile(
    rf"(?:{_NAMES}) ?#?(\d{{1,4}})题?(?:\s*([.):：．、]|[-–—] )|(?=\*|\s|$))|[(（](\d{{1,4}})[)）]"
    r"|(\d{1,4})\\?([.)](?!\d)|[．、]|:(?= )| ?[-–] |\.-)",
    re.IGNORECASE,
)
_FIELD = re.compile(
    r"[^\w*_\[(【]{0,3}[*_]{0,2}(?:【([^】]{1,8})】|([^\W\d][\w ]{0,24}?)(?:\(s\))?[*_]{0,2} ?[:：])"
    r"(?:\*\*|[*_](?= ))?\s*"
)
_ARROW = re.compile(r"(?:→|=>|->|⇒|➡\ufe0f?|👉|✅|[=^](?= ))\s*")
# `( B ) 2. …`, or empty for the learner.
_ANSWER_BOX = re.compile(r"[(（]\s*([A-H]?)\s*[)）] ?(\d{1,4}[.．、])")
_CALLOUT = re.compile(r"\[!(\w+)\][+-]? *")
_HEADING = re.compile(r"(#{1,7})\s++(.*?)(?: #+)?")
_BULLET = re.compile(r"[-*+•]\s+(?:[\[(]([ xX])[\])]\s+(?=\S))?")
_RULE = re.compile(r"([-*=━─~]) ?(?:\1 ?){2,}|_{3,}|:::\w*|<hr ?/?>")
_TABLE_RULE = re.compile(r"[|: -]*--[|: -]*")
_FOLD = re.compile(r"<summary>(.*?)</summary>", re.IGNORECASE)
_WRAPPING = re.compile(r"</?(?:details|p|div|blockquote)\b[^<>]*>|<br ?/?>\s*$|<!--.*?-->|\\$", re.IGNORECASE)
_BOLD_TAG = re.compile(r"</?(?:b|strong)>", re.IGNORECASE)
_EMPHASIS = re.compile(
    r"\*\*|`|(?<![\w_])__(?=[^\W_])([^_]+)(?<=\S)__(?![\w_])|(?<![\w*])\*(?=\S)([^*]+)(?<=\S)\*(?![\w*])"
)
_LINK = re.compile(r"(?<!!)\[([^\[\]]*)\]\([^()\s]*[/#.][^()\s]*\)")
_KEY_TITLE = re.compile(
    r"\W*(?:(?:part |section )?\w{1,3}[.:)] )?"
    r"(?:(?:show|the|click|to|for|see|reveal|check|your|view|correct|model|suggested"
    r"|sample|exercise|practice|quiz|test|ver|voir|les|las)\s){0,4}"
    r"(?:answers?|key|solutions?|l(?:ö|oe)sung\w*|antworten|respuestas|soluciones|solucionario|clave|corrigés?"
    r"|réponses|risposte|soluzioni|gabarito|respostas|ответы|ключи?|відповіді"
    r"|参考答案|答案\w*|解答\w*|정답|đáp án|kunci jawaban)"
    r"(?: keys?| sheet| and \w+| & \w+| anzeigen| (?:to|for|zu) .*|\s*[-–—:(/].*|\W*)",
    re.IGNORECASE,
)
_FIELD_ROLES = {"q": "text", "back": "answers", "a": "answers", "ans": "answers", "tags": "tags", "why": "explanations"}
_ROLES = frozenset(
    {"text", "answers", "options", "explanations", "hint", "type", "level", "instruction", "distractors"}
)


def unemphasised(text: str) -> str:
    return _EMPHASIS.sub(lambda found: found[1] or found[2] or "", text).strip()


def titles_a_key(text: str) -> bool:
    return len(text) < 80 and bool(_KEY_TITLE.fullmatch(unemphasised(text))) and not has_blank(text)


def classified(lines: Iterable[tuple[int, str]]) -> Iterator[Line]:
    fence = ""
    for number, written in lines:
        if fence and written.strip() != fence:
            # A fence around sentences with blanks only keeps their underscores from Markdown.
            yield (
                _line(number, written)
                if fence == "```" and _is_worksheet(written)
                else Line(number, Kind.CODE, written.rstrip())
            )
        elif fence or written.lstrip().startswith("```"):
            fence = "" if fence else "```"
        else:
            if fold := _FOLD.search(written):
                yield Line(number, Kind.FIELD, mark="fold", written=fold[1])
            text = _WRAPPING.sub("", written[fold.end() :] if fold else written)
            if text.strip() or not written.strip():
                yield _line(number, _BOLD_TAG.sub("**", _LINK.sub(r"\1", text)).replace("\\_", "_"))
            if "</details>" in written:
                yield Line(number, Kind.END)


def _is_worksheet(line: str) -> bool:
    return bool(_NUMBER.match(line.strip()) or re.match(r"\s*[A-Da-d][.)] ", line))


def _line(number: int, written: str) -> Line:
    indent = " " * (len(written) - len(written.lstrip()) > 1)
    written = text = written.replace("\xa0", " ").strip().lstrip("> ")
    if callout := _CALLOUT.match(text):
        written = text = text[callout.end() :]
        if callout[1].lower() == "question":
            return Line(number, Kind.FIELD, text, written, "text")
        if titles_a_key(text) or usual_role(text) == "answers":
            return Line(number, Kind.FIELD, mark="answers")
    if box_first := _ANSWER_BOX.match(text):
        text = f"{box_first[2]}{text[box_first.end() :]}{f' ({box_first[1]})' if box_first[1] else ''}"
    if not text or _RULE.fullmatch(text):
        return Line(number, Kind.EMPTY)
    if text.startswith("|") and text.count("|") > 2:
        return Line(number, Kind.ROW, "" if _TABLE_RULE.fullmatch(text) else text, written)
    heading, bullet = _HEADING.fullmatch(text), _BULLET.match(text)
    level, box = len(heading[1]) if heading else 0, (bullet and bullet[1]) or ""
    text = heading[2] if heading else text[bullet.end() :] if bullet else text
    # `**1.** text`, and `**1. text**`.
    opening = "**" if text.startswith("**") else ""
    bare = text.removeprefix(opening)
    if found := _NUMBER.match(bare):
        rest, style = _after(bare[found.end() :], opening), found[2] or found[5] or "()"
        is_title = heading and not found[1] and not has_blank(rest) and not re.search(r"[?？؟]", rest)
        if not is_title:
            return Line(number, Kind.NUMBERED, rest, written, found[1] or found[3] or found[4], level, indent + style)
    if (
        (field := _FIELD.match(text))
        and (role := _role(field[1] or field[2]))
        and not (heading and field.end() == len(text))
    ):
        return Line(number, Kind.FIELD, text[field.end() :], text, role)
    if text.startswith("#Q "):
        return Line(number, Kind.FIELD, text[3:], written, "text")
    if heading:
        return Line(number, Kind.HEADING, unemphasised(text), written, level=level)
    if bare.count("*") == 1 and bare[0] == "*" and LABEL.match(bare, 1):
        bare, box = bare[1:], "x"
    if label := LABEL.match(bare):
        rest = _after(bare[label.end() :], opening)
        return Line(number, Kind.LETTERED, rest + " ✓" * (box.lower() == "x"), text, str(label_position(label) + 1))
    if not bullet and (arrow := _ARROW.match(text)) and not has_blank(text):
        return Line(number, Kind.FIELD, text[arrow.end() :], text, "answers")
    return Line(number, Kind.BULLET if bullet else Kind.TEXT, text, written, box, style=indent)


def _after(rest: str, opening: str) -> str:
    """What follows a mark, with its emphasis balanced again."""
    rest = rest.strip()
    return rest[2:].lstrip(" :.") if opening and rest.startswith("**") else opening + rest


def _role(name: str) -> str:
    plain = simplified(name)
    role = _FIELD_ROLES.get(plain) or (usual_role(name) if len(plain) > 1 else "")
    if role == "extra" and len(name.split()) < 4 and SUGGESTS["answers"].search(plain) and not name.endswith("s"):
        return "answers" if re.search("answer|antwort|respuesta|r.ponse|option$", name.lower()) else ""
    is_a_title = role == "text" and plain not in {*QUESTIONS, "q", "front", "sentence", "stem"}
    return role if (role in _ROLES or role == "tags") and not is_a_title else ""
