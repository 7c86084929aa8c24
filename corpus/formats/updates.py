"""Giving a file back with what was done to its exercises. The result is read again, and no bad edit stays in it.

A format's updater.py has `update(original, layout)`, which makes the new file, and whichever functions of
edits/defaults.py do not fit it.

Moodle's and Anki's also have `is_native` and `joinable`, for an export with other exercises too. Moodle's and GIFT's
have `specialities`, which another format would lose.
"""

import codecs
import io
from array import array
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import islice
from operator import attrgetter
from types import SimpleNamespace

from corpus.content import Content, normalise, spoken
from corpus.formats.edits import defaults
from corpus.formats.edits.layout import Entry, Layout, lay_out
from corpus.formats.edits.parts import parts_of
from corpus.formats.edits.texts import Original
from corpus.formats.errors import FormatError
from corpus.formats.reading import read
from corpus.formats.records import Reading, ReadOptions, Record
from corpus.formats.registry import FORMATS

NOT_WRITTEN = "These changes could not be written into the file safely. Make them by hand, from the change list."
REWRITTEN = "These had to be written anew, so check their formatting and grading."
NO_PLACE = "The file has no place for a change of the {}, so that is only in the change list."
READS_DIFFERENTLY = "Check the {} of these, which the changes may have altered."

# A wrong value in one of these makes another exercise.
_OF_THE_TASK = ("answers", "distractors", "words to order", "pairs")
_ROUNDS = 4
_WORDING = attrgetter(
    *(each.name for each in fields(Content) if each.compare and each.name not in ("language", "extra"))
)


@dataclass
class Update:
    data: bytes
    remarks: list[str]
    # By a sentence on what went amiss, the exercises that it is about.
    flaws: dict[str, list[Record]] = field(default_factory=lambda: defaultdict(list))


def updater_of(family: str) -> SimpleNamespace | None:
    module = next((format.load("updater") for format in FORMATS if format.family == family and format.updates), None)
    return SimpleNamespace(**vars(defaults) | vars(module)) if module else None


def worth_keeping(name: str, data: bytes, options: ReadOptions, reading: Reading) -> bytes:
    """What an update will need of a file. Nothing, if there can be none."""
    updater, original = updater_of(reading.family), Original(name, lambda: io.BytesIO(data), options)
    original.reading = reading
    addresses = {record.address for record in reading.records if record.address}
    return updater.worth_keeping(original) if updater and len(addresses) == len(reading.records) else b""


def update(
    family: str,
    original: Original,
    sections: Sequence[Sequence[Entry]],
    retired: Sequence[Record] = (),
    others: Sequence[Record] = (),
) -> Update:
    """`sections` are those in which anything changed. `others` are left out without being retired."""
    updater = updater_of(family)
    assert updater is not None
    result = Update(b"", updater.remarks(original, bool(retired)))
    listed = {entry.was.address for entries in sections for entry in entries if entry.was}
    ranked = (record.address for record in (original.reading.records if listed else ()) if record.address in listed)
    order = {address: rank for rank, address in enumerate(ranked)}
    waiting = [list(entries) for entries in sections]
    for _ in range(_ROUNDS):
        layout = replace(lay_out(waiting, [*retired, *others], order, updater.part_of), retired=retired)
        try:
            is_unchanged = not (layout.places or layout.tail) and updater.is_whole(original)
            result.data = original.data if is_unchanged else updater.update(original, layout)
        except (ValueError, LookupError, SyntaxError) as error:  # Readers forgive more than can be written back.
            raise FormatError(f"It is built in a way that cannot be changed safely ({error}).") from error
        if not _needs_a_check(original, layout):
            return result
        check = _Check(original, layout, result.data, updater.is_whole(original))
        if check.harmed and not check.failed:
            check.failed = [entry for entry in layout.entries if not entry.was]
        if not check.failed and not check.misplaced:
            if check.harmed:
                break
            for sentence, records in check.flaws.items():
                result.flaws[sentence] += records
            return result
        _step_back(check, waiting, result)
    raise FormatError("With these changes, other exercises in the file would no longer read as they did.")


def _needs_a_check(original: Original, layout: Layout) -> bool:
    """Whole rows go and trade places safely, except within a JSON document or line, whose parts may lean on others."""
    if any(entry.is_changed for entry in layout.entries):
        return True
    format = original.reading.format
    return any(format == "JSON" or (format == "JSON Lines" and len(address) > 1) for address in layout.places)


def _step_back(check: "_Check", sections: list[list[Entry]], result: Update) -> None:
    """A failed edit is written anew and, failing that, left out. An exercise that cannot move stays where it stood."""
    for entry in check.failed:
        if entry.was and not entry.is_rewritten:
            entry.is_rewritten = True
        else:
            result.flaws[NOT_WRITTEN].append(entry.now)
            entry.now, entry.is_rewritten = replace(entry.now, content=(entry.was or entry.now).content), False
    gone = {*check.misplaced, *(entry for entry in check.failed if not entry.was)}
    for entries in sections:
        entries[:] = [entry for entry in entries if entry not in gone]
    for entry in check.misplaced:
        assert entry.was is not None
        result.flaws[NO_PLACE.format("section")].append(entry.now)
        entry.now, entry.is_moved = replace(entry.now, section=entry.was.section), False
        sections.append([entry])


