"""Verdicts as a file that makes sense without the corpus."""

from collections.abc import Iterator
from typing import Any

import orjson
from django.db.models import QuerySet

from corpus.bulk import among
from corpus.formats.writing import write_table
from corpus.models import Corpus, Member
from corpus.models.exercises import content_of, public_id
from review.decisions import opinions
from review.labelling import agreement
from review.labelling.verdict_list import narrowed, status_of
from review.models import Verdict

FORMATS = ("csv", "jsonl")
COLUMNS = (
    *("text_a", "text_b", "label", "direction", "reason", "reviewer", "imported_from", "rule_version", "status"),
    *("score", "origin", "chance", "created", "id_a", "id_b", "section_a", "section_b"),
    *("revision_a", "revision_b", "digest_a", "digest_b"),
)
_PLAIN = ("label", "direction", "reason", "imported_from", "status", "score", "origin", "chance", "created")


def export(corpus: Corpus, format: str, member: Member | None = None, **filters: Any) -> bytes:
    """Oldest first, each with the texts as they were judged. It holds all that agreement is measured on."""
    undone = corpus.verdicts.filter(pk__in=among(agreement.undone_but_counted(corpus, member)))
    given = opinions.visible(member) if member else opinions.given(corpus)
    rows = _rows(narrowed(given | undone, **filters))
    if format == "jsonl":
        return b"".join(orjson.dumps(dict(zip(COLUMNS, row, strict=True))) + b"\n" for row in rows)
    return write_table(format, COLUMNS, rows)


def _rows(verdicts: QuerySet[Verdict]) -> Iterator[list[Any]]:
    of_side = ("{}_id", "{}__source_id", "{}__section__title", "revision_{}_id", "revision_{}__digest")
    of_text = ("revision_{}__text", "revision_{}__language", "revision_{}__details")
    sides = {side: [name.format(side) for name in (*of_side, *of_text)] for side in "ab"}
    columns = (*_PLAIN, "reviewer__username", "rule__version", *sides["a"], *sides["b"])
    for row in verdicts.annotate(status=status_of()).order_by("id").values(*columns).iterator():
        row |= {"reviewer": row["reviewer__username"], "rule_version": row["rule__version"]}
        row["created"] = row["created"].isoformat(timespec="seconds")
        for side, names in sides.items():
            pk, source_id, section, revision, digest, *text = (row[name] for name in names)
            own = {"id": public_id(source_id, pk), "section": section, "revision": revision, "digest": digest}
            row |= {f"{name}_{side}": value for name, value in (own | {"text": content_of(*text).inline}).items()}
        yield [row[name] for name in COLUMNS]
