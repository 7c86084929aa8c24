"""Compare the proposed orders with greedy choice plus 2-opt on adjacent pairs, on the sections of one corpus."""

import argparse
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.ordering_floor import LARGEST, floor
from corpus.formats.errors import FormatError
from corpus.formats.reading import read
from similarity.engine.findings import Bank
from similarity.engine.language.exercise_tags import tag
from similarity.engine.language.pipelines import DEFAULT_CACHE, Sources
from similarity.engine.language.scored_text import find_lead_ins
from similarity.engine.order.ordering import STRETCH, propose
from similarity.engine.order.window import close_pairs, closeness, count_moves, strip_of
from similarity.engine.scores.features import cross_scores, vectorise
from similarity.engine.scores.profile import fit


def greedy_two_opt(scores: np.ndarray) -> np.ndarray:
    """Always go on to the least similar exercise, then reverse stretches while that lowers the adjacent scores."""
    size = len(scores)
    chosen, left = [0], list(range(1, size))
    while left:
        chosen.append(left.pop(int(scores[chosen[-1], left].argmin())))
    # A blank row at both ends lets a reversal take in the first or the last exercise.
    padded, order = np.pad(scores.astype(float), (0, 1)), np.array([size, *chosen, size])
    improved = True
    while improved:
        improved = False
        for start in range(1, size):
            before, first, lasts, afters = order[start - 1], order[start], order[start:-1], order[start + 1 :]
            changes = padded[before, lasts] + padded[first, afters] - padded[before, first] - padded[lasts, afters]
            if changes.min() < -1e-9:
                stop = start + changes.argmin() + 1
                order[start:stop], improved = order[start:stop][::-1].copy(), True
    return order[1:-1]


class Section(NamedTuple):
    scores: np.ndarray
    # The pairs that are in one finding, which a proposal parts.
    shared: list[tuple[int, int]]


METHODS: dict[str, Callable[[Section], np.ndarray]] = {
    "present order": lambda section: np.arange(len(section.scores)),
    "greedy + 2-opt": lambda section: greedy_two_opt(section.scores),
    "proposed": lambda section: np.array(propose(section.scores, apart=section.shared).order),
    "proposed, gentle": lambda section: np.array(propose(section.scores, apart=section.shared, gentle=True).order),
}


def read_sections(path: Path, count: int) -> list[Section]:
    """The whole corpus is fitted. The sections are taken at even steps, and long ones are cut to one stretch."""
    records = read(path.name, path.read_bytes()).records
    sections = defaultdict(list)
    for row, record in enumerate(records):
        sections[record.section].append(row)
    lead_ins = frozenset().union(*(find_lead_ins([records[row].content for row in rows]) for rows in sections.values()))
    tags = tag([record.content for record in records], lead_ins, Sources(DEFAULT_CACHE))
    profile = fit(tags, lead_ins)
    sample = list(sections.values())[:: -(-len(sections) // count)]
    found = []
    for rows in (rows[:STRETCH] for rows in sample):
        features, findings = (
            vectorise(tags.take(rows), profile),
            Bank([records[row].content for row in rows]).findings(),
        )
        shared = {pair for finding in findings for pair in combinations(sorted(finding.members), 2)}
        found.append(Section(cross_scores(features, features), sorted(shared)))
    return found


def measure(method: Callable[[Section], np.ndarray], section: Section) -> tuple[float, ...]:
    start = time.process_time()
    order = method(section)
    seconds = time.process_time() - start
    strip = strip_of(section.scores, order)
    return closeness(strip), close_pairs(strip, 0.5), count_moves(order.tolist()), seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--sections", type=int, default=80, help="at most this many (default: %(default)s)")
    parser.add_argument("--floor", action="store_true", help="also give a closeness that no order can go below")
    arguments = parser.parse_args()
    try:
        sections = read_sections(arguments.corpus, max(arguments.sections, 1))
    except (OSError, FormatError) as error:
        parser.error(str(error))
    if arguments.floor and max(len(each.scores) for each in sections) > LARGEST:
        parser.error(f"--floor takes sections of up to {LARGEST} exercises.")
    print(f"Means over {len(sections)} sections of {np.mean([len(each.scores) for each in sections]):.0f} exercises")
    print(f"{'':18}{'closeness':>10}{'close pairs':>13}{'moves':>8}{'CPU s':>8}")
    means = {}
    for name, method in METHODS.items():
        means[name] = np.mean([measure(method, each) for each in sections], axis=0)
        print("{:18}{:10.4f}{:13.2f}{:8.1f}{:8.3f}".format(name, *means[name]))
    ours, usual = means["proposed"], means["greedy + 2-opt"]
    if usual[:2].all():
        print("Against greedy + 2-opt: closeness {:+.1%}, close pairs {:+.1%}".format(*ours[:2] / usual[:2] - 1))
    if arguments.floor:
        lowest = np.mean([floor(each.scores) for each in sections])
        print(f"No order goes below {lowest:.4f}" + (f" ({lowest / usual[0] - 1:+.1%})" if usual[0] else ""))


if __name__ == "__main__":
    main()
