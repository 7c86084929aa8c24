"""Objects with named fields, wherever they were found, as the records of a reading."""

from array import array
from collections import ChainMap, Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import IO, Any

import orjson

from corpus.formats import limits
from corpus.formats.errors import FormatError, NoExercises
from corpus.formats.fields.guesses import GROUP_NAME, OWN_NAME, Guess, guess_roles
from corpus.formats.fields.names import ROW_NUMBERS
from corpus.formats.fields.roles import simplified
from corpus.formats.fields.rows import NOTHING_GIVEN, ROWS_FOR_KEYS, Layout, Row, learn_keys
from corpus.formats.records import Address, Reading, ReadOptions, Record, Unscored
from corpus.formats.spool import used_up


@dataclass(slots=True)
class Item:
    """`fields` may be anything that stood where an exercise was expected, or the error that it gave."""

    fields: Any
    address: Address = ()
    # What its surroundings say, by role.
    given: Mapping[str, str] = field(default_factory=lambda: NOTHING_GIVEN)
    place: str = ""
    # Where the fields wait instead. `fields` is then their place in it.
    spool: IO[bytes] | None = None

    def put_away(self, spool: IO[bytes]) -> None:
        """For one of very many, whose fields came from JSON."""
        with suppress(orjson.JSONEncodeError):  # An error, or what is nested too deeply to be kept.
            line = orjson.dumps(self.fields, option=orjson.OPT_APPEND_NEWLINE)
            self.fields, self.spool = spool.tell(), spool
            spool.write(line)

    def unpacked(self) -> Any:
        if self.spool is None:
            return self.fields
        self.spool.seek(self.fields)
        return orjson.loads(self.spool.readline())


def read_items(items: list[Item], options: ReadOptions, reading: Reading) -> None:
    """The items are used up."""
    limits.within(len(items), limits.MAX_ROWS, "rows")
    shapes = _samples(items)
    limits.within(len({name for shape in shapes for name in shape}), limits.MAX_COLUMNS, "different fields")
    guesses = _guesses(shapes, options.columns)
    reading.examples = dict(ChainMap(*(guess.examples for guess in guesses.values())))
    if guesses and all(guess.lacks for guess in guesses.values()):
        _refuse(next(iter(guesses.values())), len(items), reading)
        return
    _drop_running_numbers(guesses, items, options.columns)
    layouts = {shape: Layout(guess) for shape, guess in guesses.items()}
    for guess in guesses.values():
        reading.variants |= guess.variants
        reading.columns = (
            reading.columns | guess.roles | {name: role for name, role in reading.columns.items() if role != "extra"}
        )
    about_keys = learn_keys([(layout, shapes[shape]) for shape, layout in layouts.items()])
    for note in [*next(iter(guesses.values()), Guess({})).notes, *about_keys]:
        reading.note(note)
    shapes.clear()

    def build(place: str, fields: Any, given: Mapping[str, str]) -> Record:
        if not isinstance(fields, dict):
            raise fields if isinstance(fields, FormatError) else FormatError("This is not a JSON object.")
        layout = layouts[tuple(fields)]
        if layout.guess.lacks and (kind := _own_type(layout, fields, given)):
            raise Unscored(kind)
        return layout.record(place, fields, given)

    for number, item in enumerate(used_up(items), 1):
        reading.add(item.place or f"item {number}", build, item.unpacked(), item.given, address=item.address)


def cannot_read(guess: Guess, kind: str) -> str:
    advice = f"No {kind} was recognised as the {guess.lacks}. Say which it is: {', '.join(list(guess.roles)[:20])}."
    if guess.lacks == "answer" and "options" in guess.roles.values():
        advice += " If the correct option always comes first, give the options the role options_right_first."
        advice += " If all of them are right, give them the role answers."
    if guess.lacks == "answer" and GROUP_NAME in guess.examples:
        advice += f" {GROUP_NAME} is the name above the exercises, such as “{guess.examples[GROUP_NAME]}”."
    return advice


