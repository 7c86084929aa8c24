"""What a part of a nested document is: an exercise, a holder of exercises, or neither."""

import re
from collections.abc import Mapping
from typing import Any

from corpus.content import GAP
from corpus.formats.errors import FormatError
from corpus.formats.fields import names
from corpus.formats.fields.options import options_in
from corpus.formats.fields.roles import VARIANTS, simplified, usual_role
from corpus.formats.gaps import count_blanks, count_inline, has_blank, has_gap, is_question
from corpus.formats.languages import is_language

Node = dict[str, Any]

_ANSWERING = frozenset({"answers", "alternatives", "gaps", "options", "distractors", "pairs", "tokens"})
_WORDED = frozenset({"text", "extra", "context", "instruction"})
_MOST_OPTIONS = 9
_NAMES_A_BLANK = re.compile(r"\D{0,40}\d{1,3}\W{0,8}")


class Shapes:
    """Serves one document. If it `is_guessing`, any list of objects may hold exercises."""

    def __init__(self, chosen: Mapping[str, str], is_guessing: bool = False) -> None:
        self._chosen = {name: VARIANTS.get(role, role) for name, role in chosen.items()}
        self._holding: dict[int, bool] = {}
        self.is_guessing = is_guessing

    def role(self, name: str) -> str:
        return self._chosen.get(name) or usual_role(name)

    def holds(self, node: Any) -> bool:
        """Whether it is an exercise, or has one somewhere inside."""
        if not isinstance(node, dict | list):
            return False
        if id(node) not in self._holding:
            self._holding[id(node)] = self._list_holds(node) if isinstance(node, list) else self._object_holds(node)
        return self._holding[id(node)]

    def is_exercise(self, node: Node) -> bool:
        """It has a text, and beside it or in it something to answer."""
        has_text = has_answer = False
        for name, value in node.items():
            role, is_aside = self.role(name), names.ASIDE.search(simplified(name))
            if role in _WORDED and isinstance(value, str) and not is_aside:
                if has_blank(value) or (role == "text" and has_gap(value)):
                    return True
                has_text = True
            elif role in ("pairs", "tokens") or (isinstance(value, list) and self._is_in_pieces(name, value)):
                has_text = True
            has_answer = has_answer or (not is_aside and self._answers(name, node))
        return has_text and has_answer

    def children(self, node: Node) -> list[str]:
        """The parts of a holder that have exercises. None if the object is an exercise itself."""
        found = [
            name for name, value in node.items() if isinstance(value, dict | list) and not self._is_own(name, node)
        ]
        found = [name for name in found if self.holds(node[name])]
        if any(isinstance(node[name], list) for name in found):
            found = [name for name in found if isinstance(node[name], list) or not _only_labels(node[name])]
        if not found or (len(found) == 1 and self._is_part(found[0], node)):
            return []
        return [name for name in found if self._is_section(node[name])] if self.is_exercise(node) else found

    def parallel(self, node: Node) -> list[Node]:
        """The exercises, if texts and answers stand in lists of their own, or each text is the name of its answer."""
        first = next(iter(node), "")
        if " " in first and _asks(first) and dict not in map(type, node.values()):
            return [{"question": text, "answers": answer} for text, answer in node.items()]
        key = next((own for name, own in node.items() if isinstance(own, list) and self.role(name) == "answers"), [])
        if len(key) < 2:
            return []
        lists = {name: value for name, value in node.items() if isinstance(value, list) and len(value) == len(key)}
        texts = [
            own
            for name, own in lists.items()
            if self.role(name) in ("text", "extra") and not names.ASIDE.search(simplified(name))
        ]
        texts = [own for own in texts if set(map(type, own)) == {str}]
        shared = self._shared_options(node, key)
        # Texts that are matched with the entries of another list ask nothing themselves.
        is_matched = shared and self.role(shared) == "extra" and "text" not in map(self.role, node)
        is_matched = is_matched and any(all(" " in text for text in own) for own in texts)
        if not is_matched and not any(sum(map(_may_ask, own)) * 2 >= len(own) for own in texts):
            return []
        lists = {name: own for name, own in lists.items() if self.role(name) != "options" or isinstance(own[0], list)}
        offered = {"options": node[shared]} if shared else {}
        return [dict(zip(lists, values, strict=True)) | offered for values in zip(*lists.values(), strict=True)]

    def _shared_options(self, node: Node, key: list[Any]) -> str:
        """The one list of texts, of another length than the key, whose entries the key's numbers can name."""
        if set(map(type, key)) != {int}:
            return ""
        lists = {name: own for name, own in node.items() if isinstance(own, list) and set(map(type, own)) == {str}}
        found = [name for name, own in lists.items() if len(key) != len(own) >= max(key)]
        found = [name for name in found if not names.ASIDE.search(simplified(name))]
        return found[0] if len(found) == 1 else ""

    def lifted(self, node: Node) -> Node:
        """With the fields of inner objects that hold its text or its answer, as `parent.child`."""
        lifted: Node = {}
        for name, value in node.items():
            if pieces := self._pieces(name, value):
                lifted |= {f"{name}.sentence": pieces, f"{name}.gaps": [own for own in value if self._is_gap(own)]}
            elif isinstance(value, dict) and value and self._lifts(name, value):
                lifted |= {f"{name}.{inner}": own for inner, own in self.lifted(value).items()}
            else:
                lifted[name] = value
        return lifted

    def _list_holds(self, entries: list[Any]) -> bool:
        if self.is_guessing and entries and all(isinstance(entry, dict) for entry in entries):
            return True
        return any(is_row(entry) or self.holds(entry) for entry in entries) or sum(map(_is_inline, entries)) * 2 > len(
            entries
        )

    def _object_holds(self, node: Node) -> bool:
        worded = (name for name, value in node.items() if isinstance(value, str))
        if self.is_guessing and any(self.role(name) == "text" or names.FRONT.search(name) for name in worded):
            return True
        if self.is_exercise(node) or self.parallel(node):
            return True
        parts = [value for value in node.values() if isinstance(value, dict | list)]
        return bool(parts) and (any(map(self.holds, parts)) or self.is_exercise(self.lifted(node)))

    def _answers(self, name: str, node: Node) -> bool:
        """Whether this field is an answer, or offers some. `key` and lone letters have too many other uses."""
        role = self.role(name)
        if len(name) == 1:
            return name == "a" and ("q" in node or "b" in node) or _is_key_to(node[name], node)
        if role != "extra":
            return role in _ANSWERING and name != "key"
        is_suggested = any(names.SUGGESTS[own].search(simplified(name)) for own in ("answers", "pairs"))
        return is_suggested or _is_key_to(node[name], node) or self._offers(name, node)

    def _is_own(self, name: str, node: Node) -> bool:
        """Whether this part belongs to the exercise around it, as its options or its gaps do."""
        is_answering = self.role(name) in _ANSWERING and not self._is_section(node[name])
        is_in_pieces = bool(self._pieces(name, node[name]))
        return is_answering or is_in_pieces or self._offers(name, node) or self._lists_gaps(node[name], node)

    def _lists_gaps(self, value: Any, node: Node) -> bool:
        """A question for each blank of a passage, which says no more than which blank it is."""
        if not (isinstance(value, list) and len(value) > 1 and set(map(type, value)) == {dict}):
            return False
        if not any(
            isinstance(own, str) and has_blank(own) and count_blanks(own) == len(value) for own in node.values()
        ):
            return False
        texts = [own for entry in value for name, own in entry.items() if own and self.role(name) == "text"]
        return bool(texts) and all(_NAMES_A_BLANK.fullmatch(str(text)) for text in texts)

    def _offers(self, name: str, node: Node) -> bool:
        """Options with a flag each look like statements that are true or false, but stand beside a question."""
        value = node[name]
        if not (isinstance(value, list) and 1 < len(value) <= _MOST_OPTIONS and set(map(type, value)) == {dict}):
            return False
        if any(isinstance(own, list) or (isinstance(own, str) and has_blank(own)) for own in value[0].values()):
            return False
        is_named = self.role(name) in ("options", "answers") or names.SUGGESTS["options"].search(simplified(name))
        is_asked = any(map(_asks, node.values())) and simplified(name) not in names.LISTS
        try:
            return bool((is_named or is_asked) and options_in(value).right)
        except FormatError:
            return False

    def _is_section(self, value: Any) -> bool:
        """A list of whole exercises, even under a name such as `pairs` or `gaps`."""
        if not (isinstance(value, list) and value and isinstance(value[0], dict)):
            return False
        roles = {self.role(name) for name, own in value[0].items() if not isinstance(own, bool)}
        has_blanks = any(isinstance(own, str) and has_blank(own) for own in value[0].values())
        is_whole = bool(roles & _ANSWERING) if "text" in roles else has_blanks and "a" in value[0]
        return is_whole and self.is_exercise(value[0])

    def _is_in_pieces(self, name: str, value: list[Any]) -> bool:
        is_named = self.role(name) == "text" or bool(names.SCATTERED.search(simplified(name)))
        return is_named and str in map(type, value)

    def _is_part(self, name: str, node: Node) -> bool:
        """An object such as `data`, which holds the fields of the exercise around it."""
        part = node[name]
        if not isinstance(part, dict) or self.children(part) or self.parallel(part):
            return False
        return len(node) > 1 or simplified(name) in names.LISTS

    def _pieces(self, name: str, value: Any) -> list[str]:
        """A sentence given as a list of its texts and its gaps. Each gap becomes a blank."""
        if not (isinstance(value, list) and any(map(self._is_gap, value))):
            return []
        if not (names.PIECES.search(simplified(name)) or any(map(_is_cut_off, value))):
            return []
        texts = (own.get("text") or own.get("value") if isinstance(own, dict) else own for own in value)
        parts = [GAP if self._is_gap(own) else text for own, text in zip(value, texts, strict=True)]
        return (
            list(map(str, parts))
            if set(map(str, parts)) != {GAP} and all(isinstance(part, str) for part in parts)
            else []
        )

    def _is_gap(self, part: Any) -> bool:
        return isinstance(part, dict) and ("answers" in map(self.role, part) or ("a" in part and "q" not in part))

    def _lifts(self, name: str, part: Node) -> bool:
        role, inner = self.role(name), set(map(self.role, part))
        if role == "answers":
            is_translated = all(len(code) == 2 and code.isalpha() and is_language(code) for code in part)
            return is_translated or not {"text", "value", "correct", "answer", "index", "id"}.isdisjoint(part)
        if role == "options":
            return "correct" in part and not isinstance(part["correct"], bool)
        is_content = bool(inner & (_ANSWERING - {"options"})) or "text" in inner or "options" in part
        return role == "text" or (role == "extra" and is_content and not names.ASIDE.search(simplified(name)))


