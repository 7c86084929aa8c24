"""Copies and nearest neighbours among rows."""

from collections.abc import Sequence

import numpy as np

from similarity.engine.arrays import numbered


def collapse(keys: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """The first row of each set of copies, and the number of each row's set."""
    sets = numbered(keys)
    return np.unique(sets, return_index=True)[1], sets


def best_columns(scores: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Each row's highest scores above 0 and their columns, padded with 0 and -1. It overwrites `scores`.

    Of equal scores the first column wins.
    """
    rows = np.arange(len(scores))
    columns = np.full((len(scores), count), -1, np.int32)
    values = np.zeros((len(scores), count), np.float32)
    for rank in range(min(count, scores.shape[1])):
        best = columns[:, rank] = scores.argmax(axis=1)
        values[:, rank] = scores[rows, best]
        scores[rows, best] = 0
    columns[values <= 0] = -1
    return columns, values


def with_copies(
    neighbours: np.ndarray, scores: np.ndarray, firsts: np.ndarray, sets: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """From the neighbours among sets of copies to those of every row: one copy first, if it has any, then the rest."""
    neighbours, scores = np.where(neighbours >= 0, firsts[neighbours], -1)[sets], scores[sets]
    twins = firsts[sets]
    later = np.flatnonzero(twins != np.arange(len(sets)))
    if len(later):
        copied, seconds = np.unique(sets[later], return_index=True)
        twins[firsts[copied]] = later[seconds]
        rows = np.concatenate([later, firsts[copied]])
        neighbours[rows] = np.column_stack([twins[rows], neighbours[rows, :-1]])
        scores[rows] = np.column_stack([np.ones(len(rows)), scores[rows, :-1]])
    return neighbours, scores
