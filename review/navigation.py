"""The sidebar: what people come to do, and the steps of each, which its pages show as tabs."""

from dataclasses import dataclass
from typing import NamedTuple

from django.urls import reverse

from corpus.models import Member, Role


class _Step(NamedTuple):
    url_name: str
    title: str
    least_role: Role = Role.VIEWER


class _Entry(NamedTuple):
    title: str
    steps: list[_Step]
    # What those below `title_role` see, since they cannot do what the title says.
    other_title: str = ""
    title_role: Role = Role.EDITOR

    def title_for(self, member: Member) -> str:
        return self.other_title if self.other_title and member.role < self.title_role else self.title


_ENTRIES = (
    _Entry("Overview", [_Step("overview", "Summary"), _Step("statistics", "Statistics"), _Step("trend", "Over time")]),
    _Entry("Fix repeats", [_Step("triage", "Findings"), _Step("rewrites", "To rewrite")], "Repeats"),
    _Entry("Exercises", [_Step("exercises", "All exercises"), _Step("sections", "Sections", Role.EDITOR)]),
    _Entry(
        "Plan and write",
        [
            _Step("planning", "What to write"),
            _Step("screening", "Check drafts", Role.EDITOR),
            _Step("reorder", "Reorder", Role.EDITOR),
            _Step("wide-families", "Families"),
        ],
        "Plan",
    ),
    _Entry(
        "Review",
        [
            _Step("label", "Judge pairs", Role.REVIEWER),
            _Step("settle", "Disagreements", Role.REVIEWER),
            _Step("labels", "Verdicts"),
            _Step("calibration", "Threshold"),
        ],
    ),
    _Entry(
        "Import and export",
        [_Step("import", "Import", Role.EDITOR), _Step("export", "Export"), _Step("share-report", "Report")],
        "Export",
    ),
    _Entry("History", [_Step("history", "History")]),
    _Entry("Settings", [_Step("settings", "Settings", Role.OWNER), _Step("members", "Members")], "Members", Role.OWNER),
)


@dataclass(frozen=True)
class Link:
    title: str
    url: str
    is_current: bool


@dataclass(frozen=True)
class Menu:
    entries: list[Link]
    # Those of the current entry.
    steps: list[Link]


def menu(member: Member, path: str) -> Menu:
    """What this member can open. The current step is the one whose URL is the longest start of the path."""
    allowed = [(entry, [step for step in entry.steps if member.role >= step.least_role]) for entry in _ENTRIES]
    urls = {step: reverse(step.url_name, args=[member.corpus_id]) for _, steps in allowed for step in steps}
    current = max((step for step in urls if path.startswith(urls[step])), key=lambda step: len(urls[step]))
    return Menu(
        [Link(entry.title_for(member), urls[steps[0]], current in steps) for entry, steps in allowed],
        [Link(step.title, urls[step], step == current) for _, steps in allowed if current in steps for step in steps],
    )
