"""Which pairs an editor has already seen and kept."""

from collections import defaultdict

from django.db.models import F, QuerySet

from similarity.models import Kept


class Groups:
    """The groups that these rows make up, without the exercises that were rewritten since."""

    def __init__(self, rows: QuerySet[Kept]) -> None:
        self._of: dict[int, set[tuple[int, int, int]]] = defaultdict(set)
        standing = rows.filter(withdrawn=False, digest=F("exercise__revision__digest"))
        for exercise_id, group, size, last_ruling in standing.values_list("exercise", "group", "size", "last_ruling"):
            self._of[exercise_id].add((group, size, last_ruling))

    def cover(self, a_id: int, b_id: int, is_conflict: bool, ruling_id: int = 0) -> bool:
        """Conflicting keys are a mistake in the course, so only a decision on that very pair covers them."""
        if a_id not in self._of or b_id not in self._of:
            return False
        shared = self._of[a_id] & self._of[b_id]
        return any(ruling_id <= last_ruling and (size == 2 or not is_conflict) for _, size, last_ruling in shared)
