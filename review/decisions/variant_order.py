"""Putting first the variants that are most like those that this corpus's editors changed.

Only the order changes. Nothing here is a verdict, so none of it enters the threshold's estimates.
"""

from collections.abc import Sequence

from django.db import transaction

from corpus import jobs
from corpus.bulk import batches
from review.decisions.entry_states import restate
from review.models import Entry, VariantOrder

LEAST_DECISIONS = 5
# The shipped likelihood counts for as much as this many decisions, spread over this many variants.
_PRIOR_WEIGHT = 20
_PRIOR_VARIANTS = 1000
_AT_ONCE = 1000

# A variant's shipped likelihood and its signals.
Example = tuple[float, dict[str, float]]


def perform(job: VariantOrder) -> None:
    corpus = job.corpus
    variants = corpus.entries.filter(kind=Entry.Kind.VARIANT).exclude(signals={})
    rows = variants.filter(was_changed__isnull=False).values_list("likelihood", "signals", "was_changed")
    decided = [((likelihood, signals), bool(was_changed)) for likelihood, signals, was_changed in rows]
    # Keys are hashes, so their order draws a fair sample.
    sample = list(variants.order_by("key").values_list("likelihood", "signals")[:_PRIOR_VARIANTS])
    weights = fit(decided, sample) if len(decided) >= LEAST_DECISIONS else {}
    earlier = VariantOrder.objects.filter(corpus=corpus, pk__lt=job.pk)
    is_news = weights or earlier.exclude(weights={}).exists()
    with transaction.atomic():
        corpus.lock()
        jobs.hold(job, weights=weights)
        earlier.delete()
    for some in batches(list(variants.values_list("pk", flat=True)) if is_news else [], _AT_ONCE):
        with transaction.atomic():
            corpus.lock()
            jobs.hold(job)
            restate(corpus, some)


def fit(decided: Sequence[tuple[Example, bool]], sample: Sequence[Example]) -> dict[str, float]:
    """The prior is the sample, each variant counting as changed by its shipped likelihood and as kept by the rest."""
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    share = _PRIOR_WEIGHT / len(sample)
    rows = [(example, was_changed, 1.0) for example, was_changed in decided]
    rows += [(example, True, share * example[0]) for example in sample]
    rows += [(example, False, share * (1 - example[0])) for example in sample]
    examples, outcomes, weights = zip(*rows, strict=True)
    vectorizer = DictVectorizer(sparse=False)
    inputs = vectorizer.fit_transform([VariantOrder.inputs(*example) for example in examples])
    model = LogisticRegression(C=3, fit_intercept=False, max_iter=500).fit(inputs, outcomes, sample_weight=weights)
    return dict(zip(vectorizer.feature_names_, model.coef_[0].tolist(), strict=True))
