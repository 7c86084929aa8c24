"""Reading XML within the limits, and without its entities."""

import html
import re
from typing import Any

from lxml import etree

from corpus.formats import limits
from corpus.formats.errors import FormatError

Element = Any

# Attached media can exceed the library's own limit of 10 MB for one text.
SAFELY: dict[str, Any] = {"encoding": "utf-8", "resolve_entities": False, "remove_comments": True, "huge_tree": True}

_TOO_DEEP = etree.XPath("." + "/*" * limits.MAX_NESTING)
_PREFIX = re.compile(r"^qti-|-")


def parse(text: str) -> Element:
    """Tags and attributes come in lower case, without their namespace or hyphens."""
    try:
        root = etree.fromstring(checked(text), etree.XMLParser(remove_pis=True, **SAFELY))
    except etree.XMLSyntaxError as error:
        raise damage(error) from error
    check_depth(root)
    for element in root.iter(etree.Element):
        element.tag = _plain_name(element.tag)
        attributes = {_plain_name(name): value for name, value in element.items()}
        element.attrib.clear()
        element.attrib.update(attributes)
    return root


def checked(text: str) -> bytes:
    if "<!ENTITY" in text:
        raise FormatError("The XML declares entities. They are not read.")
    limits.within(text.count("<"), limits.MAX_XML_TAGS, "XML tags")
    return text.lstrip().encode()


def check_depth(element: Element) -> None:
    if _TOO_DEEP(element):
        raise FormatError(f"There are more than {limits.MAX_NESTING} levels of nesting, which is the limit.")


def damage(error: etree.XMLSyntaxError) -> FormatError:
    return FormatError(f"The XML is damaged: {error.msg}.")


def inner_html(element: Element) -> str:
    """What the element holds, as markup."""
    if element is None:
        return ""
    children = (etree.tostring(child, encoding="unicode", method="html") for child in element)
    return html.escape(element.text or "", quote=False) + "".join(children)


def put_text(element: Element, text: str) -> None:
    """In place of all that the element holds."""
    element.clear(keep_tail=True)
    element.tag, element.text = "span", text


def _plain_name(name: str) -> str:
    return _PREFIX.sub("", name.rpartition("}")[2]).lower() or "span"
