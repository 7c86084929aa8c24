"""The target size that a corpus starts with. A course of short lessons is not too short in every one of them."""

from statistics import median_high

from django.db.models import Count

from corpus.models import Corpus, Exercise
from review.decisions.changes import changed

# Fewer sections say nothing of what is usual, and fewer exercises are hardly practice.
_FEWEST_SECTIONS = 3
_SMALLEST_TARGET = 5


def fit_target(corpus: Corpus) -> None:
    """After an import into an empty corpus: lower the default to the size of its middle section, unless one was set."""
    if any(changed(action, Corpus, "target_size") for action in corpus.actions.filter(kind="settings")):
        return
    in_use = Exercise.objects.active().filter(corpus=corpus).order_by()
    sizes = [size for _, size in in_use.values_list("section").annotate(Count("pk"))]
    target = Corpus().target_size
    if len(sizes) >= _FEWEST_SECTIONS:
        target = min(target, max(median_high(sizes), _SMALLEST_TARGET))
    # The demo's sections are short on purpose, to show the plan.
    Corpus.objects.filter(pk=corpus.pk, is_demo=False).update(target_size=target)
    corpus.refresh_from_db(fields=["target_size"])
