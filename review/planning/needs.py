"""What each section needs. It is worked out once and stored, so that the plan reads only the rows that it shows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import Count, Exists, Expression, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from corpus.bulk import among, batches
from corpus.formats.writing import write_table
from corpus.models import Corpus, Section
from corpus.models.exercises import searchable
from review.models import Need
from review.planning import triaged
from similarity.engine.planning.diagnosis import Diagnosis, diagnose
from similarity.engine.planning.variety import Variety
from similarity.models import Result, SectionResult

_ORDERS: dict[str, F | Expression] = {
    "need": F("to_write") + F("to_replace"),
    "title": F("search_title"),
    "size": F("size"),
    "effective_size": F("effective_size"),
    "target": F("target"),
    "to_replace": F("to_replace"),
    "to_add": F("to_write"),
}
SORTS = tuple(_ORDERS)
NEEDIEST_FIRST = "-need"
# The filter for sections that have no fault.
NO_FAULT = "none"
_SECTIONS_AT_ONCE = 300


def of_corpus(corpus: Corpus) -> QuerySet[Need]:
    """In learner order, without the sections that have no result yet."""
    bring_up_to_date(corpus)
    needs = Need.objects.filter(section__corpus=corpus, section__hidden=False, version=F("section__version"))
    return needs.prefetch_related("section").order_by("section__position", "section")


def last_change(corpus: Corpus, section: Section) -> datetime | None:
    """It stays the same for as long as all that the section's need rests on does."""
    bring_up_to_date(corpus, section)
    return Need.objects.filter(section=section).values_list("created", flat=True).first()


def bring_up_to_date(corpus: Corpus, section: Section | None = None) -> None:
    """Under the corpus's lock, so that no decision comes between working a need out and storing it."""
    outdated = _outdated(corpus).filter(section=section) if section else _outdated(corpus)
    for some in batches(list(outdated.values_list("section", flat=True)), _SECTIONS_AT_ONCE):
        with transaction.atomic():
            corpus.lock()
            needs = _worked_out(corpus, some)
            Need.objects.filter(section__in=among(some)).delete()
            Need.objects.bulk_create(needs)


def need_of(section: Section, result: Result, diagnosis: Diagnosis) -> Need:
    """Unsaved."""
    return Need(
        section=section,
        result_number=result.pk,
        version=section.version,
        is_current=result.version == section.version,
        search_title=searchable(section.title),
        size=diagnosis.size,
        effective_size=result.effective_size,
        target=diagnosis.target,
        to_write=diagnosis.to_write,
        to_replace=len(diagnosis.spare),
        faults=" ".join(diagnosis.faults),
        reasons=list(diagnosis.faults.values()),
        condition=diagnosis.condition.value,
        block=diagnosis.block or "",
        evidence=diagnosis.evidence,
    )


def target_of(corpus: Corpus, section: Section) -> int:
    return corpus.target_size if section.target_size is None else section.target_size


def chosen(
    needs: QuerySet[Need], q: str = "", level: str = "", condition: str = "", fault: str = "", sort: str = ""
) -> QuerySet[Need]:
    needs = needs.filter(*(Q(search_title__contains=word) for word in searchable(q).split()))
    if level:
        needs = needs.filter(section__level=level)
    if condition:
        needs = needs.filter(condition=condition)
    if fault:
        needs = needs.filter(faults="") if fault == NO_FAULT else needs.filter(faults__contains=fault)
    sort = sort or NEEDIEST_FIRST
    order = _ORDERS[sort.removeprefix("-")]
    return needs.order_by(order.desc() if sort.startswith("-") else order.asc(), "section__position", "section")


def fault_counts(needs: QuerySet[Need]) -> Counter[str]:
    """A section counts under each of its faults or under NO_FAULT, and once under the empty name."""
    counts = Counter[str]()
    for faults, count in needs.order_by().values_list("faults").annotate(Count("pk")):
        counts.update(dict.fromkeys(["", *(faults or NO_FAULT).split()], count))
    return counts


def table(needs: Iterable[Need], format: str) -> bytes:
    header = ["section", "level", "exercises", "distinct", "target", "to add", "diagnosis", "evidence", "to replace"]
    rows = (
        [
            *(need.section.title, need.section.level, need.size, round(need.effective_size, 1), need.target),
            *(need.to_write, need.label, " ".join(need.evidence), need.to_replace),
        ]
        for need in needs
    )
    return write_table(format, header, rows)


def _outdated(corpus: Corpus) -> QuerySet[Result]:
    stored = Need.objects.filter(
        section=OuterRef("section"),
        result_number=OuterRef("pk"),
        version=OuterRef("section__version"),
        target=Coalesce(OuterRef("section__target_size"), corpus.target_size),
    )
    return SectionResult.objects.current(corpus).filter(~Exists(stored), section__hidden=False)


def _worked_out(corpus: Corpus, section_ids: Sequence[int]) -> list[Need]:
    corpus.refresh_from_db(fields=["target_size", "protected_columns"])
    repeats, fixed = triaged.repeats(corpus, section_ids), triaged.fixed(corpus, section_ids)
    results = Result.objects.filter(section__in=among(section_ids), current=True).select_related("section")
    needs = []
    for result in results.only("section", "version", "size", "effective_size", "variety"):
        section, variety = result.section, Variety.from_json(result.variety)
        assert section is not None
        diagnosis = diagnose(result.size, target_of(corpus, section), variety, repeats[section.pk], fixed[section.pk])
        needs.append(need_of(section, result, diagnosis))
    return needs
