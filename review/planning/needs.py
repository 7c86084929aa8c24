"""Each section's size and variety against its target, and what follows from them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import orjson
from django.db.models import F, FilteredRelation, Q, TextField
from django.db.models.functions import Cast, Coalesce

from corpus.formats.writing import write_table
from corpus.models import Corpus
from corpus.models.exercises import searchable
from similarity import profiles
from similarity.engine.planning.diagnosis import Condition, Diagnosis, diagnose, shortfall
from similarity.engine.scores.profile import BLOCKS

_KEYS: dict[str, Any] = {
    "need": lambda need: (need.diagnosis.condition != Condition.HEALTHY, need.to_add, need.size - need.effective_size),
    "title": lambda need: need.title.casefold(),
    "size": lambda need: need.size,
    "effective_size": lambda need: need.effective_size,
    "target": lambda need: need.target,
    "to_add": lambda need: need.to_add,
}
SORTS = tuple(_KEYS)
NEEDIEST_FIRST = "-need"


@dataclass(slots=True)
class Need:
    section_id: int
    title: str
    level: str
    is_current: bool
    target: int
    size: int
    effective_size: float
    to_add: int
    diagnosis: Diagnosis


def of_corpus(corpus: Corpus, section_id: int | None = None) -> list[Need]:
    """In learner order, without the sections that have no result yet."""
    sections = corpus.sections.alias(result=FilteredRelation("results", condition=Q(results__current=True)))
    rows = sections.filter(result__isnull=False, **({"pk": section_id} if section_id else {})).values_list(
        *("pk", "title", "level", F("version") - F("result__version"), Coalesce("target_size", corpus.target_size)),
        *("result__size", "result__effective_size"),
        # As text, since Django's own decoding of thousands of small lists would be most of the page's time.
        *(Cast(f"result__{name}", TextField()) for name in ("family_sizes", "block_means")),
    )
    weights = list(map(profiles.weights_of(corpus).__getitem__, BLOCKS))
    return [
        Need(
            *(pk, title, level, not behind, target, size, effective, shortfall(target, effective)),
            diagnose(size, target, effective, orjson.loads(families), orjson.loads(means), weights),
        )
        for pk, title, level, behind, target, size, effective, families, means in rows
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
    header = ["section", "level", "exercises", "distinct", "target", "to add", "diagnosis", "evidence"]
    rows = (
        [
            *(need.title, need.level, need.size, round(need.effective_size, 1), need.target, need.to_add),
            *(need.diagnosis.label, " ".join(need.diagnosis.evidence)),
        ]
        for need in needs
    )
    return write_table(format, header, rows)
