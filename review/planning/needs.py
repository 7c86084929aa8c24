"""Each section's diagnosis, from what is stored about it and what is open in triage."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import orjson
from django.db.models import F, FilteredRelation, Q, TextField
from django.db.models.functions import Cast, Coalesce

from corpus.formats.writing import write_table
from corpus.models import Corpus
from corpus.models.exercises import searchable
from review.planning import triaged
from similarity.engine.planning.diagnosis import Condition, Diagnosis, diagnose
from similarity.engine.planning.variety import Variety

_KEYS: dict[str, Any] = {
    "need": lambda need: (need.diagnosis.condition != Condition.HEALTHY, need.to_write + need.to_replace),
    "title": lambda need: need.title.casefold(),
    "size": lambda need: need.diagnosis.size,
    "effective_size": lambda need: need.effective_size,
    "target": lambda need: need.diagnosis.target,
    "to_replace": lambda need: need.to_replace,
    "to_add": lambda need: need.to_write,
}
SORTS = tuple(_KEYS)
NEEDIEST_FIRST = "-need"


@dataclass(slots=True)
class Need:
    section_id: int
    title: str
    level: str
    is_current: bool
    effective_size: float
    diagnosis: Diagnosis

    @property
    def to_write(self) -> int:
        return self.diagnosis.to_write

    @property
    def to_replace(self) -> int:
        return len(self.diagnosis.spare)


def of_corpus(corpus: Corpus) -> list[Need]:
    """In learner order, without the sections that have no result yet."""
    sections = corpus.sections.alias(result=FilteredRelation("results", condition=Q(results__current=True)))
    rows = sections.filter(result__isnull=False).values_list(
        *("pk", "title", "level", F("version") - F("result__version"), Coalesce("target_size", corpus.target_size)),
        # As text, since Django's own decoding of thousands of small values would be most of the page's time.
        *("result__size", "result__effective_size", Cast("result__variety", TextField())),
    )
    repeats, fixed = triaged.repeats(corpus), triaged.fixed(corpus)
    return [
        Need(
            *(pk, title, level, not behind, effective),
            diagnose(size, target, Variety.from_json(orjson.loads(variety)), repeats[pk], fixed[pk]),
        )
        for pk, title, level, behind, target, size, effective, variety in rows
    ]


def chosen(needs: Sequence[Need], q: str = "", level: str = "", condition: str = "", sort: str = "") -> list[Need]:
    wanted, sort = searchable(q).split(), sort or NEEDIEST_FIRST
    found = [
        need
        for need in needs
        if level in ("", need.level)
        and condition in ("", need.diagnosis.condition)
        and all(word in searchable(need.title) for word in wanted)
    ]
    return sorted(found, key=_KEYS[sort.removeprefix("-")], reverse=sort.startswith("-"))


def table(needs: Iterable[Need], format: str) -> bytes:
    header = ["section", "level", "exercises", "distinct", "target", "to add", "diagnosis", "evidence", "to replace"]
    rows = (
        [
            *(need.title, need.level, need.diagnosis.size, round(need.effective_size, 1), need.diagnosis.target),
            *(need.to_write, need.diagnosis.label, " ".join(need.diagnosis.evidence), need.to_replace),
        ]
        for need in needs
    )
    return write_table(format, header, rows)
