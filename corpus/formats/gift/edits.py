"""Carrying an edit into one GIFT question, and writing a new one."""

import re
from dataclasses import replace

from corpus.content import GAP, Content, Gap
from corpus.formats.edits.layout import Entry
from corpus.formats.edits.splices import HTML, Syntax, Unfit, decoded, spliced_text
from corpus.formats.gaps import count_blanks
from corpus.formats.moodle import options
from corpus.formats.moodle.answers import EMBEDDED_GAP, ONE_CHOICE, SEVERAL_CHOICES
from corpus.formats.moodle.writer import BLANK, combined, kind_of, weighted
from corpus.formats.records import Record

_HEAD = re.compile(r"(?:\s*//.*\n)*\s*(?:::(?:\\.|[^\\])*?::\s*)?(?:\[(html|moodle|plain|markdown)\])?")
_BRACES = re.compile(r"\\.|(\{(?:\\.|[^\\}])*\})", re.DOTALL)
_OPTION = re.compile(
    r"(\s*[=~]*(?:%-?[\d.,]+%)?)((?:\\.|&#\w+;|[^\\=~#])+?)(#(?:\\.|[^\\=~])*?)?(?=\s*(?:[=~]|$))", re.DOTALL
)
_TRUTH = re.compile(r"(?<=^\{)\s*(TRUE|FALSE|T|F)\b")


def _escaped(text: str) -> str:
    return re.sub(r"[\\~=#{}:]", r"\\\g<0>", text).replace("\n", "\\n")


def _unescaped(code: str) -> str:
    return " " if code == "\\n" else code[1] if code[0] == "\\" else decoded(code.replace("\\", ""))


_PLAIN = Syntax(
    rf"{HTML.kept}|\[(?:html|moodle|plain|markdown)\]", rf"\\[\\~=#{{}}:n]|&\\#\w+;|{HTML.coded}", _unescaped, _escaped
)
_HTML = replace(_PLAIN, encode=lambda text: _escaped(HTML.encode(text)))


def edited_block(block: str, entry: Entry) -> str:
    """`block` has its comments, and \\n for line ends."""
    assert entry.was is not None
    head = _HEAD.match(block)
    assert head is not None
    body, syntax = block[head.end() :], _HTML if head[1] == "html" else _PLAIN
    try:
        if not entry.is_rewritten:
            return head[0] + _edited(body, entry.was.content, entry.now.content, syntax)
    except Unfit:
        entry.is_rewritten = True
    return head[0] + new_body(entry.now.content, syntax) if can_hold(entry.now.content) else block


def new_block(record: Record) -> str:
    id = record.id.replace("]", "\\]")
    return f"// [id:{id}]\n" * bool(id) + new_body(record.content.plain, _PLAIN)


def can_hold(content: Content) -> bool:
    return content.type != "order" and (len(content.gaps) == 1 or bool(content.combined_separator))


def new_body(content: Content, syntax: Syntax) -> str:
    gap = _only_gap(content)
    if content.type == "truefalse":
        answers = "{TRUE}" if gap.answer.lower() == "true" else "{FALSE}"
    elif content.type in ("matching", "open"):
        answers = "{" + " ".join(f"={_escaped(left)} -> {_escaped(right)}" for left, right in content.pairs) + "}"
    else:
        answers = _new_braces(gap, syntax)
    pieces = list(map(syntax.encode, content.pieces))
    if GAP in content.text and len(pieces) == 2 and pieces[1].strip():
        return answers.join(pieces)
    return (BLANK.join(pieces) if GAP in content.text else pieces[0]).rstrip() + " " + answers


def _only_gap(content: Content) -> Gap:
    return combined(content) if content.combined_separator else content.gaps[0]


def _edited(body: str, was: Content, now: Content, syntax: Syntax) -> str:
    spans = [found.span() for found in _BRACES.finditer(body) if found[1]]
    if not spans or was.type != now.type or was.pairs != now.pairs or len(now.gaps) > len(was.gaps):
        raise Unfit
    start, end = spans[0]
    if GAP in was.text and len(spans) == len(was.gaps) and (len(spans) > 1 or not count_blanks(body[:start])):
        return spliced_text(body, was, now, syntax, lambda before, old, new: _braces(before, old, new, syntax), spans)
    braces, old, new = body[start:end], _only_gap(was), _only_gap(now)
    if old != new:
        braces = _braces(braces, old, new, syntax)
    # Its place is held by something that no text has, and that the comparison passes over.
    hidden = replace(syntax, kept=rf"{syntax.kept}|\s*\x00")
    text = spliced_text(f"{body[:start]}\0{body[end:]}", was, now, hidden, lambda before, *_: before or BLANK)
    return text.replace("\0", braces)


def _braces(before: str, old: Gap | None, new: Gap, syntax: Syntax) -> str:
    if old is None:
        raise Unfit
    if truth := _TRUTH.search(before):
        word = new.answer.upper() if len(truth[1]) > 1 else new.answer[:1].upper()
        return before[: truth.start(1)] + word + before[truth.end() :]
    if EMBEDDED_GAP.match(before) or "->" in before:
        raise Unfit
    opening = re.match(r"\{(?:\s*#)?", before)
    assert opening is not None
    inside, mark, general = before[opening.end() : -1].partition("####")
    written = [options.Written(*found) for found in _OPTION.findall(inside.rstrip())]
    space = next((lead for each in written[::-1] if (lead := each.mark[: -len(each.mark.lstrip()) or None])), " ")
    try:
        if old.all_required and len(old.alternatives) != len(new.alternatives):
            raise Unfit
        right = space + (f"~%{100 / (1 + len(new.alternatives)):.7g}%" if new.all_required else "=")
        parts = options.edited(written, old, new, syntax, right, space + "~")
    except Unfit:
        return _new_braces(new, syntax)[:-1] + mark + general + "}"
    if len(parts) > 1 and not parts[0].mark.strip():
        parts[0] = parts[0]._replace(mark="=")
    return opening[0] + "".join(map("".join, parts)) + inside[len(inside.rstrip()) :] + mark + general + "}"


def _new_braces(gap: Gap, syntax: Syntax) -> str:
    kind = kind_of(gap)
    encode = syntax.encode if kind in (ONE_CHOICE, SEVERAL_CHOICES) else _escaped
    written = (
        (f"~%{credit:.7g}%" if kind == SEVERAL_CHOICES else "=" if credit else "~")
        + encode(text)
        + (feedback and "#" + syntax.encode(feedback))
        for text, credit, feedback in weighted(gap, kind)
    )
    return "{" + " ".join(written) + "}"
