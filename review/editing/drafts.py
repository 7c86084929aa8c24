"""An exercise as it stands in the editor, and the Content that it comes to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from corpus.content import Content, Gap
from corpus.errors import Refused
from corpus.formats.checks import check_storable
from corpus.formats.decoding import unix_lines
from corpus.formats.errors import FormatError
from corpus.formats.languages import language_code
from corpus.formats.notation import format_inline, parse_inline
from corpus.models import Exercise, Section


@dataclass(frozen=True)
class Remark:
    """What the notation does not show of a gap. `answer` finds the gap again when others come or go."""

    answer: str = ""
    explanation: str = ""
    hint: str = ""


@dataclass(frozen=True)
class Draft:
    text: str
    language: str
    instruction: str
    hint: str
    remarks: Sequence[Remark]


def draft_of(content: Content) -> Draft:
    remarks = [Remark(gap.answer, gap.explanation, gap.hint) for gap in content.gaps]
    return Draft(
        format_inline(content) if remarks else "", content.language, content.instruction, content.hint, remarks
    )


def blank(section: Section) -> Content:
    """What a new exercise starts from: the language and instruction of the section's last one."""
    active = Exercise.objects.active().select_related("revision")
    if last := active.filter(section=section).order_by("position", "id").last():
        return Content("", (), last.content.language, last.content.instruction)
    other = active.filter(corpus_id=section.corpus_id)[:1]
    return Content("", (), next((one.content.language for one in other), ""))


def revised(base: Content, changes: dict[str, Any]) -> Content:
    """`base` with those of a Draft's fields that are given. Media and the source's own fields stay."""
    before = draft_of(base)
    remarks = [Remark(**each) for each in changes["remarks"]] if "remarks" in changes else before.remarks
    text, language, instruction, hint = (
        _typed(changes.get(name), getattr(before, name)) for name in ("text", "language", "instruction", "hint")
    )
    noted = tuple(Gap(each.answer, (), (), unix_lines(each.explanation), unix_lines(each.hint)) for each in remarks)
    try:
        content = parse_inline(text, based_on=replace(base, gaps=noted))
        if text == before.text:
            # Reading tidies a text up, and one that was not touched stays as its author wrote it.
            gaps = zip(base.gaps, content.gaps, strict=True)
            kept = tuple(replace(old, explanation=new.explanation, hint=new.hint) for old, new in gaps)
            content = replace(base, gaps=kept)
        language = base.language if language == base.language else language_code(language)
        content = replace(content, language=language, instruction=instruction, hint=hint)
        check_storable(content)
    except FormatError as error:
        raise Refused(str(error)) from error
    if not content.language:
        raise Refused("Name the exercise's language, with a code such as de or en.")
    return content


def _typed(text: str | None, old: str) -> str:
    """A browser changes line ends and a person leaves stray spaces. Neither is an edit."""
    text = unix_lines(old if text is None else text).strip()
    return old if text == unix_lines(old).strip() else text
