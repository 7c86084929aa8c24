"""Deleting a corpus with everything that belongs to it.

Django's own cascade loads every row first. This sends one statement for each table, and finds the tables by itself.
"""

import logging
from typing import Any

from django.apps import apps
from django.db import IntegrityError, OperationalError, connection, models, transaction

from corpus import jobs
from corpus.bulk import batches, tune_connection
from corpus.database import wipe_freed_space
from corpus.models import Corpus, Job
from review.models import Deletion
from similarity.models import Pair

log = logging.getLogger(__name__)

# Exercises.
SMALL = 2000
TRIES = 3
PAIRS_AT_ONCE = 10_000


def delete_corpus(corpus: Corpus) -> None:
    """A large corpus loses its name and its members at once, so that nobody finds it, and a job removes the rest."""
    # Nobody can reach a corpus whose deletion failed, to ask for it again.
    Deletion.objects.filter(state=Job.State.FAILED).update(state=Job.State.QUEUED, attempts=0, error="", finished=None)
    if corpus.exercises.all()[: SMALL + 1].count() <= SMALL:
        return _erase(corpus)
    with transaction.atomic():
        corpus.lock()
        Corpus.objects.filter(pk=corpus.pk).update(name="(being deleted)")
        corpus.invitations.all().delete()
        corpus.members.all().delete()
        for queued in _jobs(corpus, Job.State.QUEUED):
            queued.update(state=Job.State.FAILED, error="The corpus was deleted.")
        jobs.enqueue(Deletion.objects.create(corpus=corpus))
    return None


def perform(job: Deletion) -> None:
    _erase(job.corpus)


def _erase(corpus: Corpus) -> None:
    """What people made goes in one transaction. A job at work on the corpus finds its row gone, and stops."""
    tune_connection()
    _clear_pairs(corpus)
    for remaining in reversed(range(TRIES)):
        try:
            _delete(corpus)
            break
        except (IntegrityError, OperationalError):
            # On PostgreSQL, a write that was already under way can get in the way once.
            if not remaining or connection.vendor == "sqlite":
                raise
    transaction.on_commit(wipe_freed_space, robust=True)
    log.info("Corpus %d was deleted.", corpus.pk)


def _clear_pairs(corpus: Corpus) -> None:
    """They are most of the rows, so they go in short steps that hold nobody up. A run could make them again."""
    with transaction.atomic():
        corpus.lock()
        shown = corpus.results.filter(current=True)
        result_ids = list(shown.values_list("pk", flat=True))
        shown.update(current=False)
    for some in batches(result_ids, 500):
        pairs = Pair.objects.filter(result_id__in=some).values("pk")
        while Pair.objects.filter(pk__in=pairs[:PAIRS_AT_ONCE]).delete()[0] == PAIRS_AT_ONCE:
            pass


@transaction.atomic
def _delete(corpus: Corpus) -> None:
    owned = _owned(corpus)
    # In the order that jobs take these locks. The last one keeps new rows from referring to the corpus.
    corpus.lock()
    for running in _jobs(corpus, Job.State.RUNNING):
        list(running.select_for_update(of=["self"]).values_list("pk"))
    list(owned[0].select_for_update().values_list("pk"))
    for rows in reversed(owned):
        rows._raw_delete(rows.db)


def _jobs(corpus: Corpus, state: Job.State) -> list[models.QuerySet[Any]]:
    return [rows.filter(state=state) for rows in _owned(corpus) if issubclass(rows.model, Job)]


def _owned(corpus: Corpus) -> list[models.QuerySet[Any]]:
    return [model._base_manager.filter(**{path: corpus.pk}) for model, path in _paths_to_corpus()]


def _paths_to_corpus() -> list[tuple[type[models.Model], str]]:
    """Every model that a corpus's deletion cascades to, nearest first, with the look-up that leads to the corpus."""
    paths: list[tuple[type[models.Model], str]] = [(Corpus, "pk")]
    covered = {Corpus._meta.label}
    for parent, path in paths:
        for model in apps.get_models(include_auto_created=True):
            for field in model._meta.concrete_fields:
                cascades = field.related_model is parent and field.remote_field.on_delete is models.CASCADE  # type: ignore[union-attr]
                if cascades and not model._meta.proxy and model is not parent and model._meta.label not in covered:
                    paths.append((model, f"{field.name}__{path}"))
                    if not field.null:
                        covered.add(model._meta.label)
    return paths
