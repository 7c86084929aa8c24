"""An answer key that stands apart from its tasks, and what one answer in it says."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from corpus.formats.fields.roles import usual_role
from corpus.formats.gaps import count_blanks, words_in_blanks
from corpus.formats.worksheet.lines import unemphasised

_FIRST = re.compile(
    r"[-*+>#\s]*(?:[^\W\d]{1,8} ?)??\(?(\d{1,4}|[a-z](?=[.)]))(?:\*\*)?(?:[.):．、]|\s*[-–—=→]|\s|(?=[A-Ea-e]\b)|$)"
)
_RANGE = re.compile(r"(\d{1,3}) ?[-–~—]+ ?(\d{1,3})[.:：]?\s*((?:[A-G] ?){2,})")
NUMBERED_TITLE = re.compile(r"([^\W\d]+) ?(\d+(?:\.\d+)?|[A-H]|[IVX]+)\b")
_LETTER = re.compile(r"(?:(?i:option) )?[(\[]?([A-Ha-h])(?:[.):\]]|\s*$|\s+[-–—(✓✅]|(?<=[A-H])\s)")
_SEVERAL_LETTERS = re.compile(r"[A-Ha-h](?:(?:,|, | |, and | and | & )?[A-Ha-h])+")
_REMARK = re.compile(r"\s+(?:[–—]|--?|←)\s+|\s+[*_]?\((?=[^()]*\)[*_.]?$)|\s*[✓✔✅]")
_BOLD = re.compile(r"\*\*(.+?)\*\*")


@dataclass(slots=True)
class Entry:
    number: str
    text: str
    # The heading under which it stands in the key.
    label: str
    # How many tasks stand before it.
    after: int


def label_of(title: str) -> str:
    """What a heading in the key shares with the heading of its tasks: `Exercise 2`, or else all its words."""
    title = unemphasised(title.lstrip("# "))
    numbered = NUMBERED_TITLE.search(title[:40])
    return f"{numbered[1]} {numbered[2]}".casefold() if numbered else " ".join(re.findall(r"\w+", title.casefold()))


def entries_in(line: str, label: str, after: int) -> list[Entry]:
    """One line may hold several: `1. went 2. saw`, `1-B, 2-A` or `1-5 BACDA`."""
    ranges = [(int(first), int(last), letters.replace(" ", "")) for first, last, letters in _RANGE.findall(line)]
    if ranges and all(last - first + 1 == len(letters) for first, last, letters in ranges):
        return [
            Entry(str(n), own, label, after) for first, _, letters in ranges for n, own in enumerate(letters, first)
        ]
    first = _FIRST.match(line)
    if not first:
        return []
    entries, number, rest = [], first[1], line[first.end() :]
    while number.isdecimal():
        following = re.search(
            rf"(?<![^\s,;|*(]){int(number) + 1}(?:\*\*)?(?:[.):．、](?!\d)|\s*[-–—=→]|(?= ?[A-Ea-e]\b))", rest
        )
        if not following:
            break
        entries.append(Entry(number, _balanced(rest[: following.start()].rstrip(" \t,;|·/(")), label, after))
        number, rest = str(int(number) + 1), rest[following.end() :]
    return [*entries, Entry(number, _balanced(rest), label, after)]


def entries_in_table(rows: list[list[str]], label: str, after: int) -> list[Entry]:
    """Numbers stand beside their answers, or above them."""
    entries = []
    column = next((n for n, cell in enumerate(rows[0]) if n and usual_role(cell) == "answers"), 1)
    for row, below in zip(rows, [*rows[1:], []], strict=True):
        numbers = [found[1] if (found := re.fullmatch(r"[Qq]?(\d{1,4})\.?", cell)) else "" for cell in row]
        if len(row) > 3 and all(numbers[1:]) and len(below) == len(row):
            pairs = list(zip(numbers, below, strict=True))
        elif len(row) > 3 and len(row) % 2 == 0 and numbers[2] and not numbers[1]:
            pairs = list(zip(numbers[::2], row[1::2], strict=True))
        else:
            pairs = [(numbers[0], "".join(row[column : column + 1]))]
        entries += [Entry(number, text, label, after) for number, text in pairs if number]
    is_unique = len({entry.number for entry in entries}) == len(entries)
    return sorted(entries, key=lambda entry: int(entry.number)) if is_unique else entries


def answer_in(written: str, text: str, options: Sequence[str]) -> tuple[str | list[str], str]:
    """The answer, and the remark that follows it: `**dem** – masculine`, `B) goes`, `She **goes** home.`"""
    whole, bold = unemphasised(written), [part.strip() for part in _BOLD.findall(written)]
    answer, *remark = _REMARK.split(whole, maxsplit=1)
    explanation = "".join(remark).rstrip(")")
    if options:
        if whole in options or _SEVERAL_LETTERS.fullmatch(answer):
            return whole if whole in options else answer, ""
        letter = _LETTER.match(whole)
        return letter[1] if letter else bold[0] if bold and answer not in options else answer, explanation
    blanks = count_blanks(text)
    if len(bold) == blanks > 1:
        return bold, ""
    if bold and written.lstrip().startswith("**") and (blanks or bold[0] == answer):
        return bold[0], explanation
    if len(bold) == blanks == 1:
        return bold[0], explanation
    if not blanks or words_in_blanks(text, whole):
        return whole, ""
    # A dash may also part the answers of two blanks.
    is_parted = blanks > 1 and len(_REMARK.split(whole)) == blanks and not re.search("[,;/]", answer)
    return (whole, "") if is_parted or not answer else (answer.rstrip(".") or answer, explanation)


def _balanced(text: str) -> str:
    """The number may have taken one half of a pair of stars."""
    text = text.strip()
    if text.count("**") % 2 == 0:
        return text
    return text[2:].strip() if text.startswith(("** ", "**\t")) or text == "**" else f"**{text}"
