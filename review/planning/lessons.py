"""A section's last complete result, read for what it teaches, and the planner's correction of its syllabus."""

import threading
from collections.abc import Hashable, Sequence

from cachetools import LRUCache, cached
from django.contrib.auth.models import User

from corpus.errors import Refused
from corpus.fingerprints import fingerprint
from corpus.models import Corpus, Section
from review.decisions.history import acting
from review.models import Action
from similarity import live, results
from similarity.engine.planning.lessons import Lesson
from similarity.engine.planning.syllabus import Syllabus

CACHED_EXERCISES = 50_000


def key(section: Section, loaded: results.Loaded) -> Hashable:
    return loaded.result.pk, loaded.result.created, section.title, section.syllabus


@cached(LRUCache(CACHED_EXERCISES, lambda lesson: len(lesson.contents) + 1), key, threading.Lock())
def of_result(section: Section, loaded: results.Loaded) -> Lesson:
    """Under the section's present title and syllabus, so that a correction shows at once."""
    return Lesson(live.revision_contents(loaded.revision_ids), loaded.tags, section.title, section.syllabus)


def required_result(section: Section) -> results.Loaded:
    if loaded := results.load(section):
        return loaded
    raise Refused(f"“{section}” is not analysed yet.")


def token(section: Section) -> str:
    return fingerprint([section.syllabus])


def set_syllabus(
    corpus: Corpus,
    user: User,
    section: Section,
    forms: Sequence[str] = (),
    classes: Sequence[str] = (),
    suggested: bool = False,
    seen: str = "",
) -> Action:
    """`suggested` goes back to the suggestion. `seen` is the `token` of the syllabus that the person was shown."""
    summary = f"Went back to the suggested syllabus of “{section}”" if suggested else f"Set the syllabus of “{section}”"
    with acting(corpus, user, "syllabus", summary) as edit:
        section.refresh_from_db()
        if seen and seen != token(section):
            raise Refused("Somebody has changed this syllabus in the meantime. Reload the page and look at it again.")
        edit.set(Section, [section.pk], syllabus="" if suggested else Syllabus.written(forms, classes).to_json())
    return edit.action
