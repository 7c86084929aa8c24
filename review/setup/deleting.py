"""Deleting a corpus with everything that belongs to it.

Django's own cascade loads every row first. This sends one statement for each table, and finds the tables by itself.
"""

import logging

from django.apps import apps
from django.db import IntegrityError, OperationalError, connection, models, transaction

from corpus.models import Corpus, Job

log = logging.getLogger(__name__)

TRIES = 3


def delete_corpus(corpus: Corpus) -> None:
    """All or nothing. A job at work on the corpus finds its row gone, and stops."""
    for remaining in reversed(range(TRIES)):
        try:
            _delete(corpus.pk)
            break
        except (IntegrityError, OperationalError):
            # On PostgreSQL, a write that was already under way can get in the way once.
            if not remaining or connection.vendor == "sqlite":
                raise
    log.info("Corpus %d was deleted.", corpus.pk)


@transaction.atomic
def _delete(corpus_id: int) -> None:
    owned = [model._base_manager.filter(**{path: corpus_id}) for model, path in _paths_to_corpus()]
    # In the order that jobs take these locks.
    for rows in owned:
        if issubclass(rows.model, Job):
            list(rows.filter(state=Job.State.RUNNING).select_for_update(of=["self"]).values_list("pk"))
    list(owned[0].select_for_update().values_list("pk"))
    for rows in reversed(owned):
        rows._raw_delete(rows.db)


def _paths_to_corpus() -> list[tuple[type[models.Model], str]]:
    """Every model that a corpus's deletion cascades to, nearest first, with the look-up that leads to the corpus."""
    paths: list[tuple[type[models.Model], str]] = [(Corpus, "pk")]
    covered = {Corpus._meta.label}
    for parent, path in paths:
        for model in apps.get_models(include_auto_created=True):
            for field in model._meta.concrete_fields:
                cascades = field.related_model is parent and field.remote_field.on_delete is models.CASCADE  # type: ignore[union-attr]
                if cascades and model is not parent and model._meta.label not in covered:
                    paths.append((model, f"{field.name}__{path}"))
                    if not field.null:
                        covered.add(model._meta.label)
    return paths
