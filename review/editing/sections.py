"""Creating, describing and ordering sections."""

import re
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Count, Max, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from corpus.errors import Refused
from corpus.models import Corpus, Exercise, Section
from review.decisions.changes import Edit
from review.decisions.history import acting
from review.models import Action

_WORDS = {
    "title": "title",
    "level": "level",
    "target_size": "target size",
    "keep_order": "kept order",
    "position": "place",
}


def listed(corpus: Corpus, q: str = "") -> QuerySet[Section]:
    """With `size`, the number of active exercises."""
    active = Exercise.objects.active().filter(section=OuterRef("pk")).values("section").annotate(size=Count("pk"))
    # Not `icontains`, since SQLite ignores case only in ASCII.
    found = corpus.sections.filter(Q(title__iregex=re.escape(q)) | Q(level__iexact=q) if q else Q())
    return found.annotate(size=Coalesce(Subquery(active.values("size")), 0))


def places(corpus: Corpus) -> dict[int, int]:
    """Each section's place in the course, from 1."""
    return {pk: place for place, pk in enumerate(corpus.sections.values_list("pk", flat=True), 1)}


def create(corpus: Corpus, user: User, title: str, place: int | None = None, **values: Any) -> tuple[Action, Section]:
    with acting(corpus, user, "section", f"Created the section “{title}”") as edit:
        _check_title(corpus, title)
        last = Section.everything.filter(corpus=corpus).aggregate(last=Max("position", default=-1))["last"]
        section = Section.objects.create(corpus=corpus, title=title, position=last + 1, **values)
        edit.note(Section, "hidden", {section.pk: True}, {section.pk: False})
        _put(edit, section, place)
    return edit.action, section


def change(corpus: Corpus, user: User, section: Section, place: int | None = None, **values: Any) -> Action:
    with acting(corpus, user, "section") as edit:
        check_shown(section)
        title = values.get("title", section.title)
        if title != section.title:
            _check_title(corpus, title)
        edit.set(Section, [section.pk], **values)
        _put(edit, section, place)
        changed = [each["field"] for each in edit.action.changes]
        edit.action.summary = f"Changed the {', '.join(_WORDS[field] for field in changed)} of “{title}”"
        if changed == ["title"]:
            edit.action.summary = f"Renamed “{section}” to “{title}”"
    return edit.action


def check_shown(section: Section) -> None:
    if not Section.objects.filter(pk=section.pk).exists():
        raise Refused(f"The section “{section}” no longer exists.")


def _check_title(corpus: Corpus, title: str) -> None:
    if corpus.sections.filter(title=title).exists():
        raise Refused(f"There is already a section called “{title}”.")


def _put(edit: Edit, section: Section, place: int | None) -> None:
    if not place:
        return
    before = list(places(edit.action.corpus))
    order = [pk for pk in before if pk != section.pk]
    order.insert(place - 1, section.pk)
    if order != before:
        edit.set_each(Section, "position", {pk: position for position, pk in enumerate(order)})
