"""A run from start to end: find, refit if due, score the sections that changed, search across them, and sum up."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from corpus import jobs
from corpus.bulk import tune_connection, unsynced, update_statistics
from corpus.errors import Refused
from corpus.machine_faults import fault_of
from corpus.models import Corpus, Exercise, Revision, Section
from similarity import profiles
from similarity.embeddings import topic_index
from similarity.engine.checkpoints import as_long_as, checkpoint
from similarity.models import Family, Pair, Part, Profile, Result, Run, SectionResult
from similarity.run import across, cleanup, corpus_families, find, fit, parts, publish, score, tag
from similarity.run.helper_process import helper_process
from similarity.run.read import Reader, SectionInput
from similarity.runs import (
    across_is_fresh,
    findings_are_fresh,
    is_complete,
    is_queued,
    joining_is_fresh,
    latest_joining,
    outdated_sections,
    run_ending,
)

logger = logging.getLogger(__name__)

# Exercises.
LARGE_CHANGE = 1000
LARGE_CORPUS = 10_000
_STEPS: dict[str, Callable[[Part, Reader], None]] = {
    Part.Stage.FIND: find.find_part,
    Part.Stage.TAG: tag.tag_part,
    Part.Stage.SCORE: score.score_part,
    Part.Stage.ACROSS: across.search_part,
    Part.Stage.JOIN: corpus_families.join_part,
}


@unsynced()
def perform(run: Run) -> None:
    corpus, reader = run.corpus, Reader()
    tune_connection()
    parts.forget_earlier(run)
    parts.see_through(run, reader)  # Those of an attempt that died.
    publish.hide_removed(run, corpus)

    with helper_process(run) as has_help, _findings_alongside(run, reader, has_help):
        jobs.report(run, "Reading the exercises")
        failures = _settle_profile(run, reader)
        if profile := profiles.target(corpus):
            _score_changed(run, profile, reader, failures)
    if profile:
        summary = _search_across(run, profile, reader)
        summary |= _join_families(run, reader, is_due=summary["across"] == "complete")
        jobs.hold(run, profile=profile, summary=_totals(corpus) | summary, step="", done=0, total=0)
    if not is_queued(corpus):
        run_ending.send(Run, corpus=corpus)
    cleanup.clear_away(run)
    topic_index.keep_up(corpus)
    failures |= parts.failures(run)
    unfound = parts.failed(run).filter(stage=Part.Stage.FIND).first()
    run.parts.exclude(error=jobs.KILLED).delete()
    if failures:
        raise Refused(parts.describe(failures))
    if unfound:
        raise Refused(f"The findings could not be brought up to date. {unfound.error}")


def perform_part(part: Part) -> None:
    """In whichever process has claimed it. A part that fails is tried again a section at a time."""
    several = len(part.sections) > 1
    if several and part.attempts == part.tries:
        return parts.split(part)
    try:
        with as_long_as(lambda: _is_wanted(part)):
            checkpoint()
            _STEPS[part.stage](part, parts.reader_of(part))
    except Exception as error:
        if isinstance(error, jobs.ClaimLost | Refused) or fault_of(error):
            raise
        if not several:
            jobs.hold(part, to_blame=True)
            raise
        logger.exception("%s failed, and is tried again a section at a time.", part)
        parts.split(part)
    return None


def _is_wanted(part: Part) -> bool:
    """Work that an edit has outdated gives way to it, since people are waiting. The edit's run makes up for it."""
    if part.stage in Part.CORPUS_WIDE:
        return is_complete(part.run.corpus)
    on_show = Profile.objects.filter(pk=part.profile_id or 0, state=Profile.State.ACTIVE)
    match part.sections:
        case [[pk, version, size]] if size >= LARGE_CHANGE and on_show.exists():
            return Section.objects.filter(pk=pk, version=version).exists() or not is_queued(part.run.corpus)
    return True


@contextmanager
def _findings_alongside(run: Run, reader: Reader, has_help: bool) -> Iterator[None]:
    """Findings come before the block's scores, or from the helper process meanwhile, and even if those are refused."""
    search = run.parts.filter(stage=Part.Stage.FIND)
    # One that killed its workers is remembered, and tried again only in a full analysis.
    if (run.full or not findings_are_fresh(run.corpus)) and not search.exclude(state=Part.State.COMPLETE).exists():
        parts.share_out(run, Part.Stage.FIND, [])
    if not has_help and not _is_small_edit_of_large_corpus(run.corpus):
        parts.see_through(run, reader, findings=True)
    try:
        yield
    except Refused:
        parts.see_through(run, reader, findings=True)
        raise
    parts.see_through(run, reader, findings=True)


