"""What a learner chooses from, however it is written: a list, labelled texts, or objects with a flag."""

import re
import unicodedata
from typing import Any, NamedTuple

from corpus.formats.fields.cells import as_list, as_text, unpacked
from corpus.formats.fields.roles import simplified

ALPHABETS = ("abcdefghijklmnopqrstuvwxyz", "абвгде", "アイウエオ", "أبجد", "אבגד", "αβγδε")
LABEL = re.compile(
    rf"[(（\[]?([a-jＡ-Ｊ{''.join(ALPHABETS[1:])}]|[1-9](?!\.\d))(?:[)）\]．、]|\.(?!\w\.)|:(?= ))\s*|([①-⑨])\s*",
    re.IGNORECASE,
)

_LABEL_IN_A_LINE = re.compile(rf"(?:(?<![^\s,;|])|(?=[①-⑨（]))(?:{LABEL.pattern})", re.IGNORECASE)
_TEXTS = (
    "text",
    "option",
    "optiontext",
    "answertext",
    "answer",
    "choice",
    "content",
    "value",
    "label",
    "title",
    "word",
)
_IDS = ("id", "key", "letter", "optionid", "label", "value")
_FLAG = re.compile(
    r"(is|es|est)?(correc?t[aeo]?|korrekt|right|richtig|answer|true|valid|ok|check)|is(correct|right)\w+"
    r"|score|fraction|points"
)
_NOT_A_TEXT = re.compile(r"expla|feedback|rationale|image|audio")
_VERDICT = re.compile(r"(?:(right|correct)|wrong|incorrect)\s*:\s*", re.IGNORECASE)
_TICK = re.compile(
    r"^\*(?!.*\*)\s*|(?<=[^*])\s*\*$(?<!\*\*)|\s*(?:[✓✔✅]\ufe0f?|\((?:correct|richtig)\))\s*", re.IGNORECASE
)


class Options(NamedTuple):
    """`ids` are the options' own names, if they have any. `right` are those that are marked as correct."""

    texts: list[str]
    ids: list[str] = []
    right: list[str] = []


def options_in(value: Any) -> Options:
    value = unpacked(value)
    if isinstance(value, dict):
        if value and all(isinstance(flag, bool) for flag in value.values()):
            return Options(list(value), right=[text for text, flag in value.items() if flag])
        if isinstance(texts := value.get("text"), list):
            return Options(as_list(texts), as_list(value.get("label")))
        entries = [entry if isinstance(entry, dict) else {"text": entry} for entry in value.values()]
        found = _of_objects(entries)
        return found._replace(ids=list(value)) if len(found.texts) == len(value) else found
    if isinstance(value, list) and value and all(isinstance(entry, dict) for entry in value):
        return _of_objects(value)
    if isinstance(value, list) and value and all(map(is_flagged_pair, value)):
        return _of_objects([{"text": text, "correct": flag} for text, flag in value])
    if isinstance(value, str) and not (inline := split_labelled(value))[0] and inline[1]:
        return of_texts(inline[1])
    texts = as_list(value)
    # One option is no choice, so there a bare slash separates too.
    return of_texts(as_list(texts[0].split("/")) if len(texts) == 1 else texts)


def of_texts(texts: list[str]) -> Options:
    """Without labels such as `a)`, and without the marks that tell right from wrong."""
    labels = [LABEL.match(text) for text in texts if text]
    if len(labels) > 1 and all(label and label_position(label) == n for n, label in enumerate(labels)):
        bare = [LABEL.sub("", text, count=1) for text in texts]
        texts = bare if any(bare) else texts
    if len(texts) > 1 and all(verdicts := [_VERDICT.match(text) for text in texts]):
        texts = [_VERDICT.sub("", text, count=1) for text in texts]
        return Options(texts, right=[text for text, found in zip(texts, verdicts, strict=True) if found and found[1]])
    return Options(texts)


