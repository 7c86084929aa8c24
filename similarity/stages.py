"""Doing one part of a run, in whichever process has claimed it."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager

from corpus import jobs
from corpus.errors import Refused
from corpus.machine_faults import fault_of
from similarity import across, joining, parts, profiles, publishing, refitting
from similarity.engine.stopping import as_long_as
from similarity.models import Part, Profile
from similarity.pairing import Rules
from similarity.reading import Reader
from similarity.runs import is_complete
from similarity.scoring import score_sections

logger = logging.getLogger(__name__)


def perform_part(part: Part) -> None:
    several = len(part.sections) > 1
    if several and part.attempts == part.tries:
        return parts.split(part)
    try:
        _STAGES[part.stage](part, parts.reader_of(part))
    except Exception as error:
        if isinstance(error, jobs.ClaimLost | Refused) or fault_of(error):
            raise
        if not several:
            jobs.hold(part, to_blame=True)
            raise
        logger.exception("%s failed, and is tried again a section at a time.", part)
        parts.split(part)
    return None


def _score_part(part: Part, reader: Reader) -> None:
    assert part.profile_id is not None
    corpus, profile = part.run.corpus, Profile.objects.defer("data").get(pk=part.profile_id)
    fitted = profiles.fitted(profile)
    materials = reader.sections([pk for pk, *_ in part.sections])
    tags = reader.tags(materials, fitted.lead_ins)
    # The rules are read after the versions, since changing them raises every version.
    outcomes = score_sections(materials, tags, fitted, Rules.of(corpus))
    publishing.stage(part, profile, outcomes)
    if profile.state == Profile.State.ACTIVE:
        with publishing.locked(part, corpus):
            publishing.show(corpus, [outcome.result.pk for outcome in outcomes])


def _across_part(part: Part, reader: Reader) -> None:
    with _giving_way(part):
        across.search_across(part, profiles.active(part.run.corpus), reader)


def _join_part(part: Part, _: Reader) -> None:
    with _giving_way(part):
        joining.join_families(part)


def _giving_way(part: Part) -> AbstractContextManager[None]:
    """To an edit, whose section people are waiting for. That edit's run makes up for it."""
    return as_long_as(lambda: is_complete(part.run.corpus))


_STAGES: dict[str, Callable[[Part, Reader], None]] = {
    Part.Stage.TAG: refitting.tag_part,
    Part.Stage.SCORE: _score_part,
    Part.Stage.ACROSS: _across_part,
    Part.Stage.JOIN: _join_part,
}
