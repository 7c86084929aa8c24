"""Carrying an edit into a note's fields. Sounds, formatting, cloze numbers and clozes inside clozes stay."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from corpus.content import GAP, Content, Gap
from corpus.formats.anki.notes import sides
from corpus.formats.anki.writer import cloze, in_cloze
from corpus.formats.edits.frames import reframed
from corpus.formats.edits.splices import HTML, Span, Syntax, Unfit, spliced, spliced_text
from corpus.formats.gaps import CLOZE

_SOUND = r"\[sound:[^\[\]]+\]"
_TOKEN = re.compile(rf"{CLOZE.pattern}|\}}\}}|::")
_INNER = rf"{CLOZE.pattern}|(?:::[^{{}}]*)?\}}\}}"


def edited_fields(
    fields: Sequence[str], was: Content, now: Content, is_html: bool = True, skipped: Collection[int] = ()
) -> list[str]:
    """`skipped` are the cells of a row that are not fields, such as its deck."""
    syntax = replace(HTML, kept=f"{HTML.kept}|{_SOUND}") if is_html else Syntax(_SOUND)
    fields, columns = list(fields), [column for column in range(len(fields)) if column not in skipped]
    at = next((number for number, field in enumerate(fields) if CLOZE.search(field)), None)
    if at is not None:
        if GAP not in now.text:
            raise Unfit
        gaps = _Clozes(" ".join(fields), syntax)
        fields[at] = spliced_text(fields[at], was, now, syntax, gaps.write, _outer_spans(fields[at]))
    else:
        if len(was.gaps) != len(now.gaps):
            raise Unfit
        at, back = (columns[index] for index in sides([fields[column] for column in columns]))
        fields[at] = spliced_text(fields[at], was, now, syntax, lambda before, *_: before or GAP)
        old, new = (", ".join(gap.answer for gap in content.gaps) for content in (was, now))
        fields[back] = spliced(fields[back], old, new, syntax)
    if is_html:
        fields[at] = reframed(fields[at], was, now)
    return fields


class _Clozes:
    """A new gap gets a number that the note has not used, so that no card inherits another's history."""

    def __init__(self, note: str, syntax: Syntax) -> None:
        self.last = max(int(number) for opening in CLOZE.findall(note) for number in re.findall(r"\d+", opening))
        self.syntax = replace(
            syntax, kept=f"{syntax.kept}|{_INNER}", encode=in_cloze if syntax.coded != "(?!)" else str
        )

    def write(self, before: str, old: Gap | None, new: Gap) -> str:
        if old is None:
            self.last += 1
            return cloze(new, self.last)
        start, end, depth = before.index("::") + 2, len(before) - 2, 0
        for token in _TOKEN.finditer(before, start, end):
            if token[0] == "::" and not depth:
                end = token.start()
                break
            depth += token[0].startswith("{") - (token[0] == "}}")
        hint = before[end:-2] if old.hint == new.hint else new.hint and "::" + self.syntax.encode(new.hint)
        return before[:start] + spliced(before[start:end], old.answer, new.answer, self.syntax) + hint + "}}"


def _outer_spans(field: str) -> list[Span]:
    spans, openings = [], []
    for token in _TOKEN.finditer(field):
        if token[0].startswith("{"):
            openings.append(token.start())
        elif token[0] == "}}" and openings:
            start = openings.pop()
            spans += [(start, token.end())] * (not openings)
    return spans
