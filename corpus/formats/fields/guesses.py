"""What each column holds, told from its values where its name is unknown or misleads."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

from corpus.formats.errors import FormatError
from corpus.formats.fields import names, types
from corpus.formats.fields.cells import as_list, as_text, unpacked
from corpus.formats.fields.keys import names_an_option
from corpus.formats.fields.options import Options, of_texts, options_in, ticked
from corpus.formats.fields.roles import EXTRA_PREFIX, assign_roles, simplified, usual_role
from corpus.formats.gaps import count_gaps, count_inline, gap_at, has_blank, has_gap, words_in_blanks
from corpus.formats.languages import is_language

# The name under which an exercise stands in a JSON object, as if it were one of its fields.
OWN_NAME = "(name)"

_SAMPLE_ROWS = 120
_MOST = 0.8
_COUNTED = re.compile(r"(.*?)(?:\d|[a-hабвгд]|one|two|three|four|five)")
_QUESTION = re.compile(r"[?？؟]")


@dataclass(slots=True)
class Guess:
    roles: dict[str, str]
    notes: list[str] = field(default_factory=list)
    # Our own record, which is taken at its word.
    is_native: bool = False
    # The type of rows that name none.
    type: str = ""
    # The text is the whole sentence, and the answer says which of its words is the gap.
    answer_is_in_text: bool = False
    # The answer's cell holds all the options, each marked as right or wrong.
    key_has_options: bool = False
    # The column `language` names something else, such as a programming language.
    has_other_languages: bool = False
    # "text" or "answer", if the rows cannot be read for want of it.
    lacks: str = ""


def guess_roles(
    headers: Sequence[str],
    rows: Sequence[Mapping[str, Any]],
    chosen: Mapping[str, str],
    has_names: bool = True,
    of_gaps: bool = False,
) -> Guess:
    """`chosen` roles always stand. With `of_gaps` the rows are the gaps of one text, and have none of their own."""
    roles = assign_roles(headers, chosen)
    columns = _Columns(Guess(roles), rows[:: len(rows) // _SAMPLE_ROWS + 1], chosen, has_names)
    if of_gaps:
        roles |= dict.fromkeys(columns.of("hint"), "gap_hints") | dict.fromkeys(columns.of("text"), "extra")
        if columns.of("answers") and not columns.free():
            return columns.guess
    elif columns.is_native():
        columns.guess.is_native = True
        return columns.guess
    else:
        columns.find_text()
    columns.find_options()
    columns.find_key()
    if not of_gaps:
        columns.find_the_rest()
    return columns.guess


def is_question(value: Any) -> bool:
    return isinstance(value, str) and len(value) > 5 and bool(_QUESTION.search(value)) and "://" not in value


class _Columns:
    def __init__(
        self, guess: Guess, rows: Sequence[Mapping[str, Any]], chosen: Mapping[str, str], has_names: bool
    ) -> None:
        self.guess, self.roles, self.has_names = guess, guess.roles, has_names
        self.rows = [
            {name: unpacked(value) for name, value in row.items() if value not in (None, "", [])} for row in rows
        ]
        by_hand = {header.strip().casefold() for header, role in chosen.items() if role}
        self.fixed = {
            name for name in self.roles if name.strip().casefold() in by_hand or name.startswith(EXTRA_PREFIX)
        }

    def of(self, role: str) -> list[str]:
        return [header for header, own in self.roles.items() if own == role]

    def free(self, role: str = "") -> list[str]:
        """Columns that are only carried so far; with `role`, those whose name suggests it."""
        found = [name for name in self.of("extra") if name not in self.fixed and not names.ASIDE.search(_name(name))]
        found = [name for name in found if self.values(name)]
        return [name for name in found if _suggests(name, role)] if role else found

    def carried(self, pattern: re.Pattern[str]) -> list[str]:
        return [name for name in self.of("extra") if name not in self.fixed and pattern.search(_name(name))]

    def values(self, header: str) -> list[Any]:
        return [row[header] for row in self.rows if header in row]

    def share(self, header: str, test: Callable[[Any], object]) -> float:
        """Of the cells that are filled."""
        return _share(self.values(header), test)

    def length(self, header: str) -> float:
        return fmean([len(str(value)) for value in self.values(header)] or [0])

    def varies(self, header: str) -> bool:
        values = list(map(str, self.values(header)))
        return len(values) < 2 or len(set(values)) > max(1, len(values) // 3)

    def take(self, header: str, role: str, reason: str = "") -> None:
        self.roles[header] = role
        if reason:
            self.guess.notes.append(f"“{header}” was taken as the {reason}.")

    def is_native(self) -> bool:
        """Apps use `text` and `answers` too, but for options: as objects, or with a key beside them."""
        if self.roles.get("text") != "text" or self.roles.get("answers") != "answers":
            return False
        has_key = any(self._fit(name, ["answers"]) >= _MOST for name in self._possible_keys() if name != "answers")
        return not has_key and not self.share("answers", lambda value: _options(value).right or _objects(value))

    # The text.

    def find_text(self) -> None:
        named = next(iter(self.of("text")), None)
        if named in self.fixed or self._find_halves():
            return
        if named and self.share(named, _is_wording) < 0.5 and self.values(named):
            self.take(named, "extra")
            named = None
        others = [name for name in self.free() if self.share(name, _is_wording) >= 0.5]
        others += [name for name in self.of("context") + self.of("instruction") if not named and name not in self.fixed]
        others.sort(key=lambda name: (usual_role(name) != "text", not _suggests(name, "text")))
        has_key = bool(self.of("answers") or self.of("options"))
        gapped = {name: self._gap_share(name, has_key) for name in [*filter(None, [named]), *others]}
        best = max(gapped, key=gapped.__getitem__, default=None)
        if best and best != named and gapped[best] > (0.3 + gapped[named] if named else 0.15):
            if named and _name(named) in names.QUESTIONS and _suggests(best, "context") and self.varies(named):
                self.take(best, "context")
                return
            self.take(best, "text", "text, because it has the gaps" * (usual_role(best) != "text"))
            if named:
                self.take(named, self._beside_the_text(named))
        elif named:
            self._settle_rivals(named, gapped[named] > 0.3)
        else:
            self._find_ungapped_text(others)

    def _gap_share(self, header: str, has_key: bool) -> float:
        """Of all rows. Beside an answer only a blank counts, since brackets and stars have many other uses."""
        test = has_blank if has_key or self.has_names and not _suggests(header, "text") and self.of("text") else has_gap
        cells = (row.get(header) for row in self.rows)
        return _share(cells, lambda value: test(value) if isinstance(value, str) else _is_wording(value))

    def _find_halves(self) -> bool:
        before, after = self.carried(names.BEFORE_THE_GAP), self.carried(names.SUGGESTS["text_after"])
        if not (before and after and self.share(before[0], _is_wording)) or any(
            self.share(name, lambda value: has_blank(str(value))) for name in self.of("text")
        ):
            return False
        self.roles |= dict.fromkeys(self.of("text"), "extra") | {before[0]: "text", after[0]: "text_after"}
        return True

    def _beside_the_text(self, header: str) -> str:
        """The role of a column that is named like the text, but is not it."""
        if _name(header) in names.PASSAGES:
            return "extra" if self.of("context") else "context"
        asks = _name(header) in names.QUESTIONS | names.TASKS | {"questiontext"} and self.share(header, _is_sentence)
        return "instruction" if asks and not self.of("instruction") else "extra"

    def _settle_rivals(self, named: str, has_gaps: bool) -> None:
        """A question beside a sentence is about that sentence, unless all rows ask the same."""
        for rival in self.free():
            if usual_role(rival) != "text" and _name(rival) != "q" or self.share(rival, _is_wording) < 0.5:
                continue
            asks = _name(rival) in names.QUESTIONS | {"q", "questiontext"} or _name(named) in names.PASSAGES
            if asks and not has_gaps and self.varies(rival) and not self.of("context"):
                self.roles |= {named: "context", rival: "text"}
                return
            self.take(rival, self._beside_the_text(rival))

    def _find_ungapped_text(self, candidates: list[str]) -> None:
        candidates = [name for name in candidates if not _suggests(name, "answers")]
        candidates = [name for name in candidates if self.share(name, lambda value: isinstance(value, str))]
        asking = [name for name in candidates if self.share(name, is_question) > 0.4]
        suggested = [name for name in candidates if _suggests(name, "text") and self.roles[name] == "extra"]
        faulty = [name for name in self.of("distractors") + self.free() if names.FAULTY.search(_name(name))]
        if found := [name for name in suggested if name in asking] or suggested or asking:
            self.take(found[0], "text", "text" * (not suggested))
        elif len(faulty) == 1 and faulty[0] not in self.fixed and self.share(faulty[0], _is_sentence) >= _MOST:
            self.take(faulty[0], "text")
            self.guess.type = "correction"
        elif self.of("answers") or self.of("options") or self.free("answers") or self._option_lists():
            worded = [name for name in candidates if name != OWN_NAME or len(candidates) == 1]
            worded = self.carried(names.FRONT) or sorted(
                worded, key=lambda name: (not self.varies(name), -self.length(name))
            )
            if worded and not self.of("tokens") + self.of("pairs") + self.free("tokens"):
                self.take(worded[0], "text", "text")
        elif not self.has_names and len(candidates) > 3:
            self.take(max(candidates, key=self.length), "text", "text")

    # The options and the key.

    def find_options(self) -> None:
        for name in self.free("distractors") if not self.of("distractors") else ():
            if self.share(name, lambda value: not isinstance(value, bool | dict)) >= _MOST:
                self.take(name, "distractors")
        if self.of("options"):
            return
        for name in [*self.of("answers")[:1], *self.free()]:
            if self.share(name, lambda value: _options(value).right and len(_options(value).texts) > 1) >= _MOST:
                self.guess.key_has_options = self.roles[name] == "answers"
                self.take(name, "answers" if self.guess.key_has_options else "options")
                return
        for run in [*([name] for name in self._option_lists()), *self._option_runs()]:
            if not self.fixed.intersection(run) and (key := self._key_for(run)):
                self.roles |= dict.fromkeys(self.of("answers"), "extra") | dict.fromkeys(run, "options")
                self.take(key, "answers", "answer, because it names the options" * (usual_role(key) != "answers"))
                return
        for name in self.free("options")[:1]:
            if self.share(name, lambda value: len(ticked(_options(value)).texts) > 1) >= _MOST:
                self.take(name, "options")

    def _option_lists(self) -> list[str]:
        listed = [*self.of("answers")[:1], *self.of("alternatives"), *self.free()]
        listed = [name for name in listed if self.share(name, lambda value: len(_options(value).texts) > 1) >= _MOST]
        return sorted(listed, key=lambda name: not _suggests(name, "options"))

    def _option_runs(self) -> list[list[str]]:
        """Columns that are counted, such as `opt1` and `opt2`; then any that stand side by side after the text."""
        free = [name for name in self.roles if name in self.free() or self.roles[name] == "answers"]
        series: dict[str, list[str]] = {}
        for name in free if self.has_names else ():
            if counted := _COUNTED.fullmatch(_name(name)):
                series.setdefault(counted[1], []).append(name)
        runs = [run for run in series.values() if len(run) > 1]
        order = list(self.roles)
        start = order.index(self.of("text")[0]) if self.of("text") else len(order)
        after = [name for name in free if order.index(name) > start and not self.share(name, _is_nested)]
        runs += [after[:end] for end in range(min(len(after), 8), 1, -1) if self._are_alike(after[:end])]
        return runs + [after[1:end] for end in range(min(len(after), 9), 2, -1) if self._are_alike(after[1:end])]

    def _are_alike(self, run: list[str]) -> bool:
        """Options are about as long as each other, and differ within a row."""
        lengths = [self.length(name) for name in run]
        cells = [[str(row[name]) for name in run if name in row] for row in self.rows]
        has_a_key = self.share(run[-1], _is_mark) == 1 and self.share(run[0], _is_mark) < 1
        is_even = max(lengths) < 2.5 * min(lengths) + 6 and not has_a_key
        return is_even and _share(cells, lambda own: len(set(own)) == len(own)) > 0.5

    def _possible_keys(self) -> list[str]:
        """The likeliest first."""
        found = self.of("answers") + self.free("answers") + self.carried(names.WORD)
        return list(dict.fromkeys(name for name in found if self.values(name)))

    def _key_for(self, run: list[str]) -> str | None:
        if self.fixed.intersection(self.of("answers")):
            return next((name for name in self.of("answers") if self._fit(name, run) >= _MOST), None)
        is_named = any(usual_role(name) == "options" or _suggests(name, "options") for name in run)
        suggested = [name for name in self._possible_keys() if name not in run]
        for name in suggested:
            # `answer` beside `answers` may be the first of those that are accepted.
            is_accepted = self._is_always_first(name, run) and not is_named and not re.search("corr|right", _name(name))
            is_accepted |= self.of("alternatives") == run and len(self.rows) < 3 and self._is_always_first(name, run)
            is_a_word = not is_named and len(run) > 1 and self.has_names and not _COUNTED.fullmatch(_name(run[0]))
            if (
                self._fit(name, run, by_text=is_a_word and usual_role(run[0]) == "extra" and len(run) < 3) >= _MOST
                and not is_accepted
            ):
                return name
        if set(self.of("answers")) - set(run):
            return None
        others = [name for name in self.free() if name not in run and name != OWN_NAME]
        fitting = [name for name in others if self._fit(name, run, by_text=usual_role(run[0]) == "answers") >= 0.95]
        by_text = [name for name in fitting if self._fit(name, run, by_text=True) >= _MOST]
        fitting = by_text or [name for name in fitting if len(set(map(str, self.values(name)))) > 1] or fitting
        order = list(self.roles)
        beside = [name for name in fitting if order.index(name) > order.index(run[0]) - 2]
        return (beside or fitting)[0] if len(beside or fitting) == 1 or by_text else None

    def _is_always_first(self, key: str, run: list[str]) -> bool:
        return all(_options(row.get(run[0])).texts[:1] == [row.get(key)] for row in self.rows if key in row)

    def _fit(self, key: str, run: list[str], by_text: bool = False) -> float:
        """The share of rows in which this column names one of these options."""

        def fits(row: dict[str, Any]) -> bool:
            cells = [row.get(name) for name in run]
            options = (
                _options(cells[0], loosely=True) if len(run) == 1 else of_texts([str(cell or "") for cell in cells])
            )
            answers = as_list(row[key]) if isinstance(row[key], list) else [as_text(row[key])]
            test = (
                (lambda answer: answer in options.texts) if by_text else lambda answer: names_an_option(answer, options)
            )
            return len(options.texts) > 1 and all(map(test, answers))

        return _share([row for row in self.rows if key in row and any(name in row for name in run)], fits)

    def find_key(self) -> None:
        options, named = self.of("options"), self.of("answers")
        if self.fixed.intersection(named) or self.guess.key_has_options:
            return
        if options and (key := self._key_for(options)):
            if key not in named:
                self.roles |= dict.fromkeys(named, "extra")
                self.take(key, "answers", "answer, because it names the options")
        elif named and self.share(named[0], _is_flag) == 1 and (others := self.free("answers")):
            if usual_role(others[0]) == "answers" and not self.share(others[0], _is_flag):
                self.roles |= {named[0]: "extra", others[0]: "answers"}
        elif not named and not self.of("gaps") and not self._holds_its_answers():
            self._find_answer()

    def _holds_its_answers(self) -> bool:
        in_text = any(self.share(name, _has_inline_gap) > 0.5 for name in self.of("text"))
        marked = [[row.get(name) for name in self.of("options")] for row in self.rows if self.of("options")]
        return in_text or _share(marked, lambda own: ticked(_options(own[0] if len(own) == 1 else own)).right) > 0.5

    def _find_answer(self) -> None:
        text = next(iter(self.of("text")), "")
        has_blanks = self.share(text, lambda value: has_blank(str(value))) > 0.3
        free = [name for name in self.free() if self.share(name, lambda value: has_blank(str(value))) < 0.3]
        lists = [name for name in free if self.share(name, _objects) > 0.5]
        free = [name for name in free if name not in lists and not _suggests(name, "tokens")]
        within = [name for name in free if name == OWN_NAME or names.WORD.search(_name(name))]
        filled = [name for name in free if self._rows_where(text, name, words_in_blanks) >= _MOST]
        if lists and self.share(text, lambda value: count_gaps(str(value))) > 0.5:
            self.take(lists[0], "gaps")
        elif found := [name for name in free if _suggests(name, "answers") and not self.share(name, _is_link)]:
            self.take(found[0], "answers")
            if names.BACK.search(_name(found[0])) and not has_blanks:
                self.guess.type = "translation"
        elif found := filled or [
            name for name in within if has_blanks or self._rows_where(text, name, gap_at) >= _MOST
        ]:
            self.take(found[0], "answers", "answer")
        elif text and not self.of("options") and (has_blanks or self.share(text, is_question) > 0.4):
            order = list(self.roles)
            free = [name for name in free if name != OWN_NAME and not self._counts_rows(name)]
            free = [name for name in free if not has_blanks or self.length(name) < 0.6 * self.length(text) + 2]
            following = [name for name in free if order.index(name) == order.index(text) + 1]
            if found := following if not self.has_names else free * (len(free) == 1):
                self.take(found[0], "answers", "answer")

    def _counts_rows(self, header: str) -> bool:
        numbers = [int(value[:9]) for value in map(str, self.values(header)) if value.isdecimal()]
        return len(numbers) == len(self.rows) > 2 and numbers == sorted(set(numbers))

    def _rows_where(self, text: str, other: str, test: Callable[[str, str], object]) -> float:
        return _share(self.rows, lambda row: test(str(row.get(text, "")), str(_first(row.get(other, "")))))

    # What is left.

    def find_the_rest(self) -> None:
        for role in ("type", "alternatives", "pairs", "context", "tokens"):
            for name in self.carried(names.SUGGESTS[role])[:1] if not self.of(role) else ():
                if self.share(name, _FITS[role]) >= _MOST and (role != "tokens" or self._are_tokens(name)):
                    self.take(name, role)
        if not self.of("answers") + self.of("options") + self.of("gaps") + self.of("pairs"):
            self._find_card()
        text, key = next(iter(self.of("text")), ""), next(iter(self.of("answers")), "")
        is_sentence = _name(text) not in names.QUESTIONS | {"q"} and self.share(text, is_question) < 0.5
        if text and key and is_sentence and not self.share(text, lambda value: count_gaps(str(value))) > 0.2:
            self.guess.answer_is_in_text = self._rows_where(text, key, gap_at) >= _MOST
        if "order" in _name(key):
            self.guess.type = "order"
        if self.roles.get(OWN_NAME) == "extra":
            self.take(OWN_NAME, "ignore" if self.of("id") else "id")
        for name in self.of("language"):
            self.guess.has_other_languages = len(self.values(name)) == len(self.rows) and not self.share(
                name, is_language
            )
        if not self.of("text") + self.of("tokens") + self.of("pairs"):
            self.guess.lacks = "text"
        elif not (key or self.of("gaps") + self.of("pairs") or self._holds_its_answers() or self._are_open()):
            self.guess.lacks = "" if self.share(text, lambda value: count_inline(str(value))) > 0.1 else "answer"

    def _are_open(self) -> bool:
        return any(self.share(name, lambda value: types.type_named(str(value)) == "open") for name in self.of("type"))

    def _are_tokens(self, header: str) -> bool:
        texts = [name for name in self.of("text") if self.share(name, lambda value: has_blank(str(value))) < 0.5]
        may_be_the_answer = not self.of("answers") and len(texts) == 1 and texts[0] not in self.fixed
        if (
            may_be_the_answer
            and _share(self.rows, lambda row: types.spell(types.tokens_in(row.get(header)), str(row.get(texts[0]))))
            > 0.5
        ):
            self.take(texts.pop(), "answers")
        return bool(self.of("answers")) and len(texts) == len(self.of("text")) and not self.of("options")

    def _find_card(self) -> None:
        """A word and its meaning, or one thing in two languages."""
        if any(self.share(name, lambda value: has_gap(str(value))) > 0.3 for name in self.of("text")):
            return
        worded = [name for name in self.roles if name not in self.fixed and self.share(name, _is_wording) >= _MOST]
        worded = [name for name in worded if self.roles[name] == "extra" and self.varies(name)]
        languages = [name for name in worded if self.has_names and is_language(name, strictly=True)]
        fronts = [name for name in worded if names.FRONT.search(_name(name))] + self.of("text") + languages
        backs = [name for name in worded if names.BACK.search(_name(name))] + languages
        if fronts and (backs := [name for name in backs if name != fronts[0]]):
            self.roles |= dict.fromkeys(self.of("text"), "extra") | {fronts[0]: "text", backs[0]: "answers"}
            self.guess.type = "translation"
            self.guess.notes.append(f"“{fronts[0]}” and “{backs[0]}” were taken as the two sides of a card.")


def _name(header: str) -> str:
    return simplified(header)


def _suggests(header: str, role: str) -> bool:
    name = _name(header)
    is_wrong = role == "answers" and bool(names.SUGGESTS["distractors"].search(name))
    return usual_role(header) == role or (bool(names.SUGGESTS[role].search(name)) and not is_wrong)


def _share(values: Iterable[Any], test: Callable[[Any], object]) -> float:
    def passes(value: Any) -> bool:
        try:
            return bool(test(value))
        except FormatError:
            return False

    return fmean([passes(value) for value in values] or [0])


def _options(value: Any, loosely: bool = False) -> Options:
    """Prose has commas too, so a text is a list only where that is plain or expected."""
    is_listed = (
        isinstance(value, list | dict)
        or isinstance(value, str)
        and (loosely or re.search(r"[|;\n]|^\W?\w[.)] |^\w+:", value))
    )
    return options_in(value) if is_listed else Options([])


def _first(value: Any) -> Any:
    return value[0] if isinstance(value, list) and value else value


def _objects(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(entry, dict) for entry in value)


def _is_nested(value: Any) -> bool:
    return isinstance(value, list | dict)


def _is_flag(value: Any) -> bool:
    return isinstance(value, bool)


def _is_mark(value: Any) -> bool:
    return len(str(value)) == 1


def _is_link(value: Any) -> bool:
    return isinstance(value, str) and bool(re.search(r"://|\.(png|jpe?g|svg|gif|mp3|wav|ogg)$", value))


def _is_wording(value: Any) -> bool:
    """Not a number or a link. A list counts only as the pieces around a gap."""
    if isinstance(value, list):
        return any(
            part in ("", None) or (isinstance(part, str) and (has_blank(part) or part != part.strip()))
            for part in value
        )
    return isinstance(value, str) and not value.replace(".", "").isdecimal() and not _is_link(value)


def _is_sentence(value: Any) -> bool:
    return isinstance(value, str) and (" " in value or not value.isascii())


def _has_inline_gap(value: Any) -> bool:
    return isinstance(value, str) and has_gap(value) and not has_blank(value)


_FITS: dict[str, Callable[[Any], object]] = {
    "type": lambda value: isinstance(value, str),
    "alternatives": lambda value: not isinstance(value, bool) and as_list(value),
    "pairs": lambda value: _is_nested(value) and types.pairs_in(value),
    "context": lambda value: _is_sentence(value) and len(value) > 12,
    "tokens": lambda value: len(types.tokens_in(value)) > 1,
}
