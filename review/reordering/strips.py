"""A stretch of any order of a section, each exercise with its scores against the next five."""

from collections.abc import Sequence
from typing import Any

from corpus.models import Exercise
from similarity import results
from similarity.engine.window import REACH


def lines(
    loaded: results.Loaded, order: Sequence[int], places: Sequence[int], present: Sequence[int] = ()
) -> list[dict[str, Any]]:
    """`order` and `present` hold exercise ids, all of which `loaded` has. `places` follow each other."""
    ids = order[places[0] : places[-1] + 1 + REACH] if places else []
    rows = [loaded.row_of[pk] for pk in ids]
    scores = loaded.cells(rows, rows).tolist()
    exercises = Exercise.everything.select_related("revision").in_bulk(ids[: len(places)])
    was = {pk: number for number, pk in enumerate(present, 1)}
    found = []
    for at, place in enumerate(places):
        cells = [({"id": ids[other]}, scores[at][other]) for other in range(at + 1, min(at + 1 + REACH, len(ids)))]
        line = {"number": place + 1, "exercise": exercises[ids[at]], "was": was.get(ids[at]), "cells": cells}
        found.append(line | {"blanks": REACH - len(cells)})
    return found
