"""Giving a Moodle XML file back. A question that is not edited keeps its very characters.

An address is the question's place among the <question> elements of the <quiz>, categories included, from 0.
"""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from lxml import etree

from corpus.formats.edits.layout import Entry, Layout
from corpus.formats.edits.texts import Original, SavedText
from corpus.formats.moodle import writer
from corpus.formats.moodle.categories import Categories, specialities_in
from corpus.formats.moodle.edits import edited_question
from corpus.formats.records import Address

_TAGS = re.compile(r"<!\[CDATA\[.*?\]\]>|<!--.*?-->|(<quiz\b[^>]*>)|(</?question(?:\s[^>]*)?>)", re.DOTALL)
_CATEGORY = re.compile(r"""<question\s[^>]*type\s*=\s*["']category""")
_PARTIAL = r"""fraction=["'](?!100\b)[1-9]|[:~]%(?!100%|0%)\d"""
_WILDCARD = r"""fraction=["'][1-9][^>]*>\s*<text>[^/]*(?<!\\)\*"""
_WRONG_WITH_FEEDBACK = (
    r"""fraction=["'](?:0|-)[^>]*>(?:(?!</answer>).)*<feedback[^>]*>\s*<text>(?!</|<!\[CDATA\[\]\])"""
)


def remarks(original: Original, has_retired: bool) -> list[str]:
    return list(writer.NOTES["moodle"])


def update(original: Original, layout: Layout) -> bytes:
    saved = SavedText(original)
    head, *questions, foot = _cut(saved.text)
    categories = Categories(_path(each) for each in questions if _is_category(each))
    renamed, parts = layout.renamed, [head]
    for index, question in enumerate(questions):
        if (index,) in layout.places:
            parts += (_question(entry, questions, saved.newline) for entry in layout.places[index,])
        elif _is_category(question) and (title := renamed.get(categories.title(_path(question)))):
            element = _parsed(question)
            element.find("category/text").text = categories.path(title)
            parts.append(_with_lead(question, element, saved.newline))
        else:
            parts.append(question)
    for title, entries in groupby(layout.tail, lambda entry: entry.now.section):
        parts += [_with_lead("\n", writer.category_of(categories.path(title)), saved.newline)] * bool(title)
        parts += (_question(entry, questions, saved.newline) for entry in entries)
    return saved.encoded([*parts, foot], errors="xmlcharrefreplace")


def is_native(original: Original) -> bool:
    return True


def joinable(original: Original, data: bytes, section: str) -> list[str]:
    """The questions in `data`, for a file that has others too. Any before the first category go into `section`."""
    _, *questions, _ = _cut(SavedText(replace(original, open=lambda: io.BytesIO(data))).text)
    if questions and not _is_category(questions[0]):
        questions.insert(0, writer.written(writer.category_of(writer.category_path(writer.TOP, [section]))))
    return [*questions, "\n"]


def specialities(original: Original, addresses: Iterable[Address]) -> Iterator[tuple[Address, str]]:
    """What the file's questions do that an exercise does not hold, and so is lost in any other format."""
    _, *questions, _ = _cut(SavedText(original).text)
    for address in addresses:
        question = questions[int(address[0])]
        has_shares = re.search(r"""<single>\s*(?:false|0)|type=["']ordering|:(?:MR|MULTIRESPONSE)""", question)
        found = specialities_in(
            has_partial_credit=not has_shares and re.search(_PARTIAL, question),
            has_wildcard=re.search(r"""type=["']shortanswer""", question) and re.search(_WILDCARD, question),
            has_tolerance=re.search(r"<tolerance>[0.]*[1-9]|\{\d*:N[A-Z]+:[^}]*\d:[0.,]*[1-9]", question),
            has_feedback=re.search(_WRONG_WITH_FEEDBACK, question, re.DOTALL),
            has_order=re.search(r"<shuffleanswers>\s*(?:false|0)", question),
            has_files="<file " in question,
        )
        yield from ((address, sentence) for sentence in found)


def _cut(text: str) -> list[str]:
    """What stands before the questions, each question with the space and comments before it, and the rest."""
    ends: list[int] = []
    depth = 0  # A plugin's settings may have a <question> of their own.
    for found in _TAGS.finditer(text):
        if tag := found[2]:
            depth += -1 if tag.startswith("</") else not tag.endswith("/>")
        if (found[1] and not ends) or (tag and not depth):
            ends.append(found.end())
    return [text[start:end] for start, end in zip([0, *ends], [*ends, len(text)], strict=True)]


def _start(question: str) -> int:
    return next((found.start() for found in _TAGS.finditer(question) if found[2]), len(question))


def _is_category(question: str) -> bool:
    return bool(_CATEGORY.match(question, _start(question)))


def _parsed(question: str) -> writer.Element:
    parser = etree.XMLParser(strip_cdata=False, resolve_entities=False, huge_tree=True)
    return etree.fromstring(question[_start(question) :], parser)


def _path(category: str) -> str:
    return (_parsed(category).findtext("category/text") or "").strip()


def _with_lead(question: str, element: writer.Element, newline: str) -> str:
    return question[: _start(question)] + etree.tostring(element, encoding="unicode").replace("\n", newline)


def _question(entry: Entry, questions: list[str], newline: str) -> str:
    if entry.was is None:
        return newline + writer.written(writer.question_of(entry.now)).rstrip().replace("\n", newline)
    raw = questions[int(entry.was.address[0])]
    return _with_lead(raw, edited_question(_parsed(raw), entry), newline) if entry.is_edited else raw
