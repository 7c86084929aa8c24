"""Loading the exercises that an action names."""

from collections.abc import Iterable, Sequence

from corpus.bulk import batches
from corpus.errors import Refused
from corpus.models import Corpus, Exercise, Section
from corpus.wording import counted, quoted


def fetch(corpus: Corpus, ids: Iterable[int]) -> dict[int, Exercise]:
    """With their revisions, and without those that the corpus does not have."""
    rows = Exercise.objects.select_related("revision")
    found = (one for some in batches(set(ids)) for one in rows.filter(pk__in=some))
    return {one.pk: one for one in found if one.corpus_id == corpus.pk}


def required(corpus: Corpus, ids: Sequence[int]) -> list[Exercise]:
    """In the order asked for, each once."""
    found = fetch(corpus, ids)
    if missing := [pk for pk in ids if pk not in found]:
        raise Refused(f"This corpus has no exercise {missing[0]}, so nothing was done.")
    return [found[pk] for pk in dict.fromkeys(ids)]


def with_sections(exercises: dict[int, Exercise]) -> dict[int, Exercise]:
    """Each section is read once, where a join would build it anew for each of its exercises."""
    sections = Section.everything.in_bulk({one.section_id for one in exercises.values()})
    for one in exercises.values():
        one.section = sections[one.section_id]
    return exercises


def named(exercises: Sequence[Exercise]) -> str:
    return quoted(exercises[0].content) if len(exercises) == 1 else counted(len(exercises), "exercise")
