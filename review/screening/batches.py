"""Screening a batch of drafts and keeping the results: the one action behind the page, the API and the command."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from corpus.errors import Refused
from corpus.formats.languages import UNDETERMINED
from corpus.formats.records import Record
from corpus.importing.choices import Choices
from corpus.importing.sheets import File
from corpus.models import Corpus, Revision
from corpus.models.exercises import content_of, searchable
from corpus.wording import counted
from review import banks
from review.decisions.evidence import is_measured
from review.decisions.imports import read_files
from review.models import Batch, Screened
from review.screening.draft_languages import with_languages
from review.screening.judgements import Judgement, judge
from review.screening.neighbours import Neighbours, neighbours_of
from review.screening.reasons import reason
from similarity.live import Comparison
from similarity.runs import bring_up_to_date

# A request waits for its drafts, and a command can take longer.
MAX_IN_A_REQUEST = 2000
MAX_DRAFTS = 25_000
# What `record_results` sets.
RESULTS = ("finding", "passed", "ticked", "reason", "score", "kind", "profile_number", "nearest")
# What a download adds to each row. They are no part of a draft that comes back.
VERDICT_COLUMNS = ["screening_verdict", "screening_finding", "screening_reason", "screening_place"]
_LABELS = ("id", "section", "level", "source", "place")


def read(sources: Iterable[tuple[str, bytes]], language: str = "") -> list[File]:
    """Where no language is named, `screen` gives each draft its own."""
    files = read_files(sources, Choices(language=language or UNDETERMINED))
    if refusals := [f"{file.name}, {refusal}" for file in files for refusal in file.reading.refusals]:
        raise Refused("\n".join(["Nothing was checked.", *refusals]))
    return files


def problems_in(files: Sequence[File]) -> list[str]:
    return [f"{file.name}, {problem}" for file in files for problem in file.reading.problems]


def screen(corpus: Corpus, user: User, files: Sequence[File], section: str = "", most: int = MAX_IN_A_REQUEST) -> Batch:
    """Nothing is added to the corpus. `section` is the title for drafts that name none."""
    records = [_without_verdict(record) for file in files for record in file.reading.records]
    if not records:
        raise Refused("\n".join(["There is no draft to check.", *problems_in(files)[:20]]))
    if len(records) > most:
        advice = "Check them in parts" + (", or with `dittograph screen`." if most < MAX_DRAFTS else ".")
        raise Refused(f"These are {len(records):,} drafts, and the limit is {most:,}. {advice}")
    if not corpus.exercises.exists():
        bring_up_to_date(corpus)
    records = with_languages(corpus, placed(corpus, records, section))
    batch = Batch(corpus=corpus, user=user, name=", ".join(file.name for file in files)[:300], size=len(records))
    drafts = [Screened(corpus=corpus, batch=batch, number=n, record=_stored(each)) for n, each in enumerate(records, 1)]
    judgements = judge(corpus, [record.content for record in records], homes_of(corpus, records))
    unscored = record_results(corpus, drafts, records, judgements)
    batch.limit, batch.measured, batch.failed = corpus.threshold, is_measured(corpus), sum(not d.passed for d in drafts)
    batch.problems, batch.remarks = problems_in(files), _remarks(corpus, files, records, unscored)
    with transaction.atomic():
        batch.save()
        Screened.objects.bulk_create(drafts, 1000)
    return batch


def placed(corpus: Corpus, records: Sequence[Record], section: str) -> list[Record]:
    """`section` for those that name none. A title in other capitals is the section that the corpus has."""
    titles = list(corpus.sections.values_list("title", flat=True))
    exact, spellings = set(titles), {searchable(title): title for title in reversed(titles)}

    def spelt(title: str) -> str:
        return title if title in exact else spellings.setdefault(searchable(title), title)

    return [replace(record, section=spelt(record.section or section)) for record in records]


def homes_of(corpus: Corpus, records: Sequence[Record]) -> list[Hashable]:
    """Each draft's section as the corpus's bank knows it. With none, it could go into any."""
    ids: dict[str, Hashable] = dict(corpus.sections.values_list("title", "pk"))
    return [ids.get(record.section, record.section or None) for record in records]


def record_results(
    corpus: Corpus, drafts: Sequence[Screened], records: Sequence[Record], judgements: Sequence[Judgement]
) -> int:
    """Fill in the drafts' RESULTS, without saving them. Returns how many exercises have no score yet."""
    neighbours, found = neighbours_of(corpus, [record.content for record in records], judgements)
    for draft, judgement, near in zip(drafts, judgements, neighbours, strict=True):
        decisive = near.match if judgement.exercise_id else near.rival if judgement.finding else near.nearest
        draft.finding, draft.passed, draft.ticked = judgement.finding or "", judgement.passed, judgement.ticked
        draft.score, draft.kind = (decisive.comparison.score, decisive.comparison.kind) if decisive else (0, "")
        draft.reason, draft.profile_number = reason(judgement, near), found.drafts.profile.number
        draft.nearest = _nearest(near, drafts, records)
        draft.nearest["decisive"] = "draft" if near.rival and decisive is near.rival else "exercise"
    return found.unseen


def record_of(stored: dict[str, Any]) -> Record:
    content = content_of(stored["text"], stored["language"], stored["details"])
    return Record(content, *(stored[name] for name in _LABELS))


def _without_verdict(record: Record) -> Record:
    if record.content.extra.keys().isdisjoint(VERDICT_COLUMNS):
        return record
    extra = {name: value for name, value in record.content.extra.items() if name not in VERDICT_COLUMNS}
    return replace(record, content=replace(record.content, extra=extra))


def _stored(record: Record) -> dict[str, Any]:
    fields = Revision.fields_of(record.content)
    said = {name: fields[name] for name in ("text", "language", "details")}
    return said | {name: getattr(record, name) for name in _LABELS}


def _nearest(near: Neighbours, drafts: Sequence[Screened], records: Sequence[Record]) -> dict[str, Any]:
    nearest: dict[str, Any] = dict.fromkeys(("exercise", "draft", "family"))
    if match := near.match:
        one = match.exercise
        facts = {"pk": one.pk, "revision": one.revision_id, "id": one.public_id, "section": one.section.title}
        facts |= {"text": one.content.inline, "retired": not one.is_active}
        nearest["exercise"] = facts | _figures(match.comparison)
    if rival := near.rival:
        other = records[rival.place]
        facts = {"number": drafts[rival.place].number, "id": other.id, "text": other.content.inline}
        nearest["draft"] = facts | _figures(rival.comparison)
    if kin := near.kin:
        facts = {"member": kin.member_id, "size": len(kin.family.members), "summary": kin.family.summary}
        nearest["family"] = facts | {"score": kin.score, "oversized": kin.is_fed}
    return nearest


def _figures(comparison: Comparison) -> dict[str, Any]:
    return {"score": comparison.score, "kind": comparison.kind.value, "blocks": comparison.blocks}


def _remarks(corpus: Corpus, files: Sequence[File], records: Sequence[Record], unscored: int) -> list[str]:
    remarks = [note for file in files for note in file.reading.notes]
    if skipped := sum(count for file in files for count in file.reading.skipped.values()):
        remarks.append(f"Skipped, as types that are not read: {counted(skipped, 'question')}.")
    known = banks.held(corpus).languages
    if known and (foreign := {each.content.language for each in records} - known):
        remarks.append(f"The corpus has no exercise in {', '.join(sorted(foreign))}. Languages are not compared.")
    if unscored:
        remarks.append(f"The findings are complete, but the scores leave out {counted(unscored, 'new exercise')}.")
    return remarks