def are_running_numbers(header: str, numbered: Iterable[tuple[Hashable, Hashable]]) -> bool:
    """Whether these ids, each with its section, only count the rows. They are then carried like any other column."""
    numbers, pairs = array("q"), array("q")
    for section, number in numbered:
        numbers.append(hash(number))
        pairs.append(hash((section, number)))
    distinct = len(set(numbers))
    repeats = len(numbers) - distinct
    restarts = repeats * 5 > len(numbers) and len(set(pairs)) - distinct > repeats / 2
    return restarts or (repeats > 0 and simplified(header) in ROW_NUMBERS)


def _samples(items: Sequence[Item]) -> dict[tuple[str, ...], list[Row]]:
    """For each set of fields, enough of its rows to tell how they are read. The commonest comes first."""
    shapes = defaultdict(list)
    for item in items:
        if isinstance(fields := item.unpacked(), dict):
            shapes[tuple(fields)].append(item)
    return {
        shape: [item.unpacked() for item in alike[:: len(alike) // ROWS_FOR_KEYS + 1]]
        for shape, alike in sorted(shapes.items(), key=lambda entry: -len(entry[1]))
    }


def _guesses(shapes: Mapping[tuple[str, ...], list[Row]], chosen: Mapping[str, str]) -> dict[tuple[str, ...], Guess]:
    """A shape that cannot be told from its own few rows follows those before it."""
    guesses: dict[tuple[str, ...], Guess] = {}
    known: dict[str, str] = {}
    for shape in shapes:
        guess = guess_roles(shape, shapes[shape], chosen, has_names=shape[:1] != ("Column 1",))
        is_unsure = guess.lacks or (
            "options_right_first" in map(known.get, shape) and "options" not in guess.roles.values()
        )
        if is_unsure and known:
            own = {name: role for name, role in known.items() if name in shape}
            guess = guess_roles(shape, shapes[shape], own | dict(chosen))
        elif not guess.lacks:
            own = {name: role for name, role in guess.roles.items() if role in ("text", "answers", "options")}
            known = own | guess.variants | known
        guesses[shape] = guess
    return guesses


def _refuse(guess: Guess, count: int, reading: Reading) -> None:
    if count < 2 and not {"text", "options", "answers"}.intersection(guess.roles.values()):
        raise NoExercises("There are no exercises in it: nothing has both a text and an answer.")
    reading.columns |= guess.roles
    reading.refuse("fields", cannot_read(guess, "field"))


def _own_type(layout: Layout, fields: Row, given: Mapping[str, str]) -> str:
    """An app's name for a kind of entry that asks nothing that we can read, such as a video or a dialogue."""
    kind = next((fields[name] for name in layout.headers.get("type", ())), given.get("type"))
    has_a_task = "text" in layout.headers and "options" in layout.headers
    return kind[:60] if isinstance(kind, str) and not has_a_task else ""


def _drop_running_numbers(
    guesses: Mapping[tuple[str, ...], Guess], items: Sequence[Item], chosen: Mapping[str, str]
) -> None:
    headers = Counter(name for guess in guesses.values() for name, role in guess.roles.items() if role == "id")
    if not headers or any("source_sheet" in guess.roles.values() for guess in guesses.values()):
        return
    section = next((name for guess in guesses.values() for name, role in guess.roles.items() if role == "section"), "")
    for header in headers.keys() - chosen.keys():
        rows = ((item.unpacked(), item.address[:-1]) for item in items)
        numbered = (
            ((str(row.get(section)), holder), str(row[header]))
            for row, holder in rows
            if isinstance(row, dict) and row.get(header) not in (None, "")
        )
        if are_running_numbers(header, numbered):
            for guess in guesses.values():
                guess.roles.update(
                    {header: "ignore" if header == OWN_NAME else "extra"} if header in guess.roles else {}
                )
