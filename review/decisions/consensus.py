"""What the verdicts that count on two texts come to."""

from collections.abc import Collection, Iterable, Sequence
from operator import attrgetter
from typing import Any

from django.db.models import F, Q

from corpus.bulk import among
from corpus.models import Corpus
from review.decisions import opinions
from review.models import ALLOWS_RETIRING, COUNTS_AS_REDUNDANT, Consensus, Label, Verdict

_KEY = ("a_id", "b_id", "digest_a", "digest_b")
# Among labels that agree, the one that protects the exercises most stands.
_MOST_CAUTIOUS_FIRST = (Label.REPEAT, Label.REDUNDANT, Label.DUPLICATE, Label.RELATED, Label.DISTINCT)


def update(corpus: Corpus, verdict_ids: Iterable[int]) -> set[int]:
    """Follow these added or withdrawn verdicts, and return the exercises concerned."""
    if not (verdict_ids := list(verdict_ids)):
        return set()
    texts = Verdict.objects.annotate(digest_a=F("revision_a__digest"), digest_b=F("revision_b__digest"))
    given: dict[tuple[Any, ...], list[Verdict]] = {
        key: [] for key in texts.filter(pk__in=among(verdict_ids)).values_list(*_KEY)
    }
    firsts, key_of = among({key[0] for key in given}), attrgetter(*_KEY)
    for verdict in texts.filter(opinions.counting(), a_id__in=firsts).only("a", "b", "label", "direction", "created"):
        given.get(key_of(verdict), []).append(verdict)
    earlier = Consensus.objects.filter(a_id__in=firsts).values_list("pk", *_KEY)
    Consensus.objects.filter(pk__in=among(row[0] for row in earlier if row[1:] in given)).delete()
    Consensus.objects.bulk_create(
        (_consensus(corpus, key, verdicts) for key, verdicts in given.items() if verdicts), batch_size=2000
    )
    return {pk for key in given for pk in key[:2]}


def repeats_with(corpus: Corpus, exercise_ids: Collection[int]) -> set[int]:
    """Both exercises of each intentional repeat that one of these is or was part of."""
    ids = among(exercise_ids)
    rows = Consensus.objects.filter(Q(a__in=ids) | Q(b__in=ids), corpus=corpus, label=Label.REPEAT)
    return {pk for pair in rows.values_list("a_id", "b_id") for pk in pair} if exercise_ids else set()


def _consensus(corpus: Corpus, key: tuple[Any, ...], verdicts: Sequence[Verdict]) -> Consensus:
    labels = {verdict.label for verdict in verdicts}
    is_unsettled = Label.UNSURE in labels or len({label in COUNTS_AS_REDUNDANT for label in labels}) > 1
    label = Label.UNSURE if is_unsettled else next(label for label in _MOST_CAUTIOUS_FIRST if label in labels)
    directions = {verdict.direction for verdict in verdicts} - {""}
    return Consensus(
        corpus=corpus,
        label=label,
        direction=directions.pop() if len(directions) == 1 and label in ALLOWS_RETIRING else "",
        decided=max(verdict.created for verdict in verdicts),
        **dict(zip(_KEY, key, strict=True)),
    )