def is_row(value: Any) -> bool:
    """A list that is one exercise: a text with a blank or a question, and then its answer or its options."""
    if not (isinstance(value, list) and 1 < len(value) < 12) or dict in map(type, value):
        return False
    return sum(map(_asks, value[:2])) == 1 and not all(map(_is_inline, value))


def _asks(value: Any) -> bool:
    return isinstance(value, str) and (has_blank(value) or is_question(value))


def _may_ask(text: str) -> bool:
    return is_question(text) or count_blanks(text) > 0


def _is_cut_off(value: Any) -> bool:
    return isinstance(value, str) and value != value.strip()


def _is_inline(value: Any) -> bool:
    return isinstance(value, str) and " " in value and not has_blank(value) and count_inline(value) > 0


def _only_labels(node: Node) -> bool:
    """Beside lists of exercises, a lone object that asks nothing holds the app's labels or settings."""
    return not any(isinstance(own, dict | list) or is_question(own) or has_gap(str(own)) for own in node.values())


def _is_key_to(value: Any, node: Node) -> bool:
    """Whether the value is a list of options, one of which another field repeats or numbers."""
    if not (isinstance(value, list) and 1 < len(value) <= _MOST_OPTIONS and set(map(type, value)) == {str}):
        return False
    is_numbered = int in map(type, node.values()) and any(map(is_question, node.values()))
    return is_numbered or any(own in value[1:] for own in node.values())
