"""Set the effective size beside two plain counts, on the first exercises of a corpus's first section.

Run it from the project's folder as `python -m benchmarks.variety FILE`.
"""

import argparse
from pathlib import Path

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from benchmarks.ordering import read_sections
from corpus.formats.errors import FormatError
from similarity.engine.scores.variety import effective_size

THRESHOLD = 0.5


def clusters(scores: np.ndarray) -> int:
    """What is left when one of each family is kept."""
    distances = squareform((1 - scores).clip(0), checks=False)
    return int(fcluster(linkage(distances, "average"), 1 - THRESHOLD, "distance").max())


def unflagged(scores: np.ndarray) -> int:
    """The size of a set with no flagged pair, built by always taking the exercise that rules out the fewest."""
    flagged = (scores >= THRESHOLD) | np.eye(len(scores), dtype=bool)
    left, count = np.ones(len(scores), bool), 0
    while left.any():
        left &= ~flagged[np.where(left, flagged[:, left].sum(axis=1), np.inf).argmin()]
        count += 1
    return count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    try:
        ((scores, _),) = read_sections(parser.parse_args().corpus, 1)
    except (OSError, FormatError) as error:
        parser.error(str(error))
    print(f"{'exercises':>10}{'effective':>11}{'clusters':>10}{'unflagged':>11}")
    shuffled = np.random.default_rng(0).permutation(len(scores))
    for size in sorted({min(size, len(scores)) for size in (10, 40, 400, 2000)} - {1}):
        some = scores[np.ix_(shuffled[:size], shuffled[:size])]
        print(f"{size:10}{effective_size(some):11.0f}{clusters(some):10}{unflagged(some):11}")


if __name__ == "__main__":
    main()
