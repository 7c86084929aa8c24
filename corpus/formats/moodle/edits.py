"""Carrying an edit into one Moodle question. Grades, feedback, files, tags and the options' order stay."""

import re
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from urllib.parse import unquote

from lxml import etree

from corpus.content import GAP, Content, Gap
from corpus.formats.edits.frames import reframed
from corpus.formats.edits.layout import Entry
from corpus.formats.edits.options import accepted, edited_options
from corpus.formats.edits.splices import HTML, PLAIN, Span, Syntax, Unfit, decoded, spliced, spliced_text, text_of
from corpus.formats.markup import to_html, xml_safe
from corpus.formats.moodle import options, writer
from corpus.formats.moodle.answers import EMBEDDED_GAP, Answer
from corpus.formats.moodle.writer import Element

_KEPT_IF_REWRITTEN = ("name", "generalfeedback", "defaultgrade", "penalty", "hidden", "idnumber", "hint", "tags")
_LOOSE_HTML = replace(HTML, encode=str)
_IN_BRACES = Syntax(HTML.kept, HTML.coded + r"|\\[}#~]", lambda code: decoded(code.lstrip("\\")), writer.in_braces)
_OPTION = re.compile(r"(\s*(?:=|%-?[\d.,]+%)?)(.*?)((?<![\\&])(?<!&amp;)#.*)?", re.DOTALL)


def edited_question(question: Element, entry: Entry) -> Element:
    assert entry.was is not None
    was, now = entry.was.content, entry.now.content
    if entry.is_rewritten:
        return _rewritten(question, entry, keeps_markup=False)
    try:
        changed = deepcopy(question)
        _edit(changed, was, now)
    except Unfit:
        entry.is_rewritten = True
        return _rewritten(question, entry, keeps_markup=True)
    return changed


def _edit(question: Element, was: Content, now: Content) -> None:
    kind, stem = question.get("type"), question.find("questiontext")
    raw, syntax = _raw(stem), _syntax(stem)
    if kind in ("cloze", "multianswer") and GAP in now.text:
        raw = spliced_text(raw, was, now, syntax, _embedded, _embedded_spans(raw))
    elif len(was.gaps) != len(now.gaps) or writer.usual_type(was) != writer.usual_type(now):
        raise Unfit
    elif kind in ("gapselect", "ddwtos", "gapfill", "wordselect"):
        raw = spliced_text(raw, was, now, syntax, lambda before, old, new: _slot(question, before, old, new))
    else:
        raw = spliced_text(raw, was, now, syntax, lambda before, *_: before or writer.BLANK)
        _edit_task(question, kind, was, now)
    _set(stem, reframed(raw, was, now))
    hints = question.findall("hint")
    if was.hint != now.hint and len(hints) < 2:
        _reword(hints[0] if hints else writer.add_text(question, "hint", "", format="html"), was.hint, now.hint)


def _edit_task(question: Element, kind: str, was: Content, now: Content) -> None:
    old, new = (writer.combined(each) if each.combined_separator else each.gaps[0] for each in (was, now))
    if was.pairs != now.pairs:
        _edit_pairs(question, was, now)
    elif kind == "truefalse" and old.answer.lower() != new.answer.lower():
        for answer in question.findall("answer"):
            answer.set("fraction", "0" if float(answer.get("fraction", 0)) else "100")
    elif kind == "essay" and question.find("graderinfo") is not None:
        _reword(question.find("graderinfo"), old.answer, new.answer)
    elif kind in ("multichoice", "shortanswer", "numerical") and old != new:
        _edit_answers(question, old, new, is_typed=kind != "multichoice")
    elif (accepted(old), was.tokens) != (accepted(new), now.tokens):
        raise Unfit


def _edit_answers(question: Element, was: Gap, now: Gap, is_typed: bool) -> None:
    if was.all_required != now.all_required:
        raise Unfit
    answers = question.findall("answer")
    texts = [_raw(each).replace("\\*", "*") if is_typed else text_of(_raw(each), HTML) for each in answers]
    texts = [
        text if is_typed else _with_picture(text, _raw(each), was) for text, each in zip(texts, answers, strict=True)
    ]
    steps = edited_options(texts, was, now, [_raw(each) for each in answers])
    if any(
        step.old != step.text and not text_of(_raw(answers[step.place]), HTML)
        for step in steps
        if step.place is not None
    ):
        raise Unfit
    has_shares = (question.findtext("single") or "").strip() in ("0", "false")
    is_shared_anew = has_shares and len(accepted(was)) != len(accepted(now))
    right = 100 / len(accepted(now)) if has_shares else 100
    last = answers[-1]
    for step in steps:
        if step.place is None:
            text = step.text.replace("*", "\\*") if is_typed else step.text
            last.addnext(last := writer.add_answer(question, Answer(text or "-", 0), is_typed))
        answer = last if step.place is None else answers[step.place]
        if step.place is not None:
            _reword(answer, step.old, step.text, PLAIN if is_typed else None)
        if step.is_regraded or (is_shared_anew and step.is_right):
            answer.set("fraction", f"{right if step.is_right else -right * has_shares or 0:.7g}")
        if step.text == now.answer and was.explanation != now.explanation:
            feedback = answer.find("feedback")
            feedback = writer.add_text(answer, "feedback", "", format="html") if feedback is None else feedback
            _reword(feedback, text_of(_raw(feedback), HTML), now.explanation)
    for index in set(range(len(answers))) - {step.place for step in steps}:
        question.remove(answers[index])


