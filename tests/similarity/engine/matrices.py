"""Score matrices of a known shape, for the maths that never sees a text."""

import numpy as np


def cosines(size, seed=0):
    """Mostly between 0.1 and 0.5, with some close pairs."""
    vectors = np.random.default_rng(seed).random((size, 24)) ** 5
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors @ vectors.T


def grouped(groups, within=0.8, between=0.2):
    """Rows with the same letter are alike: `aabc` is a pair and two loners."""
    labels = np.array(list(groups))
    scores = np.where(labels[:, None] == labels, within, between)
    np.fill_diagonal(scores, 1)
    return scores


def picked(scores, rows):
    return scores[np.ix_(rows, rows)]
