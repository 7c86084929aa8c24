"""The zip of XML parts that a workbook is. Parts that nobody asks for are copied as they are."""

import io
import posixpath
import zipfile
from typing import Any

from lxml import etree

Element = Any


class Package:
    def __init__(self, data: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self.names = self._zip.namelist()
        self._trees: dict[str, Element] = {}

    def raw(self, name: str) -> bytes:
        return self._zip.read(name)

    def tree(self, name: str) -> Element:
        """Changes to it are saved."""
        if name not in self._trees:
            parser = etree.XMLParser(resolve_entities=False, huge_tree=True, recover=name.endswith(".vml"))
            self._trees[name] = etree.fromstring(self.raw(name), parser)
        return self._trees[name]

    def related(self, name: str) -> dict[str, tuple[str, str]]:
        """By the id of each relation of an Excel part: its kind, and the part that it leads to."""
        folder, file = posixpath.split(name)
        if (listing := f"{folder}/_rels/{file}.rels") not in self.names:
            return {}
        return {
            each.get("Id"): (each.get("Type").rpartition("/")[2], part)
            for each in self.tree(listing)
            if (part := posixpath.normpath(posixpath.join(folder, each.get("Target", ""))).lstrip("/")) in self.names
        }

    def saved(self) -> bytes:
        out = io.BytesIO()
        with zipfile.ZipFile(out, "w") as target:
            for name in self.names:
                tree = self._trees.get(name)
                data = self.raw(name) if tree is None else etree.tostring(tree, xml_declaration=True, encoding="UTF-8")
                target.writestr(name, data, self._zip.getinfo(name).compress_type)
        return out.getvalue()


def remove(element: Element) -> None:
    element.getparent().remove(element)