def _with_picture(text: str, raw: str, gap: Gap) -> str:
    """An option that is a picture is stored under the picture's name."""
    found = re.search(r"""src=["']([^"']*)""", raw)
    name = unquote(found[1]).rpartition("/")[2] if found and not text else "\0"
    return next((option for option in (*accepted(gap), *gap.distractors) if name in option), text)


def _edit_pairs(question: Element, was: Content, now: Content) -> None:
    elements = [each for each in question.findall("subquestion") if text_of(_raw(each), HTML)]
    if len(elements) != len(was.pairs):
        raise Unfit
    new = [pair for pair in now.pairs if pair not in was.pairs]
    for element, pair in zip(elements, was.pairs, strict=True):
        if pair not in now.pairs and new:
            left, right = new.pop(0)
            _reword(element, pair[0], left)
            _reword(element.find("answer"), pair[1], right, PLAIN)
        elif pair not in now.pairs:
            question.remove(element)
    for left, right in new:
        writer.add_pair(question, left, right)


def _slot(question: Element, before: str, old: Gap | None, new: Gap) -> str:
    """A gap that names one of the question's options by its number, or that holds its answer in brackets."""
    choices = question.xpath("selectoption|dragbox")
    if not old or len(old.distractors) != len(new.distractors) or old.alternatives != new.alternatives:
        raise Unfit
    if not choices:
        if old.distractors != new.distractors:
            raise Unfit
        return spliced(before, old.answer, new.answer, HTML)
    texts = [text_of(_raw(choice), HTML) for choice in choices]
    if new.answer in texts and set(new.distractors) <= set(texts):
        return before if new.answer == old.answer else f"[[{texts.index(new.answer) + 1}]]"
    for step in edited_options(texts, old, new):
        if step.place is None or step.is_regraded:
            raise Unfit
        _reword(choices[step.place], step.old, step.text, _LOOSE_HTML)
    return before


def _embedded_spans(raw: str) -> list[Span]:
    return [found.span() for found in re.finditer(EMBEDDED_GAP.pattern + r".*?(?<!\\)\}", raw, re.DOTALL)]


def _embedded(before: str, old: Gap | None, new: Gap) -> str:
    opening = EMBEDDED_GAP.match(before)
    if old and opening:
        parts = re.split(r"(?<!\\)~", before[opening.end() : -1])
        written = [options.Written(*found.groups("")) for part in parts if part and (found := _OPTION.fullmatch(part))]
        with suppress(Unfit):
            return opening[0] + "~".join(map("".join, options.edited(written, old, new, _IN_BRACES, "=", ""))) + "}"
    return writer.embedded(new, writer.kind_of(new, str(opening.lastgroup) if opening else ""))


def _rewritten(question: Element, entry: Entry, keeps_markup: bool) -> Element:
    """As a new question would be written, with all of the old one that does not depend on its type."""
    assert entry.was is not None
    was, now = entry.was.content, entry.now.content
    if any(re.search("<(img|audio|video)", _raw(answer)) for answer in question.findall("answer")):
        return question  # Its options would become their files' names.
    fresh, stem = writer.question_of(entry.now), deepcopy(question.find("questiontext"))
    for tag in _KEPT_IF_REWRITTEN:
        if tag != "hint" or was.hint == now.hint:
            fresh[:] = [*(child for child in fresh if child.tag != tag), *map(deepcopy, question.findall(tag))]

    def write_gap(_: str, old: Gap | None, new: Gap) -> str:
        return (
            writer.embedded(new, writer.kind_of(new, writer.kinds_of(was)[0]))
            if fresh.get("type") == "cloze"
            else writer.BLANK
        )

    raw = _raw(stem)
    unlike = replace(was, gaps=tuple(replace(gap, hint="\0") for gap in was.gaps))  # So that every gap is written.
    try:
        if not keeps_markup:
            raise Unfit
        _set(
            stem,
            reframed(spliced_text(raw, unlike, now, _syntax(stem), write_gap, _embedded_spans(raw) or None), was, now),
        )
    except Unfit:
        stem.set("format", "html")
        pictures = re.findall(r"<(?:img|audio|video)\b.*?>(?:.*?</(?:audio|video)>)?", raw, re.DOTALL)
        bare = replace(entry.now, content=replace(now, media=()))
        _set(stem, _raw(writer.question_of(bare).find("questiontext")) + "".join(pictures))
    fresh.replace(fresh.find("questiontext"), stem)
    fresh[:] = sorted(fresh, key=lambda child: child.tag != "name")
    return fresh


def _holder(element: Element) -> Element:
    return element if element.find("text") is None else element.find("text")


def _raw(element: Element) -> str:
    """Files written by hand have tags in a text without CDATA."""
    holder = _holder(element)
    return ((holder.text or "") + "".join(etree.tostring(child, encoding="unicode") for child in holder)).strip()


def _set(element: Element, raw: str) -> None:
    if raw != _raw(element):
        holder, raw = _holder(element), xml_safe(raw)
        del holder[:]
        holder.text = etree.CDATA(raw) if "<" in raw and "]]>" not in raw else raw


def _syntax(element: Element) -> Syntax:
    return {"html": HTML, "plain_text": PLAIN}.get(element.get("format", "html"), _LOOSE_HTML)


def _reword(element: Element, old: str, new: str, syntax: Syntax | None = None) -> None:
    if old != new and old == _raw(element) and "<" in old:
        _set(element, new)  # Options that differ only in their markup are stored with it.
    elif old != new:
        _set(element, spliced(_raw(element), old, new, syntax or _syntax(element)) if old or syntax else to_html(new))
