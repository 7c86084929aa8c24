"""How several reviewers' verdicts on the same two texts come to one ruling."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any

from django.db.models import F

from corpus.bulk import among, insert_rows
from corpus.models import Corpus
from review.models import Verdict
from similarity.models import Label, Ruling
from similarity.models.pairs import COUNTS_AS_REDUNDANT

_KEY = ("a_id", "b_id", "digest_a", "digest_b")
# Among labels that agree, the one that protects the exercises most stands.
_MOST_CAUTIOUS_FIRST = (Label.REPEAT, Label.REDUNDANT, Label.DUPLICATE, Label.RELATED, Label.DISTINCT)


def outcome(verdicts: Sequence[Verdict]) -> Label | None:
    """From verdicts on two texts, oldest first: each reviewer's last counts, and settling overrules earlier ones."""
    latest: dict[tuple[int, str], str] = {}
    for verdict in verdicts:
        if verdict.origin == Verdict.Origin.SETTLING:
            latest.clear()
        latest[verdict.voice] = verdict.label
    labels = set(latest.values())
    if Label.UNSURE in labels or len({label in COUNTS_AS_REDUNDANT for label in labels}) > 1:
        return Label.UNSURE
    return next((label for label in _MOST_CAUTIOUS_FIRST if label in labels), None)


def update(corpus: Corpus, verdict_ids: Iterable[int]) -> set[int]:
    """Bring the rulings up to date with these added or withdrawn verdicts, and return the exercises concerned."""
    if not (verdict_ids := list(verdict_ids)):
        return set()
    texts = Verdict.objects.annotate(digest_a=F("revision_a__digest"), digest_b=F("revision_b__digest"))
    given: dict[tuple[Any, ...], list[Verdict]] = {
        key: [] for key in texts.filter(pk__in=among(verdict_ids)).values_list(*_KEY)
    }
    firsts, key_of = among({key[0] for key in given}), attrgetter(*_KEY)
    standing = texts.filter(a_id__in=firsts, withdrawn=False).only(
        "a", "b", "reviewer", "imported_from", "label", "origin"
    )
    for verdict in standing.order_by("id"):
        given.get(key_of(verdict), []).append(verdict)
    earlier = Ruling.objects.filter(a_id__in=firsts).values_list("pk", *_KEY)
    Ruling.objects.filter(pk__in=among(row[0] for row in earlier if row[1:] in given)).delete()
    rows = ((corpus.pk, str(label), *key) for key, verdicts in given.items() if (label := outcome(verdicts)))
    insert_rows(Ruling, ("corpus_id", "label", *_KEY), rows)
    return {pk for key in given for pk in key[:2]}
