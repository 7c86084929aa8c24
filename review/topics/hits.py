from collections.abc import Iterable
from typing import Any

from corpus.models import Exercise
from similarity.embeddings.topic_search import Hit


def with_exercises(hits: Iterable[Hit]) -> list[dict[str, Any]]:
    similarities = {hit.exercise_id: hit.similarity for hit in hits}
    found = Exercise.objects.select_related("revision", "section").in_bulk(similarities)
    return [{"exercise": found[pk], "similarity": value} for pk, value in similarities.items() if pk in found]
