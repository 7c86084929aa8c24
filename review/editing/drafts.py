"""An exercise as it stands in the editor, and the Content that it comes to."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from corpus.content import Content, Gap, with_gaps
from corpus.errors import Refused
from corpus.exercise_types import TYPES, ExerciseType
from corpus.formats.checks import check_content, check_storable
from corpus.formats.decoding import unix_lines
from corpus.formats.errors import FormatError
from corpus.formats.gaps import make_gap
from corpus.formats.languages import language_code
from corpus.formats.notation import format_inline, parse_inline, with_remarks
from corpus.models import Exercise, Section

# Stands for an empty option, since an empty row is no option at all.
_NOTHING = "∅"
_ANSWER_AT_THE_END = re.compile(r"(?<!\\)\[=.*\]\s*$", re.DOTALL)


@dataclass(frozen=True)
class Remark:
    """What the notation does not show of a gap. `answer` finds the gap again when gaps come, go or change places."""

    answer: str = ""
    explanation: str = ""
    hint: str = ""


@dataclass(frozen=True)
class Draft:
    """Gaps stand in the text, in the editor's notation. The answers of any other type have fields of their own."""

    type: str
    text: str
    language: str
    instruction: str
    hint: str
    context: str
    remarks: Sequence[Remark]
    tokens: Sequence[str]
    pairs: Sequence[tuple[str, str]]
    answers: Sequence[str] = ()
    distractors: Sequence[str] = ()
    all_required: bool = False


def draft_of(content: Content) -> Draft:
    remarks = [Remark(gap.answer, gap.explanation, gap.hint) for gap in content.gaps]
    shared = (content.language, content.instruction, content.hint, content.context, remarks)
    draft = Draft(content.type, "", *shared, content.tokens, content.pairs)
    if not content.gaps:
        return draft
    if content.definition.has_gaps:
        return replace(draft, text=format_inline(content))
    gap = content.gaps[0]
    answers = (gap.answer, *gap.alternatives) if gap.answer or content.definition.needs_answer else ()
    return replace(
        draft,
        text=content.pieces[0][:-1],
        answers=[each or _NOTHING for each in answers],
        distractors=[each or _NOTHING for each in gap.distractors],
        all_required=gap.all_required,
    )


def blank(section: Section) -> Content:
    """What a new exercise starts from: the language and instruction of the section's last one."""
    if last := _last_of(section):
        return Content("", (), last.language, last.instruction)
    other = Exercise.objects.active().select_related("revision").filter(corpus_id=section.corpus_id)[:1]
    return Content("", (), next((one.content.language for one in other), ""))


def new_draft(section: Section) -> Draft:
    """It names no language, and so takes that of whichever section it is saved in."""
    last = _last_of(section)
    return replace(draft_of(blank(section)), type=last.type if last else "gap", language="")


def revised(base: Content, changes: dict[str, Any]) -> Content:
    """`base` with those of a Draft's fields that are given. Media and the source's own fields stay."""
    language = changes.get("language", "").strip() or base.language
    typed: dict[str, Any] = {
        name: _typed(changes.get(name), getattr(base, name)) for name in ("instruction", "hint", "context")
    }
    remarks = [Remark(**each) for each in changes["remarks"]] if "remarks" in changes else draft_of(base).remarks
    noted = [Gap(each.answer, (), (), unix_lines(each.explanation), unix_lines(each.hint)) for each in remarks]
    try:
        content = _from_notation(base, changes) if _is_notation(base, changes) else _from_fields(base, changes)
        language = language if language == base.language else language_code(language)
        content = replace(content, gaps=with_remarks(content.gaps, noted), language=language, **typed)
        content = _with_tokens_and_pairs(content, base, changes)
        check_content(content)
        check_storable(content)
    except FormatError as error:
        raise Refused(str(error)) from error
    if not content.language:
        raise Refused("Name the exercise's language, with a code such as de or en.")
    return content


def _last_of(section: Section) -> Content | None:
    last = (
        Exercise.objects.active().select_related("revision").filter(section=section).order_by("position", "id").last()
    )
    return last.content if last else None


def _is_notation(base: Content, changes: dict[str, Any]) -> bool:
    """The API also gives and takes other types on one line: `Plural of mouse? [=mice]`."""
    if "type" in changes and TYPES[changes["type"]].has_gaps:
        return True
    if "type" not in changes and "answers" not in changes:
        return "text" in changes or base.definition.has_gaps or not base.gaps
    return "answers" not in changes and bool(_ANSWER_AT_THE_END.search(changes.get("text", "")))


