"""Some rows of a table or a list, and the questions that the guesses ask of their columns."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from corpus.formats.errors import FormatError
from corpus.formats.fields import names
from corpus.formats.fields.cells import unpacked
from corpus.formats.fields.roles import EXTRA_PREFIX, simplified, usual_role
from corpus.formats.gaps import has_blank

# The name under which an exercise stands in a JSON object, as if it were one of its fields.
OWN_NAME = "(name)"
# Likewise the name of the list that it stands in, or the word that the object around it is about.
GROUP_NAME = "(group)"
# The share of a column's cells that must fit a guess. The others become bad rows.
MOST = 0.8

_ROWS = 120
_EXAMPLE_LENGTH = 60
_LINK = re.compile(r"://|\.(png|jpe?g|svg|gif|mp3|wav|ogg)$")


@dataclass(slots=True)
class Guess:
    roles: dict[str, str]
    notes: list[str] = field(default_factory=list)
    # Our own record, which is taken at its word.
    is_native: bool = False
    # The type of rows that name none.
    type: str = ""
    # The number of the first option, if the person has said it.
    first_number: int | None = None
    # There is no key, since the options are listed with the right one first.
    first_is_right: bool = False
    # The text is the whole sentence, and the answer says which of its words is the gap.
    answer_is_in_text: bool = False
    # The answer's cell holds all the options, each marked as right or wrong.
    key_has_options: bool = False
    # The answer's cells say of each option in turn whether it is right.
    key_is_flags: bool = False
    # The column `language` names something else, such as a programming language.
    has_other_languages: bool = False
    # "text" or "answer", if the rows cannot be read for want of it.
    lacks: str = ""
    # By header, the start of its first value.
    examples: dict[str, str] = field(default_factory=dict)

    @property
    def variants(self) -> dict[str, str]:
        """By header, the role that also says how the column is read."""
        exact = {"options": "options_right_first"} if self.first_is_right else {}
        if self.first_number is not None:
            exact["answers"] = f"answers_from_{self.first_number}"
        return {header: exact[role] for header, role in self.roles.items() if role in exact}


class Sample:
    """`fixed` are the columns whose role the person chose. Without `has_names`, the headers are only numbers."""

    def __init__(self, guess: Guess, rows: Sequence[Mapping[str, Any]], chosen: Mapping[str, str], has_names: bool):
        self.guess, self.roles, self.has_names = guess, guess.roles, has_names
        self.rows = [
            {name: unpacked(value) for name, value in row.items() if value not in (None, "", [])}
            for row in rows[:: len(rows) // _ROWS + 1]
        ]
        self._values = {name: [row[name] for row in self.rows if name in row] for name in self.roles}
        guess.examples = {name: str(values[0])[:_EXAMPLE_LENGTH] for name, values in self._values.items() if values}
        by_hand = {header.strip().casefold() for header, role in chosen.items() if role}
        self.fixed = {
            name for name in self.roles if name.strip().casefold() in by_hand or name.startswith(EXTRA_PREFIX)
        }

    def of(self, *roles: str) -> list[str]:
        return [header for role in roles for header, own in self.roles.items() if own == role]

    def first(self, role: str) -> str:
        return next(iter(self.of(role)), "")

    def free(self, role: str = "") -> list[str]:
        """Filled columns that are only carried so far, and could be more; with `role`, those that suggest it."""
        found = [name for name in self.of("extra") if name not in self.fixed and self.values(name)]
        found = [name for name in found if not names.ASIDE.search(simplified(name))]
        return [name for name in found if suggests(name, role)] if role else found

    def carried(self, pattern: re.Pattern[str]) -> list[str]:
        return [name for name in self.of("extra") if name not in self.fixed and pattern.search(simplified(name))]

    def after(self, header: str) -> list[str]:
        """The columns to the right of this one."""
        order = list(self.roles)
        return order[order.index(header) + 1 :] if header in order else []

    def values(self, header: str) -> list[Any]:
        return self._values.get(header, [])

    def share(self, header: str, test: Callable[[Any], object]) -> float:
        """Of the cells that are filled."""
        return share(self.values(header), test)

    def text_share(self, header: str, test: Callable[[str], object]) -> float:
        return share(map(str, self.values(header)), test)

    def pair_share(self, text: str, other: str, test: Callable[[str, str], object]) -> float:
        """Of the rows, by two of their cells. A list stands for its first entry."""

        def first(value: Any) -> str:
            return str(value[0] if isinstance(value, list) else value)

        return share(self.rows, lambda row: test(str(row.get(text, "")), first(row.get(other, ""))))

    def length(self, header: str) -> float:
        return sum(len(str(value)) for value in self.values(header)) / max(1, len(self.values(header)))

    def varies(self, header: str) -> bool:
        values = list(map(str, self.values(header)))
        return len(values) < 2 or len(set(values)) > max(1, len(values) // 3)

    def take(self, header: str, role: str, reason: str = "") -> None:
        """The `reason` is told where the name alone would not have given that role."""
        self.roles[header] = role
        if reason and usual_role(header) != role:
            self.guess.notes.append(f"“{header}” was taken as the {reason}.")

    def replace(self, header: str, role: str, reason: str = "") -> None:
        """Whichever columns had the role are carried instead."""
        self.roles |= dict.fromkeys(self.of(role), "extra")
        self.take(header, role, reason)


def suggests(header: str, role: str) -> bool:
    name = simplified(header)
    is_wrong = role == "answers" and bool(names.SUGGESTS["distractors"].search(name))
    return usual_role(header) == role or (bool(names.SUGGESTS[role].search(name)) and not is_wrong)


def share(values: Iterable[Any], test: Callable[[Any], object]) -> float:
    passed = count = 0
    for value in values:
        count += 1
        try:
            passed += bool(test(value))
        except FormatError:
            continue
    return passed / max(1, count)


def is_link(value: Any) -> bool:
    return isinstance(value, str) and bool(_LINK.search(value))


def is_wording(value: Any) -> bool:
    """Not a number or a link. A list counts only as the pieces around a gap."""
    if isinstance(value, list):
        texts = [part for part in value if isinstance(part, str)]
        return None in value or any(not part or has_blank(part) or part != part.strip() for part in texts)
    return isinstance(value, str) and not value.replace(".", "").isdecimal() and not is_link(value)


def is_sentence(value: Any) -> bool:
    return isinstance(value, str) and (" " in value or not value.isascii())


def is_list_of_objects(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(entry, dict) for entry in value)
