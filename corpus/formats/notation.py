"""The one-line notation of the editor: `Wir fahren mit [dem|einem~den~der] Zug.`

`|` adds an accepted answer and `~` a distractor. `[=…]` at the end answers a question that has no gap.
A backslash makes the next of these signs plain text.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from corpus.content import GAP, Content, Gap, with_gaps
from corpus.formats import limits
from corpus.formats.checks import check_content, check_storable
from corpus.formats.decoding import unix_lines
from corpus.formats.errors import FormatError
from corpus.formats.gaps import make_gap
from corpus.formats.languages import language_code

_TOKEN = re.compile(r"\\[\\\[\]|~=]|\[=?|[\]|~]|[^\\\[\]|~]+|\\")
_ESCAPED_BRACKET = re.compile(r"\\[\[\]]")
_IN_BRACKETS = re.compile(r"\[([^\[\]]*)\]")
_SPECIAL_IN_TEXT = re.compile(r"[\\\[\]]")
_SPECIAL_IN_GAP = re.compile(r"[\\\[\]|~]|^=")


def parse_inline(text: str, language: str = "", based_on: Content | None = None) -> Content:
    """What the notation does not show (instruction, hints, explanations, media, ...) is kept from `based_on`."""
    limits.within(len(text), limits.MAX_EXERCISE_BYTES, "characters in the exercise")
    pieces, gaps, is_question = _split(unix_lines(text).strip())
    if not gaps:
        raise FormatError("There is no gap. Put the answer in square brackets: Wir fahren mit [dem] Zug.")
    if is_question and (len(gaps) > 1 or pieces[-1]):
        raise FormatError("[=…] answers a question without a gap, so it must stand alone at the end.")
    base = based_on or Content("", ())
    content = replace(
        base,
        text=with_gaps([pieces[0].rstrip()] if is_question else pieces),
        gaps=with_remarks(gaps, base.gaps),
        language=language_code(language) or base.language,
    )
    check_content(content)
    check_storable(content)
    return content


def is_editors_notation(line: str) -> bool:
    """Whether the line has a gap, and a sign that other notations lack: a wrong option, `[=` or a plain bracket."""
    bare, escapes = _ESCAPED_BRACKET.subn("", line)
    return any(escapes or inside.startswith("=") or "~" in inside[1:] for inside in _IN_BRACKETS.findall(bare))


def format_inline(content: Content) -> str:
    """The inverse of `parse_inline`."""
    *heads, tail = (_SPECIAL_IN_TEXT.sub(r"\\\g<0>", piece) for piece in content.pieces)
    opening = "[" if GAP in content.text else "[="
    return "".join(f"{head}{opening}{_inside(gap)}]" for head, gap in zip(heads, content.gaps, strict=True)) + tail


def with_remarks(gaps: Sequence[Gap], before: Sequence[Gap]) -> tuple[Gap, ...]:
    """Explanations and hints follow their answers. Where as many gaps are left, one with a new answer keeps its own."""
    free = dict(enumerate(before))
    taken = {at: free.pop(at) for at, gap in enumerate(gaps) if at in free and free[at].answer == gap.answer}
    for at, gap in enumerate(gaps):
        was = next((place for place, old in free.items() if old.answer == gap.answer), None)
        if at not in taken and was is not None:
            taken[at] = free.pop(was)
    rest = iter(free.values() if len(before) == len(gaps) else ())
    earlier = [taken.get(at) or next(rest, Gap("")) for at in range(len(gaps))]
    return tuple(
        replace(gap, explanation=old.explanation, hint=old.hint) for gap, old in zip(gaps, earlier, strict=True)
    )


def _inside(gap: Gap) -> str:
    def escaped(option: str) -> str:
        return _SPECIAL_IN_GAP.sub(r"\\\g<0>", option)

    return "~".join(["|".join(map(escaped, (gap.answer, *gap.alternatives))), *map(escaped, gap.distractors)])


def _split(text: str) -> tuple[list[str], list[Gap], bool]:
    pieces, gaps, is_question = [""], [], False
    accepted: list[str] = []
    wrong: list[str] = []
    current = pieces
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token[0] == "[":
            if current is not pieces:
                raise FormatError(f"The [ at character {match.start() + 1} opens a gap inside another gap.")
            is_question |= token == "[="
            accepted, wrong = [""], []
            current = accepted
        elif token == "]":
            if current is pieces:
                raise FormatError(f"The ] at character {match.start() + 1} closes no gap. Write \\] to keep it.")
            gaps.append(make_gap([answer.strip() for answer in accepted], map(str.strip, wrong)))
            current = pieces
            current.append("")
        elif token in ("|", "~") and current is not pieces:
            current = wrong if token == "~" else current
            current.append("")
        else:
            current[-1] += token[-1] if token[0] == "\\" else token
    if current is not pieces:
        raise FormatError("The last gap is not closed with ].")
    return pieces, gaps, is_question
