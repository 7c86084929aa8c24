"""A section's coverage as a table: a row for each form, and a column for each trigger and each task type."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import median

from similarity.engine.planning.coverage import Coverage, Form, Use

_TRIGGERS_SHOWN = 12
# A cell is crowded from this many exercises on, if that is also twice what is usual for a cell that has any.
_CROWD = 5


@dataclass(frozen=True, slots=True)
class Cell:
    """`key` names it in the page's address."""

    key: str
    title: str
    rows: list[int]
    is_crowded: bool = False
    # The form is never the answer, though it may stand in a sentence that is to be ordered or translated.
    is_missing: bool = False


@dataclass(frozen=True, slots=True)
class Line:
    form: Form
    total: Cell
    by_trigger: list[Cell]
    by_task: list[Cell]


@dataclass(frozen=True, slots=True)
class Table:
    trigger_kind: str
    triggers: list[str]
    # Whether a last column holds the exercises with a rarer trigger, or none.
    has_rest: bool
    tasks: list[str]
    lines: list[Line]

    def cell(self, key: str) -> Cell | None:
        cells = (cell for line in self.lines for cell in (line.total, *line.by_trigger, *line.by_task))
        return next((cell for cell in cells if cell.key == key), None)


def table_of(coverage: Coverage, task: str = "") -> Table:
    """With `task`, the columns of the triggers count only the exercises of that type."""
    triggers = [word for word, _ in coverage.trigger_counts().most_common(_TRIGGERS_SHOWN)]
    tasks = [name for name, _ in Counter(use.task for use in coverage.uses).most_common()]
    chosen = [use for use in coverage.uses if task in ("", use.task)]
    has_rest = bool(triggers) and any(use.trigger not in triggers for use in coverage.uses)
    totals = _rows_by(coverage.uses, lambda use: "")
    by_trigger = _rows_by(chosen, lambda use: use.trigger if use.trigger in triggers else "")
    by_task = _rows_by(coverage.uses, lambda use: use.task)
    crowd = max(_CROWD, 2 * median([len(rows) for (_, word), rows in by_trigger.items() if word] or [0]))
    form_crowd = max(_CROWD, 2 * median([len(totals[form, ""]) for form in coverage.forms] or [0]))
    asked = {use.form for use in coverage.uses if use.is_answer}

    def line(form: Form) -> Line:
        key, rows = f"{'class' if form.is_class else 'form'}:{form.text}", totals[form, ""]
        beside = [
            Cell(f"{key}|trigger:{word}", f"{form} with “{word}”", own, len(own) >= crowd)
            for word in triggers
            for own in [by_trigger[form, word]]
        ]
        rest = Cell(f"{key}|trigger:", f"{form} with another {coverage.trigger_kind}, or none", by_trigger[form, ""])
        return Line(
            form,
            Cell(key, str(form), rows, not form.is_class and len(rows) >= form_crowd, form not in asked),
            beside + [rest] * has_rest,
            [Cell(f"{key}|task:{name}", f"{form}: {name}", by_task[form, name]) for name in tasks],
        )

    return Table(coverage.trigger_kind, triggers, has_rest, tasks, list(map(line, coverage.forms)))


@dataclass(frozen=True, slots=True)
class Change:
    label: str
    before: int
    after: int


def changes(coverage: Coverage, staying: Sequence[int]) -> tuple[list[Change], list[Change]]:
    """The exercises on each form, and on each trigger, before and after only these rows stay."""
    after = coverage.among(set(staying))
    forms, forms_left, triggers_left = coverage.form_counts(), after.form_counts(), after.trigger_counts()
    return (
        [Change(str(form), forms[form], forms_left[form]) for form in coverage.forms],
        [Change(f"“{word}”", count, triggers_left[word]) for word, count in coverage.trigger_counts().most_common()],
    )


def _rows_by(uses: Iterable[Use], column: Callable[[Use], str]) -> dict[tuple[Form, str], list[int]]:
    rows = defaultdict(set)
    for use in uses:
        rows[use.form, column(use)].add(use.row)
    return defaultdict(list, {cell: sorted(own) for cell, own in rows.items()})