class _Check:
    """Holds what the written file says against what it should."""

    def __init__(self, original: Original, layout: Layout, data: bytes, is_whole: bool) -> None:
        self.failed: list[Entry] = []
        self.misplaced: list[Entry] = []
        # An exercise that nobody touched is no longer there, as where a list of answers stands apart.
        self.harmed = False
        self.flaws: dict[str, list[Record]] = defaultdict(list)
        self._found = defaultdict(list)

        def staying() -> Iterator[Record]:
            return (each for each in original.reading.records if is_whole and each.address not in layout.places)

        # Those that stay should come again as they were, in their order. Marks tell that, so one reading is held.
        expected, met = array("q", map(_mark, staying())), 0
        for record in _read_again(original, data).records:
            if met < len(expected) and _mark(record) == expected[met]:
                met += 1
            else:
                self._found[_key(record.content)].append(record)
        unmet = [Entry(each, each) for each in islice(staying(), met, None)] if met < len(expected) else []
        for entry in (*unmet, *layout.entries):
            if is_whole or entry.is_edited or not entry.was:
                self._compare(entry)
            if not is_whole and entry.was and entry.was.section != entry.now.section and not entry.is_edited:
                self.flaws[NO_PLACE.format("section")].append(entry.now)

    def _compare(self, entry: Entry) -> None:
        equals = self._found[_key(entry.now.content)]
        if equals:
            self._compare_parts(entry, equals.pop(_closest(entry.now, equals)))
        elif entry.is_edited or not entry.was:
            self.failed.append(entry)
        elif entry.is_moved:
            self.misplaced.append(entry)
        else:
            self.harmed = True
        if entry.is_rewritten and entry not in self.failed[-1:]:
            self.flaws[REWRITTEN].append(entry.now)

    def _compare_parts(self, entry: Entry, record: Record) -> None:
        if _is_equal(record, entry.now):
            return
        blank = Record(Content("", ()))
        found, wanted, before = (_comparable(each) for each in (record, entry.now, entry.was or blank))
        names = [name for name, value in found.items() if value != wanted[name]]
        if wanted["other fields"] == before["other fields"] and "other fields" in names:
            names.remove("other fields")  # A reader notes things there, such as the question's type.
        garbled = [name for name in names if entry.was and found[name] != before[name]]
        if entry.is_edited and set(garbled) & set(_OF_THE_TASK):
            self.failed.append(entry)
        elif entry.is_moved and (garbled or "section" in names):
            self.misplaced.append(entry)
        else:
            for name in names:
                is_untouched = wanted[name] == before[name]
                if entry.was or not is_untouched:
                    self.flaws[(READS_DIFFERENTLY if is_untouched else NO_PLACE).format(name)].append(entry.now)


def _is_equal(found: Record, wanted: Record) -> bool:
    return found.section == wanted.section and found.content == replace(wanted.content, language=found.content.language)


def _mark(record: Record) -> int:
    """The same for records that are equal, whatever their language."""
    return hash((record.section, _WORDING(record.content), repr(record.content.extra)))


def _closest(wanted: Record, records: list[Record]) -> int:
    """Among those with one text, such as a stock stem."""
    if len(records) == 1:
        return 0
    equal = next((index for index, record in enumerate(records) if _is_equal(record, wanted)), None)
    if equal is not None:
        return equal
    parts = _comparable(wanted)
    return min(
        range(len(records)), key=lambda n: sum(parts[name] != own for name, own in _comparable(records[n]).items())
    )


def _read_again(original: Original, data: bytes) -> Reading:
    """As at first, even where fewer rows would now suggest other columns. The first reading is let go."""
    reading, options = original.reading, original.options
    if reading.headers:
        options = replace(options, columns={**options.columns, **reading.columns, **reading.variants})
    del reading, original.reading
    options = replace(options, encoding="utf-8" if not data.isascii() and _is_utf8(data) else original.encoding)
    name = original.name if data.startswith(b"PK") or not original.is_zipped else "notes.txt"
    try:
        return read(name, data, replace(options, language=options.language or "en"))
    except FormatError:
        return Reading()


def _is_utf8(data: bytes) -> bool:
    try:
        deque(codecs.iterdecode(io.BytesIO(data), "utf-8"), maxlen=0)
    except UnicodeDecodeError:
        return False
    return True


def _squeezed(text: str) -> str:
    return "".join(normalise(text).split())


def _key(content: Content) -> tuple[str, ...]:
    """The text, and one right answer for each gap. A file may give an order or a truth in a wording of its own."""
    if content.type in ("order", "truefalse", "open", "matching"):
        return (_squeezed(content.text),)
    return _squeezed(content.text), *(_squeezed(spoken(gap.answer)) for gap in content.gaps if not gap.alternatives)


def _comparable(record: Record) -> dict[str, object]:
    content = record.content
    parts: dict[str, object] = {name: _squeezed(text) for name, text in parts_of(content).items()}
    parts["answers"] = [{_squeezed(spoken(text)) for text in (gap.answer, *gap.alternatives)} for gap in content.gaps]
    parts["distractors"] = [set(map(spoken, gap.distractors)) for gap in content.gaps if gap.distractors]
    parts["words to order"], parts["section"] = sorted(content.tokens), record.section
    if content.type == "truefalse":
        parts["answers"], parts["distractors"] = content.gaps[0].answer.casefold(), []
    del parts["language"], parts["text"]
    return parts