def ticked(options: Options) -> Options:
    """For a question with no other key: a star or a tick on an option."""
    texts = [_TICK.sub("", text) for text in options.texts]
    right = [text for text, written in zip(texts, options.texts, strict=True) if text != written]
    return Options(texts, options.ids, right) if right and not options.right else options


def split_labelled(line: str, first: int = 0) -> tuple[str, list[str]]:
    """`She ___. A. go B. goes` as the text and its options. Labels must run on from the position `first`."""
    labels: list[re.Match[str]] = []
    for label in _LABEL_IN_A_LINE.finditer(line):
        is_alike = not labels or _kind(label) == _kind(labels[0])
        if is_alike and label_position(label) == first + len(labels):
            labels.append(label)
        elif len(labels) == 1 and label_position(label) == first:
            labels = [label]
    if len(labels) < 2:
        return line, []
    ends = [label.start() for label in labels[1:]] + [len(line)]
    options = [line[label.end() : end].strip(" \t\n\u3000,;|/") for label, end in zip(labels, ends, strict=True)]
    return (line[: labels[0].start()].strip(), options) if all(options) else (line, [])


def label_position(label: re.Match[str]) -> int:
    return position_of(unicodedata.normalize("NFKC", label[1] or label[2]).lower())


def position_of(mark: str) -> int:
    """From 0, for a letter or for a number that counts from 1."""
    return int(mark) - 1 if mark.isdecimal() else max(alphabet.find(mark) for alphabet in ALPHABETS)


def _kind(label: re.Match[str]) -> tuple[bool, bool]:
    return (label[1] or "1").isdecimal(), (label[1] or "").isupper()


def is_flagged_pair(entry: Any) -> bool:
    return isinstance(entry, list) and len(entry) == 2 and isinstance(entry[1], bool)


def _of_objects(entries: list[dict[str, Any]]) -> Options:
    named = [{simplified(key): value for key, value in entry.items()} for entry in entries]
    if all(len(entry) == 1 for entry in named) and len({key for entry in named for key in entry}) > 1:
        return options_in({key: value for entry in entries for key, value in entry.items()})
    first = named[0] if named else {}
    flags = {key for entry in named for key in entry if _FLAG.fullmatch(key)}
    flags = {key for key in flags if all(_as_flag(entry.get(key)) is not None for entry in named)}
    others = [key for key in first if isinstance(first[key], str) and key not in _IDS and not _NOT_A_TEXT.search(key)]
    names = [key for key in (*_TEXTS, *others) if key in first and key not in flags] or [
        key for key in _TEXTS if key in first
    ]
    names.sort(
        key=lambda key: (
            len({str(entry.get(key)) for entry in named}) < len(named) and key == "text" and "label" in first
        )
    )
    # A label that only counts the options is their id.
    names.sort(key=lambda key: str(first[key]).lower() in ("a", "0", "1") and key in (*_IDS, "option"))
    if not names:
        return Options([])
    texts = [as_text(entry.get(names[0])) for entry in named]
    id_name = next((key for key in (*_IDS, "option") if key in first and key != names[0]), None)
    ids = [as_text(entry.get(id_name)) for entry in named] if id_name else []
    flags.discard(names[0])
    right = [text for text, entry in zip(texts, named, strict=True) if any(_as_flag(entry.get(key)) for key in flags)]
    return Options(texts, ids, right)


def flags_in(values: list[Any]) -> list[bool]:
    """Whether each option is right, from a cell for each or from one list. Empty if these are no such flags."""
    listed = unpacked(values[0]) if len(values) == 1 else values
    listed = list(listed.values()) if isinstance(listed, dict) else listed
    flags = list(map(_as_flag, listed)) if isinstance(listed, list) else []
    return list(map(bool, flags)) if len(flags) > 1 and None not in flags else []


def _as_flag(value: Any) -> bool | None:
    if isinstance(value, str):
        return {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}.get(value.lower())
    return value > 0 if isinstance(value, int | float) else False if value is None else None
