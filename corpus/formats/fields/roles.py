"""Which column, or JSON field, means what."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache

from corpus.formats.errors import FormatError
from corpus.formats.fields.names import USUAL_NAMES

ROLES = {
    "text": "Text",
    "text_after": "Text after the gap",
    "answers": "Answer or key",
    "answers_from_0": "From 0: the answer’s number",
    "answers_from_1": "From 1: the answer’s number",
    "alternatives": "Other accepted answers",
    "distractors": "Wrong options",
    "options": "Options",
    "options_right_first": "Answer first, then wrong options",
    "gaps": "List of gaps",
    "type": "Type of exercise",
    "context": "Passage or dialogue",
    "tokens": "Words to put in order",
    "pairs": "Pairs to match",
    "id": "Id",
    "section": "Section",
    "level": "Level",
    "language": "Language",
    "instruction": "Instruction",
    "hint": "Hint",
    "gap_hints": "Hint for each gap",
    "explanations": "Explanation",
    "media": "Media",
    "source_sheet": "Sheet that the id belongs to",
    "extra": "Keep as it is",
    "ignore": "Leave out",
}
# For keys that would fit either way of counting.
FIRST_NUMBERS = {"answers_from_0": 0, "answers_from_1": 1}
# These roles are another one, with something said about how to read it.
VARIANTS = dict.fromkeys(FIRST_NUMBERS, "answers") | {"options_right_first": "options"}
# A header with this prefix is carried through under the rest of its name, even if that names a role.
EXTRA_PREFIX = "extra:"

_KNOWN = {name: (role, rank) for role, names in USUAL_NAMES.items() for rank, name in enumerate(names.split())}
_SEVERAL_COLUMNS = frozenset({"answers", "alternatives", "distractors", "options", "explanations", "media"})
_REMARK = re.compile(r"(?<=\w)\s*\([^()\d]*\)| - [a-z]\S* .*")
_LIFTED = re.compile(r"([\w.]+)\.([A-Za-z]\w*)")
_OF_ONE_GAP = re.compile(r"(?:gap|blank|lucke)\d{1,2}(\D+)")
_COUNTED = re.compile(r"(\D+?)(?:\d{1,2}|[a-h])")


@lru_cache(maxsize=4096)
def simplified(header: str) -> str:
    """Without case, accents, spaces, punctuation or a remark, as in `Answer (optional)`."""
    letters = unicodedata.normalize("NFKD", _REMARK.sub("", _own_name(header[:100])).casefold())
    return unicodedata.normalize("NFC", "".join(letter for letter in letters if letter.isalnum() or letter == "#"))


def _own_name(header: str) -> str:
    """A field of an inner object goes by its own name, unless that says nothing: `data.options`, `answer.text`."""
    if not (lifted := _LIFTED.fullmatch(header)):
        return header
    outer, inner = lifted.groups()
    if inner == "id":
        says_nothing = usual_role(outer) == "answers"
    else:
        says_nothing = len(inner) == 2 or (inner in ("text", "value", "index") and usual_role(outer) != "extra")
    return _own_name(outer) if says_nothing else inner


def usual_role(header: str) -> str:
    return _recognise(header)[0]


def in_series_order(headers: list[str]) -> list[str]:
    """`Option B` is the second option wherever its column stands."""
    counted = [_COUNTED.fullmatch(f"-{simplified(header)}") for header in headers]
    stems = {match and match[1] for match in counted}
    is_series = len(stems) == 1 and None not in stems
    return sorted(headers, key=lambda header: (len(simplified(header)), simplified(header))) if is_series else headers


def is_of_one_gap(header: str) -> bool:
    """Such as `gap 2 distractors`."""
    return bool(_OF_ONE_GAP.fullmatch(simplified(header)))


def assign_roles(headers: Sequence[str], chosen: Mapping[str, str]) -> dict[str, str]:
    """A role for every header: the person's choice, else by its name."""
    if unknown := sorted(set(chosen.values()) - set(ROLES) - {""}):
        raise FormatError(f"“{unknown[0]}” is not a column role. The roles are: {', '.join(ROLES)}.")
    by_hand = {header.strip().casefold(): role for header, role in chosen.items() if role}
    roles = {header: by_hand.get(header.strip().casefold(), "") for header in headers}
    found = {header: _recognise(header) for header in headers if not roles[header]}
    letters = [header for header in found if len(simplified(header)) == 1 and found[header][0] == "options"]
    if not {"a", "b"} <= set(map(simplified, letters)):
        found |= dict.fromkeys(letters, ("extra", 0, False))  # A lone `a` is no series.
    answers = [header for header, (role, _, _) in found.items() if role == "answers"]
    series = [header for header in answers if found[header][2]]
    has_options = any(role == "options" for role, _, _ in found.values())
    has_key = len(series) < len(answers) or "answers" in roles.values()
    if len(series) > 1 and simplified(series[0])[-1] in "1a" and has_key and not has_options:
        # "Answer 1" to "Answer 4" beside "Correct" are what the learner chooses from.
        found |= dict.fromkeys(series, ("options", 0, True))
    # The rank of the name that each role went to. Other names for it are carried through.
    taken = dict.fromkeys(roles.values(), -1)
    for header, (role, rank, in_series) in sorted(found.items(), key=lambda item: item[1][1:]):
        joins = role in ("media", "distractors", "options") or (in_series and taken.get(role) == rank)
        joins = joins and not (role == "options" and not in_series and taken.get(role, rank) != rank)
        roles[header] = role if role not in taken or joins else "extra"
        taken.setdefault(role, rank)
    return roles


@lru_cache(maxsize=4096)
def _recognise(header: str) -> tuple[str, int, bool]:
    """The role, how usual the name is for it, and whether it is one of a series such as `Option B`."""
    name = "" if header.startswith(EXTRA_PREFIX) else simplified(header)
    if name in _KNOWN:
        return *_KNOWN[name], False
    if len(name) == 1 and name in "abcdef":
        return "options", 0, True
    match = _OF_ONE_GAP.fullmatch(name) or _COUNTED.fullmatch(name)
    if match and match[1] in _KNOWN and _KNOWN[match[1]][0] in _SEVERAL_COLUMNS:
        return *_KNOWN[match[1]], True
    return "extra", 0, False
