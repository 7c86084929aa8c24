"""Elements become objects, and their children and attributes become fields."""

from typing import Any

from corpus.content import GAP
from corpus.formats.errors import NoExercises
from corpus.formats.fields.documents import holds_exercises, read_document
from corpus.formats.fields.roles import usual_role
from corpus.formats.files import File
from corpus.formats.records import Reading, ReadOptions
from corpus.formats.xml_files import Element, parse

_GAPS = frozenset({"gap", "blank", "cloze", "input"})
_INLINE = _GAPS | {"b", "i", "u", "em", "strong", "span", "br", "sub", "sup", "code"}


def read(file: File, options: ReadOptions, reading: Reading) -> None:
    reading.format = "XML"
    root = parse(file.text)
    document = _value(root)
    if not holds_exercises(document, options):
        raise NoExercises(f"This XML starts with <{root.tag[:40]}>, and nothing in it has both a text and an answer.")
    read_document(document, options, reading)


def _value(element: Element) -> Any:
    children = [child for child in element if isinstance(child.tag, str)]
    text = (element.text or "").strip()
    if children and _is_prose(element, children):
        text, children = _flat(element).strip(), []
    if not children and not element.attrib:
        return text
    if len(children) > 1 and len({child.tag for child in children}) == 1 and not element.attrib and not text:
        return _alike([_value(child) for child in children])
    fields: dict[str, Any] = dict(element.attrib) | ({"text": text} if text else {})
    for tag in dict.fromkeys(child.tag for child in children):
        values = _alike([_value(child) for child in element.iterchildren(tag)])
        fields[tag] = values if len(values) > 1 else values[0]
    return fields


def _is_prose(element: Element, children: list[Element]) -> bool:
    has_words = any((own or "").strip() for own in (element.text, *(child.tail for child in children)))
    return has_words and all(child.tag in _INLINE for child in children)


def _flat(element: Element) -> str:
    """A sentence with tags in it, as one text. A gap keeps the answer that it holds."""
    parts = [element.text or ""]
    for child in element:
        inside = "\n" if child.tag == "br" else _flat(child) if isinstance(child.tag, str) else ""
        if child.tag in _GAPS:
            answer = next((own for name, own in child.attrib.items() if usual_role(name) == "answers"), inside)
            inside = f"<gap>{answer}</gap>" if answer else GAP
        parts += [inside, child.tail or ""]
    return "".join(parts)


def _alike(values: list[Any]) -> list[Any]:
    """Often only the right option has an attribute."""
    has_objects = any(isinstance(value, dict) for value in values)
    return [{"text": value} if has_objects and isinstance(value, str) else value for value in values]
