"""Loading the exercises that a request or an action names."""

from collections.abc import Iterable, Sequence

from django.db.models import F, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from corpus.bulk import among, batches
from corpus.errors import Refused
from corpus.models import Corpus, Exercise, Section
from corpus.models.exercises import EDITED
from corpus.wording import counted, quoted
from review.decisions.pair_states import PairState, with_states
from similarity.models import Pair


def fetch(corpus: Corpus, ids: Iterable[int]) -> dict[int, Exercise]:
    """With their revisions, and without those that the corpus does not have."""
    rows = Exercise.objects.select_related("revision").defer("revision__search_text", "revision__created")
    found = (one for some in batches(set(ids)) for one in rows.filter(pk__in=some))
    return {one.pk: one for one in found if one.corpus_id == corpus.pk}


def rewritten(exercises: QuerySet[Exercise]) -> QuerySet[Exercise]:
    """Those in use whose text or answers are no longer the imported ones."""
    return exercises.filter(EDITED, state="active").exclude(revision__digest=F("imported_revision__digest"))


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


def exercise_or_404(corpus: Corpus, pk: int) -> Exercise:
    return get_object_or_404(corpus.exercises.select_related("revision__author", "section"), pk=pk)


def pair_or_404(corpus: Corpus, a_id: int, b_id: int) -> tuple[Exercise, Exercise]:
    found = corpus.exercises.select_related("revision", "section").in_bulk([a_id, b_id])
    if len(found) != 2:
        raise Http404("This corpus has no such pair.")
    return found[a_id], found[b_id]


def with_texts(pairs: Iterable[Pair]) -> list[Pair]:
    """One page of pairs, each with its `state`. A join would fetch the texts of every row that was sorted."""
    listed = list(pairs)
    states = dict(with_states(Pair.objects.filter(pk__in=among(pair.pk for pair in listed))).values_list("pk", "state"))
    ids = among(pk for pair in listed for pk in (pair.a_id, pair.b_id))
    found = with_sections({one.pk: one for one in Exercise.everything.filter(pk__in=ids).select_related("revision")})
    for pair in listed:
        pair.a, pair.b = found[pair.a_id], found[pair.b_id]
        vars(pair)["state"] = PairState(states.get(pair.pk, PairState.GONE))
    return listed


def place_of(exercise: Exercise) -> tuple[int, ...]:
    return exercise.section.position, exercise.section_id, exercise.position, exercise.pk
