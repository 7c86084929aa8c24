"""Which wishes of their sections' briefs a batch of screened drafts meets."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from corpus.models import Section
from corpus.models.exercises import content_of
from corpus.wording import counted, listed
from review.decisions.history import in_force
from review.models import Batch, Screened
from review.planning import briefs
from similarity import live
from similarity.engine.language.scored_text import find_lead_ins

_SECTIONS = 20
_NAMED = 8


@dataclass(frozen=True)
class Checked:
    text: str
    wanted: int
    # The numbers of the drafts that are as it says.
    drafts: list[int]
    count: int
    is_met: bool

    @property
    def remark(self) -> str:
        if self.wanted:
            return f"The batch has {self.count:,}."
        named = [*map(str, self.drafts[:_NAMED])] + [counted(len(self.drafts) - _NAMED, "other")] * bool(
            self.drafts[_NAMED:]
        )
        return f"See draft{'s' * (len(named) > 1)} {listed(named)}." if named else ""


class Report(NamedTuple):
    section: Section
    wishes: list[Checked]

    @property
    def met(self) -> int:
        return sum(wish.is_met for wish in self.wishes)


def of_batch(batch: Batch) -> list[Report]:
    """Drafts that failed do not count. Once any is imported there is no report, since the briefs have moved on."""
    drafts = list(batch.drafts.order_by("number"))
    if in_force({draft.action_id for draft in drafts}):
        return []
    by_title = _by_section(drafts)
    sections = {one.title: one for one in batch.corpus.sections.filter(title__in=list(by_title)[:_SECTIONS])}
    reports = (_report(batch, section, by_title[title]) for title, section in sections.items())
    return [report for report in reports if report.wishes]


def _by_section(drafts: list[Screened]) -> dict[str, list[Screened]]:
    """Those that name no section are taken to be for the one that most of them are nearest to."""
    nearest = (draft.nearest.get("exercise") for draft in drafts if not draft.record["section"])
    likely = Counter(one["section"] for one in nearest if one).most_common(1)
    by_title = defaultdict(list)
    for draft in drafts:
        by_title[draft.record["section"] or (likely[0][0] if likely else "")].append(draft)
    return by_title


def _report(batch: Batch, section: Section, drafts: list[Screened]) -> Report:
    if not (found := briefs.of_section(batch.corpus, section)) or not found.need.to_write:
        return Report(section, [])
    passed = [draft for draft in drafts if draft.passed]
    contents = [content_of(*(draft.record[name] for name in ("text", "language", "details"))) for draft in passed]
    tags = live.tag_contents(contents, find_lead_ins(found.brief.contents))
    checked = [
        Checked(
            each.wish.text if each.wish.wanted else f"Avoid: {each.wish.text}",
            each.wish.wanted,
            numbers,
            each.count,
            each.is_met,
        )
        for each in found.brief.outcomes(contents, tags)
        for numbers in [[passed[row].number for row in each.rows]]
    ]
    return Report(section, checked)
