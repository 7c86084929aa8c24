"""Walking a nested document for its exercises, and handing down to each what the objects around it say."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from corpus.formats.fields import names
from corpus.formats.fields.guesses import GROUP_NAME, OWN_NAME
from corpus.formats.fields.items import Item
from corpus.formats.fields.roles import simplified
from corpus.formats.fields.shapes import Node, Shapes, is_row
from corpus.formats.gaps import has_blank, has_gap
from corpus.formats.languages import is_language
from corpus.formats.records import Address

_HANDED_DOWN = frozenset({"language", "level", "instruction", "type", "context"})
_LONGEST_INSTRUCTION = 120


@dataclass(frozen=True, slots=True)
class _Around:
    address: Address
    # By role.
    given: Mapping[str, str] = field(default_factory=dict)
    titles: tuple[str, ...] = ()
    # The text of the object that holds it, which may be a passage or an instruction.
    lead: str = ""
    has_title: bool = False
    group: str = ""

    def at(self, step: str | int) -> "_Around":
        return _Around((*self.address, step), self.given, self.titles, self.lead, self.has_title, self.group)


class Tree:
    """`passed_over` counts, by their name, the entries of lists that hold no exercises."""

    def __init__(self, chosen: Mapping[str, str]) -> None:
        self._chosen = chosen
        self._shapes = Shapes(chosen)
        self._titles: list[tuple[Item, tuple[str, ...]]] = []
        self.passed_over: Counter[str] = Counter()

    def items(self, document: Any, address: Address = ()) -> list[Item]:
        """Where nothing looks like an exercise, every list of objects is offered, for its fields to be guessed."""
        self._shapes = Shapes(self._chosen)
        if not self._shapes.holds(document):
            self._shapes = Shapes(self._chosen, is_guessing=True)
        return list(self._walk(document, _Around(address)))

    def name_sections(self) -> None:
        """The nearest title, or the whole path to it where two parts of the document share that title."""
        paths = Counter(titles[-1] for titles in {titles for _, titles in self._titles})
        for item, titles in self._titles:
            item.given = {**item.given, "section": " / ".join(titles) if paths[titles[-1]] > 1 else titles[-1]}

    def _walk(self, node: Any, around: _Around) -> Iterator[Item]:
        shapes = self._shapes
        if isinstance(node, list):
            yield from self._in_list(node, around)
        elif not isinstance(node, dict):
            yield self._item({"text": node} if isinstance(node, str) else node, around)
        elif parallel := shapes.parallel(node):
            inner = replace(self._inside(node, around), address=())
            yield from (self._item(fields, inner) for fields in parallel)
        elif children := shapes.children(node):
            yield from self._in_holder(node, children, self._inside(node, around))
        elif shapes.is_exercise(lifted := shapes.lifted(node)) or not self._passes_over(node):
            yield self._item(lifted, around)

    def _in_list(self, entries: list[Any], around: _Around) -> Iterator[Item]:
        """Where one entry is a row, all lists are. Before a list that holds exercises, a text is their title."""
        has_rows = any(map(is_row, entries))
        is_a_holder = not has_rows and any(isinstance(entry, list) and self._shapes.holds(entry) for entry in entries)
        if is_a_holder and isinstance(entries[0], str):
            around = replace(around, titles=(*around.titles, entries[0]))
        for index, entry in enumerate(entries):
            if has_rows and isinstance(entry, list):
                yield self._item({f"Column {n}": cell for n, cell in enumerate(entry, 1)}, around.at(index))
            elif not is_a_holder or isinstance(entry, dict) or self._shapes.holds(entry):
                yield from self._walk(entry, around.at(index))

    def _in_holder(self, node: Node, children: list[str], around: _Around) -> Iterator[Item]:
        shapes, rest = self._shapes, dict(node)
        parts = {name: rest.pop(name) for name in children}
        self._passes_over(rest)
        key = self._first(rest, "answers")
        word = next((own for name, own in rest.items() if names.WORD.search(simplified(name))), None)
        around = replace(around, group=word) if isinstance(word, str) else around
        for name, part in parts.items():
            inner, is_plain = around.at(name), simplified(name) in names.LISTS
            if isinstance(part, dict) and not shapes.children(part) and not shapes.parallel(part):
                yield self._item(
                    shapes.lifted(part) | ({} if is_plain and len(parts) == 1 else {OWN_NAME: name}), inner
                )
                continue
            if not (is_plain or around.has_title or (len(parts) == 1 and not around.address)):
                inner = replace(inner, titles=(*inner.titles, name))
            if not is_plain and len(parts) > 1:
                inner = replace(inner, group=name)
            found = list(self._walk(part, replace(inner, has_title=False)))
            if isinstance(key, list | dict) and len(parts) == 1:
                self._give_answers([item.fields for item in found if isinstance(item.fields, dict)], key)
            self._give_options([item.fields for item in found if isinstance(item.fields, dict)], rest)
            yield from found

    def _inside(self, node: Node, around: _Around) -> _Around:
        """What this holder adds to what is known about its exercises."""
        texts = [(self._shapes.role(name), simplified(name), _wording(value)) for name, value in node.items()]
        texts = [entry for entry in texts if entry[2]]
        given = {role: text for role, _, text in reversed(texts) if role in _HANDED_DOWN}
        if not is_language(given.get("language", "")):
            given.pop("language", None)
        for passage in (text for _, name, text in texts if name in names.PASSAGES and not has_blank(text)):
            given["context"] = passage
        # A section's field may hold only its id, so one of a single word comes after any title.
        sections = [text for role, _, text in texts if role == "section"]
        titles = (
            [own for own in sections if " " in own]
            + [text for _, name, text in texts if name in names.TITLES or _is_translated_title(name)]
            + sections
        )
        leads = [text for role, name, text in texts if role == "text" or name in names.PASSAGES]
        lead = max(leads, key=len, default=around.lead)
        given, path = {**around.given, **given}, (*around.titles, *titles[:1])
        return _Around(around.address, given, path, lead, bool(titles), around.group)

    def _item(self, fields: Any, around: _Around) -> Item:
        if around.group and isinstance(fields, dict) and self._lacks_answer(fields):
            fields = fields | {GROUP_NAME: around.group}
        item = Item(fields, around.address, around.given)
        if around.lead and around.lead != around.given.get("context") and isinstance(fields, dict):
            gapped = [
                own for own in fields.values() if isinstance(own, str) and len(own) > 12 and has_gap(own.rstrip(" .…"))
            ]
            # Above sentences with gaps, a long text is the lesson, or those very sentences once more.
            if not gapped:
                item.given = {"context": around.lead, **item.given}
            elif len(around.lead) < _LONGEST_INSTRUCTION and gapped[0] not in around.lead:
                item.given = {"instruction": around.lead, **item.given}
        if around.titles:
            self._titles.append((item, around.titles))
        return item

    def _lacks_answer(self, fields: Node) -> bool:
        is_gapped = any(isinstance(own, str) and has_blank(own) for own in fields.values())
        return is_gapped and {"answers", "alternatives", "gaps"}.isdisjoint(map(self._shapes.role, fields))

    def _passes_over(self, node: Node) -> bool:
        """Whether the object only holds other things, which are then counted."""
        lists = {
            name: own for name, own in node.items() if isinstance(own, list) and self._shapes.role(name) == "extra"
        }
        counts = {name: len(own) for name, own in lists.items() if own and isinstance(own[0], dict)}
        self.passed_over.update(counts)
        holds_others = bool(counts) or any(not own and simplified(name) in names.LISTS for name, own in lists.items())
        return holds_others and not self._shapes.is_guessing and "text" not in map(self._shapes.role, node)

    def _give_answers(self, rows: list[Node], key: list[Any] | Node) -> None:
        """A key that stands apart from its questions, by their ids or in their order."""
        if isinstance(key, list) and all(isinstance(entry, dict) for entry in key):
            key = {str(self._first(entry, "id")): self._first(entry, "answers") for entry in key}
        for number, row in enumerate(rows, 1):
            if "answers" not in map(self._shapes.role, row):
                if isinstance(key, dict):
                    own = self._first(row, "id")
                    row["answer"] = key.get(str(number if own is None else own))
                elif len(key) == len(rows):
                    row["answer"] = key[number - 1]

    def _give_options(self, rows: list[Node], holder: Node) -> None:
        """Options that stand once above exercises whose answers are their numbers."""
        options = self._first(holder, "options")
        for row in rows if isinstance(options, list) else ():
            key = row.get("a", self._first(row, "answers"))
            if type(key) is int and not any(isinstance(value, list | dict) for value in row.values()):
                row["options"] = options

    def _first(self, node: Node, role: str) -> Any:
        return next((value for name, value in node.items() if self._shapes.role(name) == role), None)


def _is_translated_title(name: str) -> bool:
    return name[:-2] in names.TITLES and is_language(name[-2:])


def _wording(value: Any) -> str:
    """A title given in several languages is known by its first."""
    if isinstance(value, dict) and value and all(len(name) == 2 for name in value):
        value = next(iter(value.values()))
    return value.strip() if isinstance(value, str) else ""
