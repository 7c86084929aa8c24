from collections.abc import Iterable

from corpus.bulk import among
from review.models import Action


def in_force(action_ids: Iterable[int | None]) -> set[int]:
    """Those of the actions that were never undone, or were redone since."""
    latest = {pk: pk for pk in action_ids if pk}
    standing = set(latest)
    while latest:
        undoings = Action.objects.filter(undoes_id__in=among(latest)).values_list("pk", "undoes_id")
        latest = {pk: latest[undone] for pk, undone in undoings}
        standing ^= set(latest.values())
    return standing
