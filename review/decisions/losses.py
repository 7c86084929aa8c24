"""What a course would be without, once some exercises are retired."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import reduce
from operator import or_

from django.db.models import Q

from corpus.content import Content, spoken
from corpus.models import Exercise, Section
from corpus.models.exercises import content_of, searchable

# Up to this many answers are looked for by the database, which spares reading the whole section.
_FEW_ANSWERS = 30


def lost_answers(going: Sequence[Exercise], staying: Sequence[Exercise]) -> dict[Section, list[str]]:
    """The answers that no active exercise of each section would ask for. `staying` only saves looking."""
    wanted: dict[int, dict[str, set[str]]] = defaultdict(dict)
    for one in _distinct(going):
        wanted[one.section_id].update(_answers(one.content))
    for one in _distinct(staying):
        _strike(wanted[one.section_id], one.content)
    gone = {one.pk for one in going}
    for section_id, answers in wanted.items():
        for content in _remaining(section_id, list(answers), gone):
            _strike(answers, content)
            if not answers:
                break
    sections = Section.objects.in_bulk([pk for pk, answers in wanted.items() if answers])
    return {section: sorted(wanted[pk]) for pk, section in sections.items()}


def _distinct(exercises: Sequence[Exercise]) -> Collection[Exercise]:
    return {(one.section_id, one.current.digest): one for one in exercises}.values()


def _answers(content: Content) -> Iterator[tuple[str, set[str]]]:
    """Each answer with its spellings. Markup, an opening capital or a closing stop makes no other answer."""
    content = content.plain
    for place, (before, gap) in enumerate(zip(content.pieces, content.gaps, strict=False)):
        answer, before = spoken(gap.answer), before.strip()
        if answer or content.definition.needs_answer:
            bare = answer.rstrip(".") or answer
            opens = before.endswith((".", "!", "?")) or not (place or before)
            yield answer, {bare, bare[:1].lower() + bare[1:]} if opens else {bare}


def _strike(wanted: dict[str, set[str]], content: Content) -> None:
    present = {spelling for _, spellings in _answers(content) for spelling in spellings}
    for answer in [answer for answer, spellings in wanted.items() if spellings & present]:
        del wanted[answer]


def _remaining(section_id: int, answers: list[str], gone: set[int]) -> Iterator[Content]:
    if not answers:
        return
    rows = Exercise.objects.active().filter(section_id=section_id)
    if len(answers) <= _FEW_ANSWERS:
        rows = rows.filter(reduce(or_, (Q(revision__search_text__contains=searchable(each)) for each in answers)))
    columns = rows.values_list("pk", "revision__text", "revision__language", "revision__details")
    yield from (content_of(*row[1:]) for row in columns.iterator(100) if row[0] not in gone)