def _is_small_edit_of_large_corpus(corpus: Corpus) -> bool:
    """Findings are searched for in the whole corpus, and the scores of one edited section should not wait for that."""
    active = Exercise.objects.active().filter(corpus=corpus)
    is_small = not active.filter(section__in=outdated_sections(corpus))[LARGE_CHANGE:].exists()
    return is_small and active[LARGE_CORPUS:].exists()


def _settle_profile(run: Run, reader: Reader) -> dict[int, str]:
    """Refit if that is due. Returns the reason for each section that must wait for a pipeline."""
    corpus = run.corpus
    latest = profiles.latest(corpus)
    sections = Section.objects.filter(corpus=corpus)
    changed = _read(run, reader, sections if run.full else outdated_sections(corpus))
    languages = set(latest.pipelines if latest else ()).union(*(section.languages for section in changed))
    pipelines, missing = tag.install_pipelines(run, languages)
    waiting = {one.section_id: missing[min(lost)] for one in changed if (lost := one.languages & missing.keys())}
    # A refit without a language that the profile has would take its sections off show.
    if latest and missing.keys() & latest.pipelines.keys():
        return waiting
    changed = [section for section in changed if section.section_id not in waiting]
    if (changed or not waiting) and fit.is_due(run, changed, pipelines):
        inputs = [section for section in _read(run, reader, sections) if section.section_id not in waiting]
        fit.refit(run, inputs, reader, left_out=[*waiting, *parts.failures(run)])
    return waiting


def _score_changed(run: Run, profile: Profile, reader: Reader, waiting: dict[int, str]) -> None:
    corpus = run.corpus
    incoming = profile.state == Profile.State.INCOMING
    whole = Result.objects.filter(profile=profile, current=not incoming, arrays__isnull=False)
    scored = whole.filter(section=OuterRef("pk"), version=OuterRef("version"))
    changed = _read(run, reader, Section.objects.filter(~Exists(scored), corpus=corpus))
    shares = [section.share for section in changed if section.section_id not in waiting]
    is_large = sum(size for *_, size in shares) >= LARGE_CHANGE
    if is_large:
        update_statistics(Section, Exercise, Revision)
    parts.share_out(run, Part.Stage.SCORE, shares, profile=profile)
    parts.see_through(run, reader)
    if is_large:
        update_statistics(Result, Family, Pair)
    if incoming:
        parts.stop_if_hindered(run)
        with publish.locked(run, corpus):
            if profiles.activate(profile):
                newest = dict(whole.filter(section__hidden=False).order_by("pk").values_list("section_id", "pk"))
                publish.show(newest.values())


def _search_across(run: Run, profile: Profile, reader: Reader) -> dict[str, Any]:
    """Like `_join_families`, it returns its word for the run's summary."""
    corpus = run.corpus
    stopped = parts.failed(run).filter(stage=Part.Stage.ACROSS)
    if profile.state == Profile.State.ACTIVE and is_complete(corpus) and not across_is_fresh(corpus) and not stopped:
        parts.share_out(run, Part.Stage.ACROSS, [], profile=profile)
        parts.see_through(run, reader)
    if failure := stopped.all().first():
        return {"across": "failed", "across_error": failure.error}
    return {"across": "complete" if is_complete(corpus) and across_is_fresh(corpus) else "waiting"}


def _join_families(run: Run, reader: Reader, is_due: bool) -> dict[str, Any]:
    stopped = parts.failed(run).filter(stage=Part.Stage.JOIN)
    if is_due and not joining_is_fresh(run.corpus) and not stopped:
        parts.share_out(run, Part.Stage.JOIN, [])
        parts.see_through(run, reader)
    if failure := stopped.all().first():
        return {"joining": "failed", "joining_error": failure.error}
    done = latest_joining(run.corpus) if is_due and joining_is_fresh(run.corpus) else None
    return {"joining": done.report if done else "waiting"}


def _totals(corpus: Corpus) -> dict[str, Any]:
    results = SectionResult.objects.current(corpus)
    rows = list(results.values_list("size", "effective_size", "nearest_buckets"))
    return {
        "exercises": sum(size for size, _, _ in rows),
        "effective_size": round(sum(effective for _, effective, _ in rows), 2),
        "top_bucket": sum(buckets[-1] for _, _, buckets in rows),
        "profile": profiles.active(corpus).number,
    }


def _read(run: Run, reader: Reader, sections: QuerySet[Section]) -> list[SectionInput]:
    """In the corpus's order, without the sections that this run has given up on."""
    failures = parts.failures(run)
    return reader.sections([pk for pk in sections.values_list("pk", flat=True) if pk not in failures])
