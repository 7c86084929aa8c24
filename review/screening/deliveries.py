"""A screened batch as a table for its author: each row with a verdict and a reason."""

from dataclasses import replace

from django.http import HttpResponse

from corpus.formats.table.writer import table_of
from corpus.formats.writing import write_table
from review.downloads import attachment
from review.models import Batch
from review.screening.batches import VERDICT_COLUMNS, record_of


def download(batch: Batch, format: str) -> HttpResponse:
    return attachment(delivery(batch, format), f"{batch.name.rsplit('.', 1)[0]} screened", format)


def delivery(batch: Batch, format: str) -> bytes:
    """The drafts' own columns follow, so that the mended table can be screened again. Unreadable rows come last."""
    drafts = list(batch.drafts.order_by("number"))
    records = [record_of(draft.record) for draft in drafts]
    header, *cells = table_of(replace(record, source="") for record in records)
    rows = [
        [draft.verdict, draft.finding, draft.reason, record.place, *own]
        for draft, record, own in zip(drafts, records, cells, strict=True)
    ]
    return write_table(
        format, VERDICT_COLUMNS + header, [*rows, *(["unreadable", "", each] for each in batch.problems)]
    )
