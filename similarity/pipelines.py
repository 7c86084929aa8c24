"""Tagging with this installation's pipelines."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from django.conf import settings

from corpus.content import Content
from corpus.errors import Refused
from similarity.engine.language.pipelines import PipelineError, Sources, install, pipeline_id
from similarity.engine.language.tagging import tag
from similarity.engine.language.tags import Tags

logger = logging.getLogger(__name__)


def sources() -> Sources:
    return Sources(settings.PIPELINE_CACHE, tuple(settings.PIPELINE_FOLDERS), tuple(settings.PIPELINES_ALLOWED))


def installed_id(language: str, say: Callable[[str], None] = logger.info) -> str:
    """The name and version of the language's pipeline, which is installed if need be."""
    with _refusing():
        install(language, sources(), say)
        return pipeline_id(language, sources())


def tag_contents(contents: Sequence[Content], lead_ins: frozenset[str], known: Tags | None = None) -> Tags:
    with _refusing():
        return tag(contents, lead_ins, sources(), known)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except PipelineError as error:
        raise Refused(str(error)) from error