def _from_notation(base: Content, changes: dict[str, Any]) -> Content:
    before = format_inline(base) if base.gaps else ""
    text = _typed(changes.get("text"), before)
    # Reading tidies a text up, and one that was not touched stays as its author wrote it.
    content = base if text and text == before else parse_inline(text, based_on=base)
    if content.definition.has_gaps:
        return content
    # The notation does not show whether all answers must be ticked.
    required = changes.get("all_required", draft_of(base).all_required) and bool(content.gaps[0].alternatives)
    kind = changes.get("type") or (base.type if base.gaps else "")
    return replace(content, type=kind, gaps=(replace(content.gaps[0], all_required=required),))


def _from_fields(base: Content, changes: dict[str, Any]) -> Content:
    before = draft_of(base)
    kind = TYPES[changes.get("type") or ("question" if base.definition.has_gaps else base.type)]
    text = _typed(changes.get("text"), before.text)
    if not text:
        raise FormatError(f"Fill in “{kind.text_label}”.")
    stays = kind.name == base.type and bool(base.gaps)
    answers = _rows(changes.get("answers"), before.answers if stays or kind.answer_label else ())
    distractors = _rows(changes.get("distractors"), before.distractors if stays or kind.has_options else ())
    if kind.needs_answer and not answers:
        raise FormatError(f"Fill in “{kind.answer_label}”.")
    if kind.fixed_answers:
        answers, distractors = _fixed(kind, answers, [*before.answers, *distractors] if distractors else before.answers)
    if stays and (answers, distractors) == (list(before.answers), list(before.distractors)):
        gap = base.gaps[0]
    else:
        gap = make_gap(answers or [""], distractors)
    all_required = changes.get("all_required", before.all_required and stays) and bool(gap.alternatives)
    written = base.text if stays and text == before.text else with_gaps([text])
    return replace(base, type=kind.name, text=written, gaps=(replace(gap, all_required=all_required),))


def _fixed(kind: ExerciseType, answers: list[str], written: Sequence[str]) -> tuple[list[str], list[str]]:
    """The chosen answer and the others, as far as the author wrote them and in the author's capitals."""
    if len(answers) > 1 or (chosen := answers[0].lower()) not in kind.fixed_answers:
        raise FormatError(f"The answer must be {' or '.join(kind.fixed_answers)}.")
    spelt = {each.lower(): each for each in written}
    return [spelt.get(chosen, chosen)], [spelt[each] for each in spelt if each != chosen and len(spelt) > 1]


def _with_tokens_and_pairs(content: Content, base: Content, changes: dict[str, Any]) -> Content:
    """A change of type drops what the new type has no place for."""
    kind, stays = content.definition, content.type == base.type and bool(base.gaps)
    tokens = tuple(_rows(changes.get("tokens"), base.tokens if stays or kind.has_tokens else ()))
    pairs = _pairs(changes.get("pairs"), base.pairs if stays or kind.has_pairs else ())
    answer = content.gaps[0].answer
    if kind.has_pairs and len(pairs) < 2 and not (stays and pairs == base.pairs):
        raise FormatError("Give at least two pairs.")
    if kind.has_tokens and not tokens and (base.tokens or not stays):
        tokens = tuple(sorted(answer.split(), key=str.casefold))
        if len(tokens) < 2:
            raise FormatError("Give the pieces that are to be put in order.")
    # Some authors write the start of the sentence in the text, so their pieces never made all of it.
    was_sound = not stays or _make(base.tokens, base.gaps[0].answer)
    if kind.has_tokens and was_sound and not _make(tokens, answer):
        raise FormatError("The pieces do not make the right sentence. Mend them, or clear them to have it cut anew.")
    return replace(content, tokens=tokens, pairs=pairs)


def _make(tokens: Sequence[str], sentence: str) -> bool:
    wanted, given = (Counter(filter(str.isalnum, text.casefold())) for text in (sentence, "".join(tokens)))
    return wanted <= given


def _pairs(given: Sequence[Sequence[str]] | None, old: tuple[tuple[str, str], ...]) -> tuple[tuple[str, str], ...]:
    if given is None:
        return old
    pairs = tuple((_tidy(left), _tidy(right)) for left, right in given if (left + right).strip())
    if pairs == tuple((_tidy(left), _tidy(right)) for left, right in old):
        return old
    # An item on the right may go without a partner, to mislead.
    if lonely := next((left for left, right in pairs if not right), None):
        raise FormatError(f"“{lonely[:60]}” has nothing to match.")
    return pairs


def _rows(given: Sequence[str] | None, old: Sequence[str]) -> list[str]:
    rows = [row for row in map(_tidy, old if given is None else given) if row]
    return list(old) if rows == list(map(_tidy, old)) else rows


def _typed(text: str | None, old: str) -> str:
    return old if text is None or _tidy(text) == _tidy(old) else _tidy(text)


def _tidy(text: str) -> str:
    """A browser changes line ends and a person leaves stray spaces. Neither is an edit."""
    return unix_lines(text).strip()
