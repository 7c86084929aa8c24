"""The items of a list in a row, taken out and put back as the row writes them: in columns, in one cell, or as JSON."""

import re
from collections.abc import Sequence
from typing import Any

import orjson

from corpus.formats.edits.splices import Unfit, spliced
from corpus.formats.fields.cells import SEPARATORS, as_list, packed, unpacked
from corpus.formats.fields.roles import simplified

_WITH_THEIR_SPACES = [rf"\s*(?:{separator.pattern})\s*" for separator in SEPARATORS]
_LABEL = re.compile(r"\(?([A-Za-z])[.)]\s+")
_WORDS = ("text", "optiontext", "answertext", "option", "answer", "choice", "content", "value", "label", "word")
_IDS = ("id", "key", "letter", "optionid", "label")


class Items:
    """`whole` are the filled fields as they stand, `values` the items in them, and `texts` how each item reads."""

    def __init__(self, row: dict[str, Any], headers: Sequence[str]) -> None:
        self.row, self.headers = row, headers
        self.whole = [row[header] for header in headers if row[header] not in ("", None)]
        self._separator = ""
        self._single = unpacked(self.whole[0]) if len(headers) == len(self.whole) == 1 else None
        self.values: list[Any] = self.whole
        if isinstance(self._single, list | dict):
            self.values = list(self._single.values() if isinstance(self._single, dict) else self._single)
        elif isinstance(self._single, str):
            found = next(filter(None, (re.search(pattern, self._single) for pattern in _WITH_THEIR_SPACES)), None)
            if found:
                self._separator, self.values = found[0], list(filter(None, found.re.split(self._single)))
        self._labels = [_LABEL.match(value) if isinstance(value, str) else None for value in self.values]
        if len(self.values) > 1 and all(self._labels):
            self.values = [_LABEL.sub("", value, count=1) for value in self.values]
        else:
            self._labels = []
        self.texts = list(map(item_text, self.values))

    def store_whole(self, value: Any) -> None:
        self.row[next(header for header in self.headers if self.row[header] not in ("", None))] = value

    def store(self, values: list[Any]) -> None:
        if self._labels and (label := self._labels[0]):
            values = [label[0].replace(label[1], _after(label[1], n)) + value for n, value in enumerate(values)]
        if len(self.headers) == 1:
            self.row[self.headers[0]] = self._joined(values, self.row[self.headers[0]])
        elif len(values) > len(self.headers):
            raise Unfit
        else:
            cells = [packed(value) if isinstance(value, list) else value for value in values]
            self.row |= dict.fromkeys(self.headers, "") | dict(zip(self.headers, cells, strict=False))

    def _joined(self, values: list[Any], before: Any) -> Any:
        if isinstance(before, dict):
            keys = list(before)
            return dict(zip(keys + [_after(keys[-1], n) for n in range(1, len(values) + 1)], values, strict=False))
        if isinstance(before, list):
            return values
        if isinstance(self._single, list):
            return orjson.dumps(values).decode()
        if len(values) == 1 and not isinstance(values[0], str | list):
            return values[0]
        texts = [value if isinstance(value, list) else str(value) for value in values]
        joined = self._separator.join(map(str, texts))
        return joined if self._separator and as_list(joined) == texts else packed(texts)


def item_text(value: Any) -> str:
    if isinstance(value, dict):
        return item_text(value[_words_key(value)])
    return str(value).lower() if isinstance(value, bool) else str(value).strip()


def reworded(value: Any, old: str, new: str) -> Any:
    """A number stays a number, and a truth a truth, where the new text is one."""
    if old == new:
        return value
    if isinstance(value, dict):
        key = _words_key(value)
        return value | {key: reworded(value[key], old, new)}
    if isinstance(value, bool):
        return new.lower() == "true" if new.lower() in ("true", "false") else new
    if isinstance(value, int | float):
        return orjson.loads(new) if re.fullmatch(r"-?(0|[1-9]\d{0,14})(\.\d+)?", new) else new
    return spliced(value, old, new) if value else new


def regraded(value: Any, is_right: bool, others: Sequence[Any]) -> Any:
    """Only an option that is an object says itself whether it is right."""
    flags = [key for other in others if isinstance(other, dict) for key, item in other.items() if item is True]
    return value | {flags[0]: is_right} if flags and isinstance(value, dict) else value


def id_field(values: Sequence[Any]) -> str:
    """The field by which options that are objects name themselves, if they have one."""
    first = values[0] if values and all(isinstance(value, dict) for value in values) else {}
    return next((key for key in first if simplified(key) in _IDS and key != _words_key(first)), "")


def like_the_last(values: Sequence[Any]) -> Any:
    """An empty option in the shape of the others, with the next id."""
    if not values or not isinstance(values[-1], dict):
        return ""
    fresh: dict[str, Any] = {key: item if isinstance(item, bool) else "" for key, item in values[-1].items()}
    if name := id_field(values):
        last = max((value[name] for value in values), key=lambda id: (len(str(id)), str(id)))
        fresh[name] = last + 1 if isinstance(last, int) else _after(last, 1)
    return fresh


def _words_key(value: dict[str, Any]) -> str:
    keys = {simplified(key): key for key in value}
    if not (key := next((keys[name] for name in _WORDS if name in keys), "")):
        raise Unfit
    return key


def _after(label: str, steps: int) -> str:
    return str(int(label) + steps) if label.isdecimal() else label[:-1] + chr(ord(label[-1]) + steps)
