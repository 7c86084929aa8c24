"""One item of QTI 1.2, with the types that Canvas names."""

import re

from corpus.content import Content, Gap
from corpus.formats import questions
from corpus.formats.errors import FormatError
from corpus.formats.gaps import make_gap
from corpus.formats.markup import MARK, maybe_html, plain, text_and_media
from corpus.formats.records import Unscored
from corpus.formats.xml_files import Element, inner_html

_RESPONSES = ("response_lid", "response_str", "response_num", "response_xy", "response_grp")
_NOT_READ = {"text_only_question": "description", "calculated_question": "calculated", "file_upload_question": "upload"}


def metadata(element: Element, label: str) -> str:
    path = "string((itemmetadata/qtimetadata|qtimetadata)/qtimetadatafield[fieldlabel = $label]/fieldentry)"
    return str(element.xpath(path, label=label)).strip()


def content(item: Element) -> Content:
    kind = metadata(item, "question_type") or metadata(item, "cc_profile")
    responses = list(item.iter(*_RESPONSES))
    if kind in _NOT_READ or not responses:
        raise Unscored(_NOT_READ.get(kind, "description"))
    if any(response.tag in ("response_xy", "response_grp") for response in responses):
        raise Unscored("hotspot")
    parts = item.xpath(
        "presentation//material[not(ancestor::response_label)][$inner or not(ancestor::response_lid)]"
        " | presentation//response_str[not(.//response_label)] | presentation//render_fib//response_label",
        inner=len(responses) == 1 and "blanks" not in kind and "dropdowns" not in kind,
    )
    pieces = [_html(part) if part.tag == "material" else MARK for part in parts]
    stem = " ".join(piece for piece in pieces if piece != MARK)
    first = responses[0]
    if "essay" in kind or (first.tag == "response_str" and not item.xpath("resprocessing//varequal") and not kind):
        return questions.open_answer(stem)
    if kind == "ordering_question" or first.get("rcardinality") == "Ordered":
        return questions.ordering(stem, _right(item, first))
    if any(f"[{_name(response)}]" in stem for response in responses):
        return _named_blanks(item, stem, responses, kind)
    if kind == "matching_question" or (len(responses) > 1 and first.tag == "response_lid"):
        pairs = [(plain(_html(own.find("material"))), "".join(_right(item, own)[:1])) for own in responses]
        unused = [option for option in _labels(first).values() if option not in dict(pairs).values()]
        return questions.matching(stem, [*pairs, *(("", option) for option in unused)])
    gaps = [make_gap(_right(item, response), _labels(response).values()) for response in responses]
    if pieces.count(MARK) == len(gaps) and (len(gaps) > 1 or pieces[-1] != MARK):
        return questions.gapped(re.sub(f"{MARK} (?=[.,!?])", MARK, " ".join(pieces)), gaps)
    if len(gaps) > 1:
        raise FormatError("The question has several answers, but does not say where their gaps are.")
    if {gaps[0].answer.lower(), *map(str.lower, gaps[0].distractors)} == {"true", "false"}:
        return questions.true_or_false(stem, gaps[0].answer.lower() == "true")
    return questions.answered(stem, gaps[0], needs_all=first.get("rcardinality") == "Multiple")


def _named_blanks(item: Element, stem: str, responses: list[Element], kind: str) -> Content:
    """Every label of a typed blank is correct, although the scoring names only the first."""
    gaps: dict[str, Gap] = {}
    for response in responses:
        styles = {label.get("answer_type") for label in response.iter("response_label")}
        is_typed = "openEntry" in styles or (kind == "fill_in_multiple_blanks_question" and styles == {None})
        options = list(_labels(response).values())
        gaps[f"[{_name(response)}]"] = make_gap(options if is_typed else _right(item, response), options)
    names = re.compile("|".join(map(re.escape, gaps)))
    return questions.gapped(names.sub(MARK, stem), [gaps[name] for name in names.findall(stem)])


def _name(response: Element) -> str:
    return str(response.get("ident", "")).removeprefix("response_")


def _labels(response: Element) -> dict[str, str]:
    """The options by their ids. A picture goes by its address."""
    shown = ((label.get("ident"), text_and_media(_html(label))) for label in response.iter("response_label"))
    return {name: text or " ".join(media) for name, (text, media) in shown if text or media}


def _right(item: Element, response: Element) -> list[str]:
    """Only a condition that gives marks counts. The others trigger feedback."""
    values = item.xpath(
        "resprocessing/respcondition[setvar[number(.) > 0][not(@action = 'Subtract')]]//varequal"
        "[not(ancestor::not)][@respident = $name or not(@respident)]",
        name=response.get("ident", ""),
    ) or item.xpath("resprocessing/respcondition[setvar[number(.) > 0]]//vargte")
    labels = _labels(response)
    written = [(value.text or "").strip() for value in values]
    return [labels[name] for name in written if name in labels] if labels else written


def _html(holder: Element) -> str:
    if holder is None:
        return ""
    texts = (inner_html(own) if len(own) else maybe_html(own.text or "") for own in holder.iter("mattext"))
    return "".join([*texts, *(f'<img src="{image.get("uri", "")}">' for image in holder.iter("matimage"))])
