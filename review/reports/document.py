"""A report as one HTML file that loads nothing and runs nothing. Django's templates are used without its set-up."""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

from django.template import Context, Engine, Library
from django.utils.safestring import SafeString

from review import drawing, scale
from review.reports import pictures
from review.reports.report import Report
from review.reports.results import Exercise, Finding

HEATMAPS = 6
LISTED_SECTIONS = 15

# These keep a report small enough to mail, whatever the size of the bank.
_FINDINGS_BYTES = 3_000_000
_REWRITES_BYTES = 1_000_000
_ROOT = Path(__file__).parents[2]
_OWN_STYLES = ("page", "summary", "findings", "sections", "print")
_STYLES = ("tokens", "content", "tables", "exercise", *(f"report/{name}" for name in _OWN_STYLES))

register = Library()
register.filter("one_line", drawing.one_line)
register.filter("whole", drawing.whole)
register.filter("figure", lambda count: f"{count:,}")


@register.filter
def place(exercise: Exercise, finding: Finding | None = None) -> SafeString:
    """No template, since a report has tens of thousands of these."""
    names = filter(None, (exercise.section, exercise.where, exercise.own_id and f"id {exercise.own_id}"))
    tag = '<span class="tag bad">remove</span> ' if finding and exercise in finding.retire else ""
    return SafeString(f'<small class="place">{tag}{" · ".join(f"<bdi>{escape(name)}</bdi>" for name in names)}</small>')


@dataclass(frozen=True)
class Rows:
    html: SafeString
    left_out: int


def write(report: Report, links: Mapping[str, str] | None = None) -> bytes:
    """`links` are addresses by their titles, for a report that is looked at within the app."""
    pictured = [each for each in report.sections[:HEATMAPS] if each.inside]
    lists, room = [], _FINDINGS_BYTES
    for group in report.groups:
        rows = _rows("finding", group.findings, room)
        lists.append((group, rows))
        room -= len(rows.html.encode(errors="replace"))
    today = datetime.date.today()
    return _render(
        "report",
        report=report,
        links=links or {},
        date=f"{today.day} {today:%B %Y}",
        styles=SafeString("".join(_static(f"css/{name}.css") for name in _STYLES)),
        icon=SafeString(_static("icon.svg")),
        dots=pictures.dots(report),
        is_to_scale=report.size > pictures.MOST_DOTS,
        heatmaps=pictures.heatmaps(report, pictured),
        gradient=", ".join(f"{colour} {at:.0%}" for at, colour in scale.STOPS),
        sections=report.sections[len(pictured) :][:LISTED_SECTIONS],
        more_sections=len(report.sections[len(pictured) + LISTED_SECTIONS :]),
        lists=lists,
        rewrites=_rows("to_rewrite", report.to_rewrite, _REWRITES_BYTES),
    ).encode(errors="replace")


def _rows(template: str, items: Iterable[Any], room: int) -> Rows:
    """As many as fit in so many bytes."""
    rows: list[str] = []
    remaining = iter(items)
    for item in remaining:
        row = " ".join(line.strip() for line in _render(template, each=item).splitlines())
        if (room := room - len(row.encode(errors="replace"))) < 0:
            return Rows(SafeString("".join(rows)), 1 + sum(1 for _ in remaining))
        rows.append(row)
    return Rows(SafeString("".join(rows)), 0)


def _render(template: str, **values: Any) -> str:
    return _engine().get_template(f"reports/{template}.html").render(Context(values, use_l10n=False, use_tz=False))


@cache
def _engine() -> Engine:
    return Engine(dirs=[str(_ROOT / "templates")], builtins=[__name__])


def _static(name: str) -> str:
    return (_ROOT / "static" / name).read_text(encoding="utf-8")
