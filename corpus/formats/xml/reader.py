"""Elements become objects, and their children and attributes become fields."""

from typing import Any

from corpus.formats.errors import NoExercises
from corpus.formats.fields.documents import holds_exercises, read_document
from corpus.formats.files import File
from corpus.formats.records import Reading, ReadOptions
from corpus.formats.xml_files import Element, parse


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
    if not children and not element.attrib:
        return text
    if len(children) > 1 and len({child.tag for child in children}) == 1 and not element.attrib and not text:
        return _alike([_value(child) for child in children])
    fields: dict[str, Any] = dict(element.attrib) | ({"text": text} if text else {})
    for tag in dict.fromkeys(child.tag for child in children):
        values = _alike([_value(child) for child in element.iterchildren(tag)])
        fields[tag] = values if len(values) > 1 else values[0]
    return fields


def _alike(values: list[Any]) -> list[Any]:
    """Often only the right option has an attribute."""
    has_objects = any(isinstance(value, dict) for value in values)
    return [{"text": value} if has_objects and isinstance(value, str) else value for value in values]
