"""One item of QTI 2 or 3, which differ only in how they spell their tags."""

import re
from dataclasses import replace

from lxml import etree

from corpus.content import Content, Gap
from corpus.formats import questions
from corpus.formats.errors import FormatError
from corpus.formats.gaps import make_gap
from corpus.formats.markup import MARK, plain, text_and_media
from corpus.formats.records import Unscored
from corpus.formats.xml_files import Element, inner_html, put_text

_FEEDBACK = ("feedbackinline", "feedbackblock", "rubricblock", "endattemptinteraction")
_GAPS = ("textentryinteraction", "inlinechoiceinteraction", "gap", "hottext")
_WITH_GAPS = frozenset({"textentry", "inlinechoice", "gapmatch", "hottext"})
_WITH_A_STEM = frozenset({"choice", "order", "match", "associate", "extendedtext"})


def content(item: Element) -> Content:
    body = item.find("itembody")
    if body is None:
        raise FormatError("The item has no itemBody.")
    etree.strip_elements(body, *_FEEDBACK, with_tail=False)
    interactions = [element for element in body.iter(etree.Element) if element.tag.endswith("interaction")]
    kinds = [interaction.tag.removesuffix("interaction") for interaction in interactions]
    if kinds and _WITH_GAPS.issuperset(kinds):
        return _gapped(item, body)
    if len(kinds) != 1 or kinds[0] not in _WITH_A_STEM:
        raise Unscored("description" if not kinds else f"QTI {' and '.join(dict.fromkeys(kinds))[:60]}")
    interaction = interactions[0]
    right, options = _right(item, interaction), _options(interaction, "simplechoice", "simpleassociablechoice")
    needs_all = item.xpath("responsedeclaration[@cardinality = 'multiple']")
    prompt = inner_html(interaction.find("prompt"))
    put_text(interaction, "")
    stem = f"{inner_html(body)}<br>{prompt}"
    if kinds[0] == "extendedtext":
        return questions.open_answer(stem, "".join(right[:1]))
    if kinds[0] in ("match", "associate"):
        pairs = [[options.get(name, "") for name in value.split()] for value in right]
        return questions.matching(stem, [(pair[0], pair[-1]) for pair in pairs if pair])
    chosen = [options[name] for name in right if name in options]
    if kinds[0] == "order":
        return questions.ordering(stem, chosen)
    return questions.answered(stem, make_gap(chosen, options.values()), needs_all=bool(needs_all))


def _gapped(item: Element, body: Element) -> Content:
    instruction = plain("<br>".join(map(inner_html, body.iter("prompt"))))
    holes = [(element, _gap(item, element)) for element in body.iter(*_GAPS)]
    for element, gap in holes:
        if gap:
            put_text(element, MARK)
    etree.strip_elements(body, "prompt", "gaptext", "gapimg", with_tail=False)
    stem, gaps = inner_html(body), [gap for _, gap in holes if gap]
    # A box on a line of its own, after the question, is no gap in it.
    if len(gaps) == 1 and re.search(f"[?\n] ?{MARK}$", plain(stem)):
        return replace(questions.answered(stem.replace(MARK, ""), gaps[0]), instruction=instruction)
    return replace(questions.gapped(stem, gaps), instruction=instruction)


def _gap(item: Element, element: Element) -> Gap | None:
    """None for a word that can be clicked but is not the right one."""
    is_part = element.tag in ("gap", "hottext")
    interaction = (
        next(element.iterancestors("gapmatchinteraction", "hottextinteraction"), element) if is_part else element
    )
    right, own = _right(item, interaction), element.get("identifier")
    if element.tag == "textentryinteraction":
        return make_gap(right)
    if element.tag == "hottext":
        return Gap(plain(inner_html(element))) if own in right else None
    options = _options(interaction, "inlinechoice", "gaptext")
    if element.tag == "gap":
        right = [name for value in right if own in value.split() for name in value.split()]
    return make_gap([options[name] for name in right if name in options], options.values())


def _right(item: Element, interaction: Element) -> list[str]:
    declared = item.xpath("responsedeclaration[@identifier = $name]", name=interaction.get("responseidentifier", ""))
    stated = [(value.text or "").strip() for own in declared for value in own.iterfind("correctresponse/value")]
    mapped = [str(key) for own in declared for key in own.xpath("mapping/mapentry[number(@mappedvalue) > 0]/@mapkey")]
    return list(dict.fromkeys(stated + mapped)) if interaction.tag == "textentryinteraction" else stated or mapped


def _options(interaction: Element, *tags: str) -> dict[str, str]:
    shown = ((option.get("identifier"), text_and_media(inner_html(option))) for option in interaction.iter(*tags))
    return {name: text or " ".join(media) for name, (text, media) in shown}
