"""Step 2, tag: parts of speech from this installation's pipelines. A text is tagged once, and its tags are kept."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

from corpus import jobs
from corpus.bulk import batches
from corpus.content import Content
from corpus.errors import Refused
from similarity.engine.arrays import FormatError
from similarity.engine.language.exercise_tags import tag
from similarity.engine.language.pipelines import PipelineError, install, pipeline_id
from similarity.engine.language.tags import Tags
from similarity.models import Arrays, Part, Run, Tagging
from similarity.profiles import pipeline_sources
from similarity.run.read import Reader, SectionInput, row_ranges

logger = logging.getLogger(__name__)


def installed_id(language: str, say: Callable[[str], None] = logger.info) -> str:
    """The name and version of the language's pipeline, which is installed if need be."""
    with _refusing():
        install(language, pipeline_sources(), say)
        return pipeline_id(language, pipeline_sources())


def tag_contents(contents: Sequence[Content], lead_ins: frozenset[str], known: Tags | None = None) -> Tags:
    with _refusing():
        return tag(contents, lead_ins, pipeline_sources(), known)


def install_pipelines(run: Run, languages: Iterable[str]) -> tuple[dict[str, str], dict[str, str]]:
    """Each language's pipeline id, and the reason for each language whose pipeline cannot be had."""
    ids, reasons = {}, {}
    for language in sorted(languages):
        try:
            ids[language] = installed_id(language, lambda step: jobs.report(run, step))
        except Refused as error:
            reasons[language] = str(error)
    return ids, reasons


def section_tags(inputs: Sequence[SectionInput], lead_ins: frozenset[str]) -> list[Tags]:
    """Each section's tags. Only texts that have no stored ones go through spaCy."""
    if untagged := [section for section in inputs if section.tags is None or section.lead_ins != lead_ins]:
        known = _stored_tags([section.section_id for section in untagged])
        tags = tag_contents([content for section in untagged for content in section.contents], lead_ins, known)
        for section, rows in zip(untagged, row_ranges(untagged), strict=True):
            section.tags, section.lead_ins = tags.take(rows), lead_ins
    return [section.tags for section in inputs if section.tags is not None]


def tag_part(part: Part, reader: Reader) -> None:
    inputs = reader.sections([pk for pk, *_ in part.sections])
    tags = section_tags(inputs, frozenset(part.lead_ins))
    rows = [Tagging(section_id=one.section_id, tags=own.to_bytes()) for one, own in zip(inputs, tags, strict=True)]
    with jobs.publishing(part):
        Tagging.objects.bulk_create(rows, update_conflicts=True, unique_fields=["section"], update_fields=["tags"])


def _stored_tags(section_ids: Sequence[int]) -> Tags:
    parts = []
    for some in batches(section_ids):
        stored = dict(
            Arrays.objects.filter(result__section_id__in=some, result__current=True).values_list(
                "result__section_id", "tags"
            )
        )
        stored.update(Tagging.objects.filter(section_id__in=some).values_list("section_id", "tags"))
        for data in stored.values():
            with suppress(FormatError):  # They are made again.
                parts.append(Tags.from_bytes(data))
    return Tags.concat(parts)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except PipelineError as error:
        raise Refused(str(error)) from error
