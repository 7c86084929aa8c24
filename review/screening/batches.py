"""Screening a batch of drafts and keeping its scores: the one action behind the page, the API and the command."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from corpus.errors import Refused
from corpus.formats.records import Record
from corpus.importing.choices import Choices
from corpus.importing.sheets import File
from corpus.models import Corpus, Revision
from corpus.models.exercises import content_of
from corpus.wording import counted
from review.decisions.imports import read_files
from review.models import Batch, Screened
from review.screening.judging import Judgement, Limit, judge
from review.screening.reasons import reason
from similarity import profiles
from similarity.live import Comparison
from similarity.models import Profile
from similarity.runs import bring_up_to_date

# A request waits for its drafts, and a command can take longer.
MAX_IN_A_REQUEST = 2000
MAX_DRAFTS = 25_000
_LABELS = ("id", "section", "level", "source", "place")


def read(corpus: Corpus, sources: Iterable[tuple[str, bytes]], language: str = "") -> list[File]:
    """A few short drafts are too little to tell a language by, so a corpus that has only one lends it."""
    profile = Profile.objects.filter(corpus=corpus, state=Profile.State.ACTIVE)
    languages = [each for pipelines in profile.values_list("pipelines", flat=True) for each in pipelines]
    return read_files(sources, Choices(language=language or (languages[0] if len(languages) == 1 else "")))


def problems_in(files: Sequence[File]) -> list[str]:
    return [f"{file.name}, {problem}" for file in files for problem in file.reading.problems]


def screen(corpus: Corpus, user: User, files: Sequence[File], section: str = "", most: int = MAX_IN_A_REQUEST) -> Batch:
    """Nothing is added to the corpus. `section` is the title for drafts that name none."""
    records = [replace(each, section=each.section or section) for file in files for each in file.reading.records]
    if not records:
        raise Refused("\n".join(["There is no draft to screen.", *problems_in(files)[:20]]))
    if len(records) > most:
        advice = "Screen them in parts" + (", or with `dittograph screen`." if most < MAX_DRAFTS else ".")
        raise Refused(f"These are {len(records):,} drafts, and the limit is {most:,}. {advice}")
    if not corpus.exercises.exists():
        bring_up_to_date(corpus)
    limit, profile = Limit.of(corpus), profiles.active(corpus)
    judgements, found = judge(corpus, [record.content for record in records], limit)
    if found.unseen:
        raise Refused(f"The analysis has yet to take in {counted(found.unseen, 'exercise')}. Try again in a moment.")
    batch = Batch(corpus=corpus, user=user, name=", ".join(file.name for file in files)[:300], size=len(records))
    batch.limit, batch.measured, batch.failed = limit.score, limit.measured, sum(not one.passed for one in judgements)
    batch.problems, batch.remarks = problems_in(files), _remarks(files, records, profile)
    drafts = [
        Screened(
            corpus=corpus,
            batch=batch,
            number=number,
            record=_stored(record),
            score=judgement.decisive.comparison.score if judgement.decisive else 0,
            kind=judgement.decisive.comparison.kind if judgement.decisive else "",
            profile_number=found.drafts.profile.number,
            passed=judgement.passed,
            reason=reason(judgement, limit),
            nearest=_nearest(judgement, records),
        )
        for number, (record, judgement) in enumerate(zip(records, judgements, strict=True), 1)
    ]
    with transaction.atomic():
        batch.save()
        Screened.objects.bulk_create(drafts, 1000)
    return batch


def record_of(stored: dict[str, Any]) -> Record:
    content = content_of(stored["text"], stored["language"], stored["details"])
    return Record(content, *(stored[name] for name in _LABELS))


def _stored(record: Record) -> dict[str, Any]:
    fields = Revision.fields_of(record.content)
    said = {name: fields[name] for name in ("text", "language", "details")}
    return said | {name: getattr(record, name) for name in _LABELS}


def _nearest(judgement: Judgement, records: Sequence[Record]) -> dict[str, Any]:
    nearest: dict[str, Any] = dict.fromkeys(("exercise", "draft", "family"))
    if match := judgement.match:
        one = match.exercise
        facts = {"pk": one.pk, "revision": one.revision_id, "id": one.public_id, "section": one.section.title}
        nearest["exercise"] = facts | {"text": one.content.inline} | _figures(match.comparison)
    if rival := judgement.rival:
        other = records[rival.place]
        facts = {"number": rival.place + 1, "id": other.id, "text": other.content.inline}
        nearest["draft"] = facts | _figures(rival.comparison)
    if kin := judgement.kin:
        facts = {"member": kin.member_id, "size": len(kin.family.members), "summary": kin.family.summary}
        nearest["family"] = facts | {"score": kin.score}
    return nearest | {"decisive": "draft" if rival and judgement.decisive is rival else "exercise"}


def _figures(comparison: Comparison) -> dict[str, Any]:
    return {"score": comparison.score, "kind": comparison.kind.value, "blocks": comparison.blocks}


def _remarks(files: Sequence[File], records: Sequence[Record], profile: Profile) -> list[str]:
    remarks = [note for file in files for note in file.reading.notes]
    if skipped := sum(count for file in files for count in file.reading.skipped.values()):
        remarks.append(f"Skipped, as types that are not scored: {counted(skipped, 'question')}.")
    if profile.pipelines and (foreign := {each.content.language for each in records} - set(profile.pipelines)):
        remarks.append(f"The corpus has no exercise in {', '.join(sorted(foreign))}. Languages are not compared.")
    return remarks
