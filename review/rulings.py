"""How several reviewers' verdicts on the same two texts come to one ruling."""

from collections.abc import Iterable, Sequence

from corpus.bulk import batches
from corpus.models import Corpus
from review.models import Verdict
from similarity.models import Label, Ruling
from similarity.models.pairs import COUNTS_AS_REDUNDANT

# Among labels that agree, the one that protects the exercises most stands.
_MOST_CAUTIOUS_FIRST = (Label.REPEAT, Label.REDUNDANT, Label.DUPLICATE, Label.RELATED, Label.DISTINCT)


def outcome(verdicts: Sequence[Verdict]) -> Label | None:
    """From the verdicts on two texts, oldest first: each reviewer's last counts, and settling overrules what came before."""
    latest: dict[int, str] = {}
    for verdict in verdicts:
        if verdict.origin == Verdict.Origin.SETTLING:
            latest.clear()
        latest[verdict.reviewer_id] = verdict.label
    labels = set(latest.values())
    if Label.UNSURE in labels or len({label in COUNTS_AS_REDUNDANT for label in labels}) > 1:
        return Label.UNSURE
    return next((label for label in _MOST_CAUTIOUS_FIRST if label in labels), None)


def update(corpus: Corpus, verdict_ids: Iterable[int]) -> set[int]:
    """Bring the rulings up to date with these added or withdrawn verdicts, and return the exercises concerned."""
    columns = ("a_id", "b_id", "revision_a__digest", "revision_b__digest")
    keys = {key for some in batches(verdict_ids) for key in Verdict.objects.filter(pk__in=some).values_list(*columns)}
    for key in keys:
        verdicts = Verdict.objects.filter(withdrawn=False, **dict(zip(columns, key, strict=True))).order_by("id")
        texts = dict(zip(("a_id", "b_id", "digest_a", "digest_b"), key, strict=True))
        Ruling.objects.filter(**texts).delete()
        if label := outcome(list(verdicts)):
            Ruling.objects.create(corpus=corpus, label=label, **texts)
    return {pk for key in keys for pk in key[:2]}
