"""Finding sections by the words of their titles and levels. Not in the database: SQLite folds only ASCII letters."""

from collections.abc import Callable

from corpus.models.exercises import searchable


def matcher(search: str) -> Callable[[str, str], bool]:
    """Whether a section with this title and level has every word of the search."""
    wanted = searchable(search).split()
    return lambda title, level: all(word in searchable(f"{title} {level}") for word in wanted)
