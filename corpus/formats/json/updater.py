"""Giving JSON back. Only the values that changed are written anew, so spacing, order and other content stay.

An address is the keys and indexes down to the exercise. In JSON Lines the line's number, from 1, comes first.
"""

import json
import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from corpus.formats.edits.layout import Entry, Layout
from corpus.formats.edits.texts import Original, SavedText
from corpus.formats.fields.updater import Row, updated_row
from corpus.formats.records import Address

_DECODER = json.JSONDecoder()
_BETWEEN = re.compile(r"[\s,:]*")


@dataclass(frozen=True, slots=True)
class _Member:
    """`start` is that of its key, if it has one."""

    key: str | int
    start: int
    value: int
    end: int


def worth_keeping(original: Original) -> bytes:
    """Not JSON inside a script or with comments, which is read leniently and could not be written back exactly."""
    if original.reading.format != "JSON Lines":
        try:
            json.loads(SavedText(original).text)
        except (ValueError, RecursionError):
            return b""
    return original.data


def part_of(address: Address) -> Hashable:
    return address[:-1]


def update(original: Original, layout: Layout) -> bytes:
    saved = SavedText(original)
    return saved.encoded(_Document(original, saved, layout).written())


class _Document:
    def __init__(self, original: Original, saved: SavedText, layout: Layout) -> None:
        self.roles, self.saved = original.reading.columns, saved
        self.is_ascii = any("\\u" in line for line in saved.lines()) and all(map(str.isascii, saved.lines()))
        self.places, self.tail = layout.places, layout.tail
        self.last = original.reading.records[-1].address
        beside = {*self.places, self.last}
        self.contents = {each.address: each.content for each in original.reading.records if each.address in beside}
        addresses = [*self.places, *[self.last] * bool(self.tail)]
        self.touched = {address[:length] for address in addresses for length in range(len(address))}
        self.lines: dict[str | int, _Member] | None = None
        if original.reading.format == "JSON Lines":
            # The text is then only the lines that have to do with a change.
            numbers = {address[0] for address in beside}
            lines = {number: line for number, line in enumerate(saved.lines(), 1) if number in numbers}
            self.text, self.lines = "".join(lines.values()), {line.key: line for line in _lines(lines)}
        else:
            self.text = saved.text
        self.is_spaced = '": ' in self.text[:10_000]
        self.members = cache(self._members)

    def written(self) -> Iterator[str]:
        if self.lines is not None:
            for number, line in enumerate(self.saved.lines(), 1):
                own = self.lines.get(number)
                yield "".join(text + self.saved.newline for text in self._standing((), own)) if own else line
            return
        start = len(self.text) - len(self.text.lstrip())
        root = _Member("", start, start, len(self.text.rstrip()))
        inner = "".join(self._entries((), root)) if () in self.places else self._container((), root)
        yield from (self.text[:start], inner, self.text[root.end :])

    def _members(self, path: Address) -> dict[str | int, _Member]:
        if not path and self.lines is not None:
            return self.lines
        start = self.members(path[:-1])[path[-1]].value if path else 0
        return {member.key: member for member in _members(self.text, start)}

    def _container(self, path: Address, own: _Member) -> str:
        members = list(self.members(path).values())
        texts = [text for member in members for text in self._standing(path, member)]
        return _refilled(self.text, own.value, own.end, members, texts)

    def _standing(self, path: Address, member: _Member) -> list[str]:
        """What stands now where this member stood."""
        address = (*path, member.key)
        if address in self.places:
            texts = self._entries(address, member)
        elif address in self.touched:
            texts = [self.text[member.start : member.value] + self._container(address, member)]
        else:
            texts = [self.text[member.start : member.end]]
        return texts + [self._entry(entry, address, member) for entry in self.tail if address == self.last]

    def _entries(self, address: Address, member: _Member) -> list[str]:
        return [self._entry(entry, address, member) for entry in self.places[address]]

    def _entry(self, entry: Entry, beside: Address, neighbour: _Member) -> str:
        address = entry.was.address if entry.was else ()
        own = self.members(address[:-1])[address[-1]] if address else neighbour
        raw = self.text[own.value : own.end]
        key = ""
        if neighbour.start < neighbour.value:
            key = self.text[own.start : own.value] if entry.was else ""
            key = key or f"{self._dumped(entry.now.id)}:{' ' * self.is_spaced}"
        if not entry.is_changed:
            return key + raw
        before, like = json.loads(raw), self.contents[beside]
        if isinstance(before, dict):
            after = updated_row(entry, dict(self._lifted(before)), self.roles, False, like)
            return key + self._patched(raw, before, self._lowered(after, before))
        if not isinstance(before, str):
            cells = {f"Column {number}": cell for number, cell in enumerate(before, 1)}
            after = updated_row(entry, cells, self.roles, False, like)
            return key + self._patched(raw, before, [after.get(name, "") for name in cells])
        return key + self._dumped(updated_row(entry, {"": before}, {"": "text"}, True, like)[""])

    def _lifted(self, fields: Row, prefix: str = "") -> Iterator[tuple[str, Any]]:
        """As the reader names the fields of an inner object that holds the text or the answer: `parent.child`."""
        for name, value in fields.items():
            if self._is_lifted(prefix + name, value):
                yield from self._lifted(value, f"{prefix}{name}.")
            else:
                yield prefix + name, value

    def _lowered(self, row: Row, like: Row, prefix: str = "") -> Row:
        fields = {}
        for name, value in like.items():
            if self._is_lifted(prefix + name, value):
                fields[name] = self._lowered(row, value, f"{prefix}{name}.")
            elif prefix + name in row:
                fields[name] = row.pop(prefix + name)
        return fields if prefix else fields | row

    def _is_lifted(self, name: str, value: Any) -> bool:
        return isinstance(value, dict) and any(role.startswith(f"{name}.") for role in self.roles)

    def _patched(self, raw: str, before: Any, after: Any) -> str:
        if before == after and type(before) is type(after):
            return raw
        if type(before) is not type(after) or not isinstance(before, dict | list) or not before:
            return self._dumped(after)
        members = list(_members(raw, 0))
        known, texts = {member.key: member for member in members}, []
        for key, value in after.items() if isinstance(after, dict) else enumerate(after):
            if own := known.get(key):
                texts.append(raw[own.start : own.value] + self._patched(raw[own.value : own.end], before[key], value))
            else:
                name = f"{self._dumped(key)}:{' ' * self.is_spaced}" if isinstance(after, dict) else ""
                texts.append(name + self._dumped(value))
        return _refilled(raw, 0, len(raw), members, texts)

    def _dumped(self, value: Any) -> str:
        return json.dumps(value, ensure_ascii=self.is_ascii, separators=None if self.is_spaced else (",", ":"))


def _lines(lines: dict[int, str]) -> Iterator[_Member]:
    position = 0
    for number, line in lines.items():
        yield _Member(number, position, position, position + len(line.rstrip("\r\n")))
        position += len(line)


def _members(text: str, position: int) -> Iterator[_Member]:
    """Of the object or list that starts at this position, or after the spaces there."""

    def skipped(at: int) -> int:
        found = _BETWEEN.match(text, at)
        return found.end() if found else at

    position = skipped(position)
    has_keys, position, index = text[position] == "{", skipped(position + 1), 0
    while text[position] not in "]}":
        key, value = _DECODER.raw_decode(text, position) if has_keys else (index, position)
        end = _DECODER.raw_decode(text, value := skipped(value))[1]
        yield _Member(key, position, value, end)
        position, index = skipped(end), index + 1


def _refilled(text: str, start: int, end: int, members: list[_Member], texts: list[str]) -> str:
    """The container with these members, set apart as its own were."""
    if not texts:
        return text[start] + text[end - 1]
    opening = text[start : members[0].start]
    between = text[members[0].end : members[1].start] if len(members) > 1 else "," + (opening[1:] or " ")
    return opening + between.join(texts) + text[members[-1].end : end]
