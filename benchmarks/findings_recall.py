"""What the pruned search for findings misses, against comparing a sample of exercises with every other.

python -m benchmarks.findings_recall BANK.jsonl... [--sample 200] [--seed 0]
"""

import argparse
import gc
import random
from collections import defaultdict
from pathlib import Path

import numpy as np
from scipy import sparse

from corpus.formats.reading import read
from similarity.engine.findings import Bank, FindingKind
from similarity.engine.findings.likeness import likenesses
from similarity.engine.findings.signals import LEAST_CONTAINED, LEAST_SHARED

ROWS_AT_ONCE = 100_000


class Exhaustive:
    """It leaves out only the rows that have too little in common to be measured at all."""

    def __init__(self, table):
        self.table, marks = table, table.marks
        self.weights = sparse.csr_array((table.vocabulary.of(marks.indices)[0], marks.indices, marks.indptr))
        self.totals = self.weights.sum(axis=1)

    def like(self, row):
        """The owner of each row that is like this one."""
        shared = self.weights @ (self.weights[[row]].toarray()[0] > 0)
        least = 0.99 * min(LEAST_SHARED, LEAST_CONTAINED) * np.minimum(self.totals, self.totals[row])
        near = np.flatnonzero(shared >= least)
        for others in np.split(near, range(ROWS_AT_ONCE, len(near), ROWS_AT_ONCE)):
            yield from likenesses(self.table, np.full(len(others), row), self.table, others)["b"].tolist()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("banks", nargs="+", type=Path)
    parser.add_argument("--sample", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    gc.disable()
    records = [record for path in arguments.banks for record in read(path.name, path.read_bytes()).records]
    bank = Bank([record.content for record in records], [record.section for record in records])
    findings, table = bank.findings(), bank._table
    listed = {member for each in findings if each.kind != FindingKind.DUPLICATE for member in each.members}
    duplicates = {member: each for each in findings if each.kind == FindingKind.DUPLICATE for member in each.members}

    copies = defaultdict(list)
    for place, content in enumerate(bank.contents):
        copies[content].append(place)
    twins = [(first, other) for first, *others in copies.values() for other in others]
    found = sum(a in duplicates and duplicates[a] is duplicates.get(b) for a, b in twins)
    print(f"copies in one finding: {found:,} of {len(twins):,}")

    standing = sorted(set(table.owners.tolist()))
    owners = random.Random(arguments.seed).sample(standing, min(arguments.sample, len(standing)))
    searched = {
        frozenset(pair)
        for a, b in bank._index.pairs(table)
        for wanted in [np.isin(table.owners[a], owners) | np.isin(table.owners[b], owners)]
        for pair in likenesses(table, a[wanted], table, b[wanted])[["a", "b"]].tolist()
    }
    exhaustive = Exhaustive(table)
    alike = {
        owner: {other for row in np.flatnonzero(table.owners == owner) for other in exhaustive.like(row)}
        for owner in owners
    }
    pairs = [frozenset((owner, other)) for owner, others in alike.items() for other in others]
    due = [owner for owner, others in alike.items() if others]
    print(
        f"exercises with a variant or reuse that are in a finding: {sum(map(listed.__contains__, due))} of {len(due)}"
    )
    print(f"their pairs that the search compared: {sum(map(searched.__contains__, pairs)):,} of {len(pairs):,}")


if __name__ == "__main__":
    main()
