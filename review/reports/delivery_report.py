"""The report of a screened delivery, for its author. It shows each draft as it was judged at the time."""

from corpus.bulk import among
from corpus.copies import is_exact_copy
from corpus.errors import Refused
from corpus.models import Revision
from corpus.models.exercises import content_of
from corpus.wording import counted
from review.models import Batch, Screened
from review.reports.report import Report
from review.reports.results import Exercise, Finding
from similarity.engine.findings import FindingKind


def report_of(batch: Batch) -> Report:
    rows = list(batch.drafts.order_by("number"))
    if any(not row.passed and not row.finding for row in rows):
        raise Refused("This batch was checked by scores alone, and has no findings. Check it again for a report.")
    drafts = {row.number: _draft(row) for row in rows}
    judged = [row for row in rows if row.finding]
    named = (row.nearest["exercise"]["revision"] for row in judged if row.nearest["exercise"])
    revisions = {each.pk: each for each in Revision.objects.filter(pk__in=among(named))}
    findings = []
    for row in judged:
        near, draft = row.nearest["exercise"], drafts[row.number]
        if row.nearest["decisive"] == "draft":
            other = drafts[row.nearest["draft"]["number"]]
        elif near:
            other = Exercise(near["id"], near["section"], revisions[near["revision"]].content, in_bank=True)
        else:
            continue
        goes = is_exact_copy(other.content, draft.content)
        findings.append(Finding(FindingKind(row.finding), (other, draft), (draft,) * goes, row.reason, ""))
    unread = f"{counted(len(batch.problems), 'row')} could not be read or checked."
    return Report.of(
        batch.name,
        list(drafts.values()),
        sorted(findings, key=lambda each: each.kind.rank),
        about=f"Checked against {batch.corpus} on {batch.created.day} {batch.created:%B %Y}",
        caveats=[unread] if batch.problems else [],
    )


def _draft(row: Screened) -> Exercise:
    record = row.record
    content = content_of(record["text"], record["language"], record["details"])
    return Exercise(
        record["id"], record["section"], content, place=f"draft {row.number} ({record['place']})", own_id=record["id"]
    )
