"""Finding the exercises in a nested document, as learning apps write it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from corpus.formats.errors import FormatError
from corpus.formats.fields import names
from corpus.formats.fields.guesses import OWN_NAME
from corpus.formats.fields.items import Item
from corpus.formats.fields.options import options_in
from corpus.formats.fields.roles import simplified, usual_role
from corpus.formats.gaps import count_blanks, count_inline, has_blank, has_gap, is_question
from corpus.formats.languages import is_language
from corpus.formats.records import Address

_HANDED_DOWN = frozenset({"language", "level", "instruction", "type", "context"})
_ANSWERING = frozenset({"answers", "alternatives", "gaps", "options", "distractors", "pairs", "tokens"})
_WORDED = frozenset({"text", "extra", "context", "instruction"})
_TITLES = ("title", "name", "titel", "titulo", "titre", "quiztitle", "lessontitle", "topicname", "categoryname")
# A list under such a name is no section.
_PLAIN_NAMES = frozenset(
    [
        "questions",
        "exercises",
        "items",
        "data",
        "results",
        "quiz",
        "quizzes",
        "cards",
        "flashcards",
        "sentences",
        "tasks",
        "list",
        "records",
        "rows",
        "bank",
        "entries",
        "content",
        "subquestions",
        "parts",
        "sections",
        "lessons",
        "units",
        "chapters",
        "topics",
        "categories",
        "levels",
        "sets",
        "modules",
        "default",
        "preguntas",
        "ejercicios",
        "fragen",
        "aufgaben",
        "ubungen",
        "exercices",
        "questionbank",
        "problems",
        "practice",
        "drills",
    ]
)


@dataclass(frozen=True, slots=True)
class _Around:
    """What the objects around an exercise say about it."""

    address: Address
    given: Mapping[str, str] = field(default_factory=dict)
    titles: tuple[str, ...] = ()
    # The text of the object that holds it, which may be a passage or an instruction.
    lead: str = ""
    has_title: bool = False

    def at(self, step: str | int) -> "_Around":
        return _Around((*self.address, step), self.given, self.titles, self.lead, self.has_title)


class Tree:
    """`passed_over` counts, by their name, the entries of lists that hold no exercises."""

    def __init__(self, chosen: Mapping[str, str]) -> None:
        self._chosen = chosen
        self._holding: dict[int, bool] = {}
        self._guessing = False
        self._titles: list[tuple[Item, tuple[str, ...]]] = []
        self.passed_over: Counter[str] = Counter()

    def items(self, document: Any, address: Address = ()) -> list[Item]:
        """Where nothing looks like an exercise, every list of objects is offered, for its fields to be guessed."""
        self._holding.clear()
        self._guessing = False
        if not self.holds(document):
            self._holding.clear()
            self._guessing = True
        return list(self._walk(document, _Around(address)))

    def name_sections(self) -> None:
        """The nearest title, or the whole path to it where two parts of the document share that title."""
        paths = Counter(titles[-1] for titles in {titles for _, titles in self._titles})
        for item, titles in self._titles:
            item.given["section"] = " / ".join(titles) if paths[titles[-1]] > 1 else titles[-1]

    def _role(self, name: str) -> str:
        return self._chosen.get(name) or usual_role(name)

    def _walk(self, node: Any, around: _Around) -> Iterator[Item]:
        if isinstance(node, list):
            yield from self._listed(node, around)
        elif not isinstance(node, dict):
            yield self._item({"text": node} if isinstance(node, str) else node, around)
        elif parallel := self._parallel(node):
            inner = self._inside(node, around)
            yield from (self._item(fields, replace(inner, address=())) for fields in parallel)
        elif children := self._children(node):
            yield from self._wrapped(node, children, self._inside(node, around))
        elif self._is_exercise(lifted := self._lifted(node)) or not self._passes_over(node):
            yield self._item(lifted, around)

    def _listed(self, entries: list[Any], around: _Around) -> Iterator[Item]:
        """Where one entry is a row, all lists are. Beside a list that holds exercises, a text is their title."""
        lists = [entry for entry in entries if isinstance(entry, list)]
        has_rows = any(map(_is_row, lists))
        is_a_wrapper = not has_rows and any(map(self.holds, lists))
        if is_a_wrapper and isinstance(entries[0], str):
            around = replace(around, titles=(*around.titles, entries[0]))
        for index, entry in enumerate(entries):
            if has_rows and isinstance(entry, list):
                yield self._item({f"Column {n}": cell for n, cell in enumerate(entry, 1)}, around.at(index))
            elif not is_a_wrapper or isinstance(entry, dict) or self.holds(entry):
                yield from self._walk(entry, around.at(index))

    def _wrapped(self, node: dict[str, Any], children: list[str], around: _Around) -> Iterator[Item]:
        self._passes_over({name: value for name, value in node.items() if name not in children})
        key = next((node[name] for name in node if self._role(name) == "answers" and name not in children), None)
        for name in children:
            child, inner = node[name], around.at(name)
            if isinstance(child, dict) and not self._children(child) and not self._parallel(child):
                own = {OWN_NAME: name} if len(children) > 1 or simplified(name) not in _PLAIN_NAMES else {}
                yield self._item(self._lifted(child) | own, inner)
                continue
            is_plain = simplified(name) in _PLAIN_NAMES or (len(children) == 1 and not around.address)
            if not is_plain and not around.has_title:
                inner = replace(inner, titles=(*inner.titles, name))
            found = list(self._walk(child, replace(inner, has_title=False)))
            if isinstance(key, list | dict) and len(children) == 1:
                self._give_answers(found, key)
            yield from found

    def _inside(self, node: dict[str, Any], around: _Around) -> _Around:
        texts = {name: text for name, value in node.items() if (text := _wording(value))}
        given = {self._role(name): text for name, text in reversed(texts.items()) if self._role(name) in _HANDED_DOWN}
        if not is_language(given.get("language", "")):
            given.pop("language", None)
        for name, text in texts.items():
            if simplified(name) in names.PASSAGES and not has_blank(text):
                given["context"] = text
        by_name = {simplified(name): text for name, text in texts.items()}
        title = next((text for name, text in texts.items() if self._role(name) == "section" and " " in text), "")
        title = title or next((by_name[name] for name in _TITLES if name in by_name), "")
        title = title or next((text for name, text in texts.items() if self._role(name) == "section"), "")
        leads = [
            text for name, text in texts.items() if self._role(name) == "text" or simplified(name) in names.PASSAGES
        ]
        titles = (*around.titles, title) if title else around.titles
        return _Around(
            around.address, {**around.given, **given}, titles, max(leads, key=len, default=around.lead), bool(title)
        )

    def _item(self, fields: Any, around: _Around) -> Item:
        item = Item(fields, around.address, dict(around.given))
        if around.lead and isinstance(fields, dict):
            own = [value for value in fields.values() if isinstance(value, str) and len(value) > 12]
            if around.lead != item.given.get("context") and not any(
                text in around.lead and has_blank(text) for text in own
            ):
                is_instruction = len(around.lead) < 120 and any(map(has_gap, own))
                item.given.setdefault("instruction" if is_instruction else "context", around.lead)
        if around.titles:
            self._titles.append((item, around.titles))
        return item

    def _children(self, node: dict[str, Any]) -> list[str]:
        """The parts of a wrapper that hold exercises. None if the object is an exercise itself."""
        found = [name for name, value in node.items() if isinstance(value, dict | list)]
        found = [name for name in found if self._role(name) not in _ANSWERING or self._is_section(node[name])]
        found = [
            name
            for name in found
            if not self._offers(name, node) and not self._pieces(name, node[name]) and self.holds(node[name])
        ]
        if any(isinstance(node[name], list) for name in found):
            # Beside lists of exercises, a lone object that asks nothing holds the app's labels or settings.
            found = [name for name in found if isinstance(node[name], list) or not self._only_labels(node[name])]
        if not found or (len(found) == 1 and self._is_part(found[0], node)):
            return []
        if self._is_exercise(node):
            return [name for name in found if isinstance(node[name], list) and self._is_section(node[name])]
        return found

    def _only_labels(self, node: dict[str, Any]) -> bool:
        return not any(isinstance(own, dict | list) or is_question(own) or has_gap(str(own)) for own in node.values())

    def _offers(self, name: str, node: dict[str, Any]) -> bool:
        """Options with a flag each look like statements that are true or false, but stand beside a question."""
        value = node[name]
        if not (isinstance(value, list) and 1 < len(value) < 10 and all(isinstance(own, dict) for own in value)):
            return False
        if any(isinstance(own, list) or (isinstance(own, str) and has_blank(own)) for own in value[0].values()):
            return False
        is_named = self._role(name) in ("options", "answers") or names.SUGGESTS["options"].search(simplified(name))
        is_asked = any(is_question(own) or (isinstance(own, str) and has_blank(own)) for own in node.values())
        try:
            return bool((is_named or (is_asked and simplified(name) not in _PLAIN_NAMES)) and options_in(value).right)
        except FormatError:
            return False

    def _is_section(self, value: Any) -> bool:
        """A list of whole exercises, even under a name such as `pairs` or `gaps`."""
        first = value[0] if isinstance(value, list) and value else None
        roles = (
            {self._role(name) for name, own in first.items() if not isinstance(own, bool)}
            if isinstance(first, dict)
            else set()
        )
        return "text" in roles and bool(roles & _ANSWERING) and self._is_exercise(first)

    def _is_part(self, name: str, node: dict[str, Any]) -> bool:
        """An object such as `data`, which holds the fields of the exercise around it."""
        part = node[name]
        if not isinstance(part, dict) or self._children(part) or self._parallel(part):
            return False
        return len(node) > 1 or simplified(name) in _PLAIN_NAMES

    def holds(self, node: Any) -> bool:
        if not isinstance(node, dict | list):
            return False
        if id(node) not in self._holding:
            if isinstance(node, list):
                found = (
                    any(isinstance(entry, list) and _is_row(entry) for entry in node)
                    or sum(map(_is_inline, node)) * 2 > len(node)
                    or any(map(self.holds, node))
                )
                found = found or (self._guessing and bool(node) and all(isinstance(entry, dict) for entry in node))
            else:
                parts = (value for value in node.values() if isinstance(value, dict | list))
                found = self._guessing and any(
                    isinstance(own, str) and (self._role(name) == "text" or names.FRONT.search(name))
                    for name, own in node.items()
                )
                found = found or self._is_exercise(node) or bool(self._parallel(node)) or any(map(self.holds, parts))
                found = found or (
                    any(isinstance(own, dict | list) for own in node.values()) and self._is_exercise(self._lifted(node))
                )
            self._holding[id(node)] = found
        return self._holding[id(node)]

    def _is_exercise(self, node: Any) -> bool:
        """It has a text, and beside it or in it something to answer."""
        has_text = has_answer = False
        for name, value in node.items():
            role = self._role(name)
            if role in _ANSWERING and name != "key" and not (role == "options" and len(name) == 1 and name != "a"):
                has_answer |= role != "options" or len(name) > 1 or "q" in node or "b" in node
                has_text |= role in ("pairs", "tokens")
            elif role in _WORDED and isinstance(value, str) and not names.ASIDE.search(simplified(name)):
                has_text = True
                if has_blank(value) or (role == "text" and has_gap(value)):
                    return True
            elif role == "text" and isinstance(value, list) and value and isinstance(value[0], str):
                has_text = True
            if role == "extra" and not has_answer and not names.ASIDE.search(simplified(name)):
                has_answer = any(names.SUGGESTS[own].search(simplified(name)) for own in ("answers", "pairs"))
                has_answer = has_answer and name != "c" or _is_key_to(value, node) or self._offers(name, node)
        return has_text and has_answer

    def _passes_over(self, node: dict[str, Any]) -> bool:
        """Whether the object is only a holder of other things, which are then counted."""
        lists = {name: value for name, value in node.items() if isinstance(value, list) and self._role(name) == "extra"}
        lists = {name: value for name, value in lists.items() if value and isinstance(value[0], dict)}
        self.passed_over.update({name: len(value) for name, value in lists.items()})
        is_empty = any(value == [] and simplified(name) in _PLAIN_NAMES for name, value in node.items())
        return (bool(lists) or is_empty) and not self._guessing and "text" not in map(self._role, node)

    def _parallel(self, node: dict[str, Any]) -> list[dict[str, Any]]:
        """Texts and answers in lists of their own, or an object that gives each text its answer."""
        first = next(iter(node), "")
        if (
            (has_blank(first) or is_question(first))
            and " " in first
            and not any(isinstance(own, dict) for own in node.values())
        ):
            return [{"question": text, "answers": answer} for text, answer in node.items()]
        keys = [value for name, value in node.items() if isinstance(value, list) and self._role(name) == "answers"]
        if not keys or len(keys[0]) < 2:
            return []
        lists = {name: value for name, value in node.items() if isinstance(value, list) and len(value) == len(keys[0])}
        texts = [own for name, own in lists.items() if self._role(name) in ("text", "extra")]
        if not any(
            all(isinstance(text, str) and (count_blanks(text) or is_question(text)) for text in own) for own in texts
        ):
            return []
        lists = {name: own for name, own in lists.items() if self._role(name) != "options" or isinstance(own[0], list)}
        return [dict(zip(lists, values, strict=True)) for values in zip(*lists.values(), strict=True)]

    def _give_answers(self, items: list[Item], key: list[Any] | dict[str, Any]) -> None:
        """A key that stands apart from its questions, by their ids or in their order."""
        rows = [item.fields for item in items if isinstance(item.fields, dict)]
        if isinstance(key, list) and all(isinstance(entry, dict) for entry in key):
            key = {self._id(entry): self._first(entry, "answers") for entry in key}
        for number, row in enumerate(rows, 1):
            if "answers" not in map(self._role, row):
                if isinstance(key, dict):
                    row["answer"] = key.get(self._id(row) or str(number))
                elif len(key) == len(rows):
                    row["answer"] = key[number - 1]

    def _id(self, node: dict[str, Any]) -> str:
        return str(self._first(node, "id") or "")

    def _first(self, node: dict[str, Any], role: str) -> Any:
        return next((value for name, value in node.items() if self._role(name) == role), None)

    def _lifted(self, node: dict[str, Any]) -> dict[str, Any]:
        """With the fields of inner objects that hold its text or its answer, as `parent.child`."""
        lifted: dict[str, Any] = {}
        for name, value in node.items():
            if pieces := self._pieces(name, value):
                lifted |= {f"{name}.sentence": pieces, f"{name}.gaps": [own for own in value if self._is_gap(own)]}
            elif isinstance(value, dict) and value and self._lifts(name, value):
                lifted |= {f"{name}.{inner}": own for inner, own in self._lifted(value).items()}
            else:
                lifted[name] = value
        return lifted

    def _pieces(self, name: str, value: Any) -> list[str]:
        """A sentence given as a list of its texts and its gaps. Each gap becomes an empty piece."""
        if not (isinstance(value, list) and names.PIECES.search(simplified(name)) and any(map(self._is_gap, value))):
            return []
        parts = [
            "" if self._is_gap(own) else own.get("text") or own.get("value") if isinstance(own, dict) else own
            for own in value
        ]
        return list(map(str, parts)) if any(parts) and all(isinstance(part, str) for part in parts) else []

    def _is_gap(self, part: Any) -> bool:
        return isinstance(part, dict) and "answers" in map(self._role, part)

    def _lifts(self, name: str, part: dict[str, Any]) -> bool:
        role, inner = self._role(name), set(map(self._role, part))
        if role == "answers":
            return not {"text", "value", "correct", "answer", "index"}.isdisjoint(part)
        if role == "options":
            return "correct" in part and not isinstance(part["correct"], bool)
        is_content = bool(inner & (_ANSWERING - {"options"})) or "text" in inner or "options" in part
        return role == "text" or (role == "extra" and is_content and not names.ASIDE.search(simplified(name)))


def _wording(value: Any) -> str:
    """A title given in several languages is known by its first."""
    if isinstance(value, dict) and value and all(len(name) == 2 for name in value):
        value = next(iter(value.values()))
    return value.strip() if isinstance(value, str) else ""


def _is_row(entries: list[Any]) -> bool:
    """A list that is one exercise: a text with a blank or a question, and then its answer or its options."""
    asking = [isinstance(entry, str) and (has_blank(entry) or is_question(entry)) for entry in entries[:3]]
    return (
        1 < len(entries) < 12
        and sum(asking[:2]) == 1
        and dict not in map(type, entries)
        and not all(map(_is_inline, entries))
    )


def _is_inline(value: Any) -> bool:
    return isinstance(value, str) and " " in value and not has_blank(value) and count_inline(value) > 0


def _is_key_to(value: Any, node: dict[str, Any]) -> bool:
    """Whether the value is a list of options, one of which another field repeats."""
    is_list = isinstance(value, list) and 1 < len(value) < 10 and all(isinstance(entry, str) for entry in value)
    return is_list and any(
        own in value[1:] or (type(own) is int and any(map(is_question, node.values()))) for own in node.values()
    )
